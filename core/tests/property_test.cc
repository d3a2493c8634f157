// Properties that must hold for any input, tried on seeded random ones, and the
// limits on nesting.

#include <cmath>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "core/ir/compact.h"
#include "core/support/decimal.h"
#include "core/tests/fixture.h"
#include "core/tests/random_module.h"
#include "core/verify/dominance.h"

namespace {

using Property = ContextTest;

testing::AssertionResult ReadsBack(const HolmFloatFormat *format,
                                   uint64_t bits) {
  char text[HOLM_NUMBER_TEXT_SIZE + 1] = {};
  holm_write_float(text, format, bits);
  bool is_negative = text[0] == '-';
  double value = 0;
  holm_read_double(text + is_negative, &value);
  uint64_t read = text[1] == 'x' ? strtoull(text, nullptr, 16)
                                 : holm_float_from_double(
                                       format, is_negative ? -value : value);
  if (read == bits) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << format->name << " " << bits << " is printed as " << text;
}

TEST_F(Property, EveryNarrowFloatReadsBack) {
  for (const char *name :
       {"f16", "bf16", "f8E5M2", "f8E4M3", "f8E3M4", "f8E4M3FN", "f8E5M2FNUZ",
        "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN"}) {
    const HolmFloatFormat *format = holm_float_format_find(holm_str(name));
    for (uint64_t bits = 0; bits >> format->width == 0; bits++)
      ASSERT_TRUE(ReadsBack(format, bits));
  }
}

TEST_F(Property, WideFloatsReadBack) {
  std::mt19937_64 random(1);
  const HolmFloatFormat *f32 = holm_float_format_find(holm_str("f32"));
  for (int i = 0; i < 20000; i++) {
    ASSERT_TRUE(ReadsBack(f32, random() >> 32));
    ASSERT_TRUE(ReadsBack(holm_float_format_f64(), random() >> i % 16));
  }
}

TEST_F(Property, RoundingToF32AgreesWithTheProcessor) {
  std::mt19937_64 random(2);
  const HolmFloatFormat *f32 = holm_float_format_find(holm_str("f32"));
  for (int i = 0; i < 20000; i++) {
    double value = ldexp(static_cast<double>(random() >> 38), i % 280 - 180);
    ASSERT_EQ(holm_float_to_double(f32, holm_float_from_double(f32, value)),
              static_cast<float>(value));
  }
}

TEST_F(Property, PrintingAndReadingKeepsTheIr) {
  for (unsigned seed = 0; seed < 100; seed++) {
    std::string text = RandomModule(seed).Text();
    HolmOp *module = Read(text);
    ASSERT_NE(module, nullptr) << errors[0].message << "\n" << text;
    for (uint32_t flags : {0U, +uint32_t{HOLM_PRINT_GENERIC}}) {
      HolmOp *plain = Read(Print(module, flags));
      ASSERT_NE(plain, nullptr) << errors[0].message << "\n" << text;
      ASSERT_EQ(Print(plain, HOLM_PRINT_GENERIC),
                Print(module, HOLM_PRINT_GENERIC));
      HolmOp *located = Read(Print(module, flags | HOLM_PRINT_LOCATIONS));
      ASSERT_NE(located, nullptr) << errors[0].message << "\n" << text;
      uint32_t in_place = flags | HOLM_PRINT_LOCATIONS | HOLM_PRINT_LOCAL;
      ASSERT_EQ(Print(located, in_place), Print(module, in_place));
    }
  }
}

std::string Mutate(std::string text, std::mt19937 &random) {
  const char bytes[] = "<>()[]{}\"%^#!@:,=-?*x019 \n\\/\xFF";
  size_t at = random() % text.size();
  switch (random() % 5) {
    case 0:
      return text.erase(at, 1 + random() % 8);
    case 1:
      return text.insert(at, text.substr(random() % text.size(), 12));
    case 2:
      return text.substr(0, at);
    default:
      // This may pick the final NUL too.
      text[at] = bytes[random() % sizeof bytes];
      return text;
  }
}

// The users of each result, newest first, by their positions in a walk.
std::vector<std::pair<size_t, size_t>> UsesIn(HolmArena *arena, HolmOp *root) {
  HolmTable *positions = holm_table_create(arena, sizeof(size_t));
  auto position = [&](const HolmOp *op) -> size_t & {
    return *static_cast<size_t *>(holm_table_op(positions, op));
  };
  size_t count = 0;
  HOLM_WALK (op, root) position(op) = count++;
  std::vector<std::pair<size_t, size_t>> uses;
  HOLM_WALK (op, root) {
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      HOLM_FOR_USES (use, holm_op_result(op, i))
        uses.emplace_back(position(holm_use_op(use)), holm_use_index(use));
    }
  }
  return uses;
}

