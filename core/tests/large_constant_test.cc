// A large constant means the same however it was written, and whether or not it
// has been decoded.

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "core/ir/lazy_dense.h"
#include "core/tests/fixture.h"
#include "holm/computed.h"

namespace {

class LargeConstant : public ContextTest {
 protected:
  static std::string RandomBytes(unsigned seed,
                                 size_t size = HOLM_LARGE_CONSTANT + 3) {
    std::mt19937 random(seed);
    std::string bytes(size, 0);
    for (char &byte : bytes) byte = static_cast<char>(random());
    return bytes;
  }

  static std::string Hex(const std::string &bytes,
                         const char *digits = "0123456789ABCDEF") {
    std::string text = "\"0x";
    for (uint8_t byte : bytes) text += {digits[byte / 16], digits[byte % 16]};
    return text + "\"";
  }

  static std::string Decimal(const std::string &bytes) {
    std::string text;
    for (uint8_t byte : bytes)
      text += (text.empty() ? "[" : ",") + std::to_string(byte);
    return text + "]";
  }

  static std::string Dense(const std::string &literal,
                           const std::string &element = "ui8") {
    return "dense<" + literal + "> : tensor<" +
           std::to_string(HOLM_LARGE_CONSTANT + 3) + "x" + element + ">";
  }

