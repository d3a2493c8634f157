#include "core/tests/fixture.h"

namespace {

struct Rating {
  const char *ops;
  int stars;
};

// The same interface, as a later release might have it.
struct LongerRating {
  const char *ops;
  int stars;
  const char *comment;
};

const void *RateBySpelling(HolmStr op) {
  static const Rating kShort = {nullptr, 1};
  return op.size < 3 ? &kShort : nullptr;
}

class InterfaceTest : public ContextTest {
 protected:
  template <size_t N>
  void Provide(const char *plugin, const Rating (&rows)[N],
               const void *(*fallback)(HolmStr) = nullptr) {
    auto *def = HOLM_NEW(arena, HolmInterfaceDef, 1);
    *def = {"rating.v1", "toy", HOLM_ROWS(rows), fallback, sizeof(Rating)};
    HolmPlugin descriptor = {};
    descriptor.size = sizeof descriptor;
    descriptor.abi = HOLM_ABI_VERSION;
    descriptor.core = holm_version;
    descriptor.version = "1";
    descriptor.name = plugin;
    descriptor.interfaces = {def, 1, sizeof *def};
    ASSERT_TRUE(holm_context_add_plugin(context, &descriptor));
  }

  int Stars(const char *op) {
    const auto *rating = static_cast<const Rating *>(
        holm_interface_find(context, holm_str(op), "rating.v1"));
    return rating ? rating->stars : 0;
  }
};

TEST_F(InterfaceTest, RowsOfAllPluginsComeBeforeAnyFallback) {
  static const Rating kFirst[] = {{"sin cos", 2}};
  static const Rating kSecond[] = {{"cos", 3}, {"if", 4}};
  Provide("first", kFirst, RateBySpelling);
  Provide("second", kSecond);
  EXPECT_EQ(Stars("toy.sin"), 2);
  EXPECT_EQ(Stars("toy.cos"), 2);
  EXPECT_EQ(Stars("toy.if"), 4);
  EXPECT_EQ(Stars("toy.or"), 1);
  EXPECT_EQ(Stars("toy.tan"), 0);
  EXPECT_EQ(Stars("other.sin"), 0);
}

TEST_F(InterfaceTest, AnOpHasOneAnswerForEachInterfaceAndLaterFieldsAreZero) {
  static const Rating kRows[] = {{"sin", 2}, {"cos", 3}};
  Provide("first", kRows);
  HolmOp *module = Read("\"toy.sin\"() : () -> ()");
  const HolmOp *op = holm_block_first(holm_op_body(module, 0));
  const auto *rating =
      static_cast<const LongerRating *>(holm_op_interface(op, "rating.v1"));
  ASSERT_NE(rating, nullptr);
  EXPECT_EQ(rating->stars, 2);
  EXPECT_EQ(rating->comment, nullptr);
  EXPECT_EQ(holm_op_interface(op, "rating.v2"), nullptr);
  EXPECT_EQ(holm_op_interface(op, "rating.v1"), rating);
}

}  // namespace