TEST_F(Property, CompactionKeepsTheIrAndTheOrderOfUses) {
  for (unsigned seed = 0; seed < 50; seed++) {
    HolmOp *module = Read(RandomModule(seed).Text());
    ASSERT_NE(module, nullptr);
    std::string text = Print(module, HOLM_PRINT_LOCATIONS);
    auto uses = UsesIn(arena, module);
    holm_module_compact(module);
    ASSERT_TRUE(holm_verify(module));
    ASSERT_EQ(Print(module, HOLM_PRINT_LOCATIONS), text);
    ASSERT_EQ(UsesIn(arena, module), uses);
  }
}

TEST_F(Property, MutatedTextIsRefusedWithAnErrorOrReadsBack) {
  std::mt19937 random(3);
  for (unsigned seed = 0; seed < 60; seed++) {
    std::string text = RandomModule(seed).Text();
    if (seed % 2) text = Print(Read(text), HOLM_PRINT_GENERIC);
    for (int i = 0; i < 50; i++) {
      std::string mutant = Mutate(text, random);
      HolmOp *module = Read(mutant);
      ASSERT_EQ(module == nullptr, !errors.empty()) << mutant;
      if (module) {
        ASSERT_NE(Read(Print(module)), nullptr) << errors[0].message << mutant;
      } else {
        ASSERT_NE(errors[0].file, "") << errors[0].message << mutant;
      }
    }
  }
}

using Graph = std::vector<std::vector<size_t>>;

// Which blocks the entry reaches without passing through `avoided`.
std::vector<bool> Reach(const Graph &graph, size_t avoided) {
  std::vector<bool> reached(graph.size());
  std::vector<size_t> pending = {0};
  while (!pending.empty()) {
    size_t block = pending.back();
    pending.pop_back();
    if (block == avoided || reached[block]) continue;
    reached[block] = true;
    pending.insert(pending.end(), graph[block].begin(), graph[block].end());
  }
  return reached;
}

std::string GraphText(const Graph &graph) {
  std::string text = "\"test.op\"() ({\n";
  for (size_t i = 0; i < graph.size(); i++) {
    text += "^" + std::to_string(i) + ": \"test.branch\"()";
    for (size_t j = 0; j < graph[i].size(); j++)
      text += (j ? ", ^" : "[^") + std::to_string(graph[i][j]);
    text += graph[i].empty() ? " : () -> ()\n" : "] : () -> ()\n";
  }
  return text + "}) : () -> ()";
}

TEST_F(Property, ABlockDominatesWhatCannotBeReachedWithoutIt) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 300; trial++) {
    Graph graph(2 + trial % 24);
    for (size_t i = 0; i < 2 * graph.size(); i++)
      graph[i < 2 ? 0 : random() % graph.size()].push_back(
          1 + random() % (graph.size() - 1));
    HolmOp *module = Read(GraphText(graph));
    ASSERT_NE(module, nullptr);
    HolmRegion *region =
        holm_op_region(holm_block_first(holm_op_body(module, 0)), 0);
    const HolmDominance *dominance = holm_dominance_compute(arena, region);

    size_t above = 0;
    HOLM_FOR_BLOCKS (a, region) {
      std::vector<bool> reached = Reach(graph, above++);
      size_t below = 0;
      HOLM_FOR_BLOCKS (b, region)
        ASSERT_EQ(holm_dominates(dominance, a, b), !reached[below++])
            << GraphText(graph);
    }
  }
}

