// A large constant means the same however it was written, and whether or not it
// has been decoded.

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "core/ir/lazy_dense.h"
#include "core/tests/fixture.h"

namespace {

class LargeConstant : public ContextTest {
 protected:
  static std::string RandomBytes(unsigned seed) {
    std::mt19937 random(seed);
    std::string bytes(HOLM_LARGE_CONSTANT + 3, 0);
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

}  // namespace