  const HolmAttr *Parse(const std::string &attr) {
    HolmOp *module = Read("module attributes {t.a = " + attr + "} {}");
    return module ? holm_op_attr(module, "t.a") : nullptr;
  }
};

TEST_F(LargeConstant, PrintsAndDecodesAsItWasRead) {
  std::string bytes = RandomBytes(1);
  const HolmAttr *attr = Parse(Dense(Hex(bytes)));
  ASSERT_TRUE(attr && holm_attr_is_lazy(attr));
  EXPECT_TRUE(holm_attr_text(attr) == Dense(Hex(bytes)));
  EXPECT_TRUE(ToString(holm_attr_bytes(attr)) == bytes);
  EXPECT_EQ(holm_attr_int_at(attr, 7), static_cast<uint8_t>(bytes[7]));
}

TEST_F(LargeConstant, EverySpellingInEveryOrderGivesOneAttribute) {
  std::vector<size_t> order = {0, 1, 2};
  unsigned seed = 0;
  do {
    std::string bytes = RandomBytes(seed++);
    std::string literals[] = {Hex(bytes), Hex(bytes, "0123456789abcdef"),
                              Decimal(bytes)};
    const HolmAttr *first = Parse(Dense(literals[order[0]]));
    ASSERT_TRUE(first);
    for (size_t i : order) EXPECT_EQ(Parse(Dense(literals[i])), first);
    EXPECT_EQ(
        holm_attr_dense(holm_attr_type(first), {bytes.data(), bytes.size()}),
        first);
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_F(LargeConstant, OnesThatDifferOnlyAtTheEndStayApart) {
  std::string bytes = RandomBytes(1);
  const HolmAttr *first = Parse(Dense(Hex(bytes)));
  bytes.back()++;
  const HolmAttr *second = Parse(Dense(Hex(bytes)));
  EXPECT_NE(first, second);
  EXPECT_EQ(Parse(Dense(Hex(bytes))), second);
  EXPECT_TRUE(ToString(holm_attr_bytes(second)) == bytes);
}

TEST_F(LargeConstant, EqualElementsAreASplat) {
  std::string sevens(RandomBytes(1).size(), 7);
  EXPECT_EQ(Parse(Dense(Hex(sevens))), Parse(Dense("7")));
}

TEST_F(LargeConstant, BitsBeyondTheWidthAreCleared) {
  std::string bytes = RandomBytes(1);
  const HolmAttr *attr = Parse(Dense(Hex(bytes), "ui4"));
  for (char &byte : bytes) byte &= 0xF;
  EXPECT_TRUE(ToString(holm_attr_bytes(attr)) == bytes);
}

TEST_F(LargeConstant, AWrongDigitOrSizeIsRefused) {
  std::string hex = Hex(RandomBytes(1));
  for (size_t at : {size_t{3}, hex.size() / 2, hex.size() - 2}) {
    EXPECT_FALSE(Parse(Dense(std::string(hex).replace(at, 1, "G"))));
    EXPECT_FALSE(Parse(Dense(std::string(hex).erase(at, 1))));
    EXPECT_FALSE(Parse(Dense(std::string(hex).insert(at, "00"))));
  }
}

TEST_F(LargeConstant, CountsInFullTowardsWhatAliasesMayStandFor) {
  std::string uses;
  for (int i = 0; i < 2000; i++) uses += "#a, ";
  EXPECT_FALSE(Read("#a = " + Dense(Hex(RandomBytes(1))) +
                    "\nmodule attributes {t.a = [" + uses + "#a]} {}"));
}

// Computes a constant by copying `bytes`, and counts how many are asked for.
class Computed : public LargeConstant {
 protected:
  const HolmType *TypeOf(uint32_t width) {
    int64_t count = static_cast<int64_t>(bytes.size() / ((width + 7) / 8));
    return holm_type_tensor(holm_type_integer(context, width, HOLM_UNSIGNED),
                            {&count, 1, false});
  }

  const HolmAttr *Make(uint32_t width = 8) {
    Computed *recipe[] = {this};
    element_size = (width + 7) / 8;
    return holm_attr_dense_computed(
        TypeOf(width), Copy, {reinterpret_cast<char *>(recipe), sizeof recipe});
  }

  const HolmAttr *Store(uint32_t width = 8) {
    return holm_attr_dense(TypeOf(width), {bytes.data(), bytes.size()});
  }

  static void Copy(const void *recipe, size_t offset, size_t size, char *out) {
    Computed *self = *static_cast<Computed *const *>(recipe);
    EXPECT_EQ(offset % self->element_size + size % self->element_size, 0U);
    self->most_asked = std::max(self->most_asked, size);
    self->bytes.copy(out, size, offset);
  }

  static bool Append(void *text, HolmStr piece) {
    static_cast<std::string *>(text)->append(piece.data, piece.size);
    return true;
  }

  std::string bytes = RandomBytes(1, 600000);
  size_t element_size = 1;
  size_t most_asked = 0;
};

TEST_F(Computed, IsMeasuredWrittenAndPrintedInPieces) {
  const HolmAttr *attr = Make(24);
  EXPECT_EQ(holm_attr_num_bytes(attr), bytes.size());
  std::string start = ToString(holm_attr_first_bytes(attr)), written;
  EXPECT_TRUE(start.size() >= 1024 && start == bytes.substr(0, start.size()));
  EXPECT_TRUE(holm_attr_write_bytes(attr, {Append, &written}));
  EXPECT_TRUE(written == bytes);
  EXPECT_TRUE(holm_attr_text(attr) ==
              "dense<" + Hex(bytes) + "> : tensor<200000xui24>");
  EXPECT_LT(most_asked, bytes.size() / 2);
  EXPECT_TRUE(ToString(holm_attr_bytes(attr)) == bytes);
}

TEST_F(Computed, StopsWithItsSink) {
  int calls = 0;
  auto refuse = [](void *count, HolmStr) {
    ++*static_cast<int *>(count);
    return false;
  };
  EXPECT_FALSE(holm_attr_write_bytes(Make(), {refuse, &calls}));
  EXPECT_EQ(calls, 1);
}

TEST_F(Computed, IsTheStoredConstantWhicheverComesFirst) {
  const HolmAttr *computed = Make(), *stored = Store(16);
  EXPECT_EQ(Store(), computed);
  EXPECT_EQ(Make(), computed);
  EXPECT_EQ(Make(16), stored);
}

TEST_F(Computed, SplatsPaddingAndSmallOnesAreStoredAsUsual) {
  const HolmAttr *padded = Make(4);
  EXPECT_EQ(padded, Store(4));
  bytes.assign(bytes.size(), 7);
  EXPECT_EQ(holm_attr_num_bytes(Make()), 1U);
  bytes.back()++;
  EXPECT_TRUE(holm_attr_is_lazy(Make(16)));
  bytes = "abc";
  EXPECT_EQ(ToString(holm_attr_first_bytes(Make())), "abc");
}

TEST_F(Computed, NeedsAShape) {
  EXPECT_FALSE(holm_attr_dense_computed(holm_type_element(TypeOf(8)), Copy,
                                        holm_str("")));
}

}  // namespace
