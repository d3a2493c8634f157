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

bool RateBySpelling(HolmStr op, void *row) {
  static_cast<Rating *>(row)->stars = 1;
  return op.size < 3;
}

const void *CopyName(HolmContext *, HolmArena *arena, HolmStr op) {
  return holm_arena_copy(arena, op);
}

const void *CopyInitial(HolmContext *, HolmArena *arena, HolmStr op) {
  return holm_arena_copy(arena, {op.data, 1});
}

class InterfaceTest : public ContextTest {
 protected:
  template <size_t N>
  void Provide(const char *plugin, const Rating (&rows)[N],
               bool (*fallback)(HolmStr, void *) = nullptr) {
    auto *def = HOLM_NEW(arena, HolmInterfaceDef, 1);
    *def = {"rating.v1", "toy", HOLM_ROWS(rows), fallback, nullptr};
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

TEST_F(InterfaceTest, AMemoizedFunctionRunsOnceForEachName) {
  HolmOp *module = Read("\"toy.sin\"() : () -> ()");
  const HolmOp *op = holm_block_first(holm_op_body(module, 0));
  const void *name = holm_op_memoized(op, CopyName);
  EXPECT_STREQ(static_cast<const char *>(name), "toy.sin");
  EXPECT_EQ(holm_op_interface(op, "rating.v1"), nullptr);
  EXPECT_EQ(holm_op_memoized(op, CopyName), name);
  EXPECT_EQ(holm_memoized(context, holm_str("toy.sin"), CopyName), name);
  EXPECT_NE(holm_op_memoized(module, CopyName), name);
  EXPECT_STREQ(static_cast<const char *>(holm_op_memoized(op, CopyInitial)),
               "t");
}

}  // namespace