class Limits : public ContextTest {
 protected:
  static std::string Nest(const char *open, const std::string &inside,
                          const char *close, size_t depth) {
    std::string text;
    for (size_t i = 0; i < depth; i++) text += open;
    text += inside;
    for (size_t i = 0; i < depth; i++) text += close;
    return text;
  }

  static std::string OpWith(const std::string &attr) {
    return "\"test.op\"() {a = " + attr + "} : () -> ()";
  }

  void ExpectRefusal(const std::string &text, const char *reason) {
    ASSERT_EQ(Read(text), nullptr);
    EXPECT_NE(errors[0].message.find(reason), std::string::npos)
        << errors[0].message;
  }
};

TEST_F(Limits, TheDeepestRegionsHoldTheDeepestAttribute) {
  std::string leaf = OpWith(Nest("#tf_type.func<@f, {a = ", "1", "}>", 510));
  const char *forms[][2] = {{"module {", "}"},
                            {"\"test.op\"() ({", "}) : () -> ()"},
                            {"tf_device.replicate {n = 2 : i32} {", "}"}};
  for (const auto &form : forms) {
    HolmOp *module =
        Read("module {" + Nest(form[0], leaf, form[1], 4095) + "}");
    ASSERT_NE(module, nullptr) << form[0];
    EXPECT_NE(Print(module).find(": i64"), std::string::npos);
    ExpectRefusal(Nest(form[0], leaf, form[1], 4097), "at most 4096 deep");
  }
}

TEST_F(Limits, AttributesAndTypesNestOnlySoDeep) {
  const char *forms[][2] = {
      {"[", "]"}, {"{a = ", "}"}, {"tuple<", ">"}, {"(", ") -> i1"}};
  for (const auto &form : forms) {
    EXPECT_NE(Read(OpWith(Nest(form[0], "i1", form[1], 1020))), nullptr);
    ExpectRefusal(OpWith(Nest(form[0], "i1", form[1], 1024)),
                  "at most 1024 deep");
  }
  ExpectRefusal(OpWith("loc(" + Nest("\"a\"(", "unknown", ")", 1024) + ")"),
                "at most 1024 deep");
  ExpectRefusal(OpWith("#tf_type.full_type<" + Nest("a<", "b", ">", 65) + ">"),
                "at most 64 deep");
}

TEST_F(Limits, AliasesCannotGetAroundThem) {
  std::string deep = "#a0 = 1\n";
  std::string wide = deep;
  for (int i = 1; i < 1100; i++) {
    std::string name = "#a" + std::to_string(i);
    std::string previous = "#a" + std::to_string(i - 1);
    deep.append(name).append(" = [").append(previous).append("]\n");
    wide.append(name)
        .append(" = [")
        .append(previous)
        .append(", ")
        .append(previous)
        .append("]\n");
  }
  ExpectRefusal(deep, "at most 1024 deep");
  ExpectRefusal(wide, "to far more than");
}

TEST_F(Limits, AUseOfAnAliasCountsEvenIfItIsRemembered) {
  std::string text = "#a = \"" + std::string(4000, 'x') + "\"\n";
  for (int i = 0; i < 20000; i++) text += OpWith("[#a, #a, #a]") + "\n";
  ExpectRefusal(text, "to far more than");
}

TEST_F(Limits, AnOpNameHoldsNoRawNul) {
  ExpectRefusal(std::string("\"test.") + '\0' + "\"() : () -> ()", "NUL");
}

}  // namespace
