// The rewriter: what it learns of edits, how much it looks at, and how it ends.

#include <string>
#include <vector>

#include "core/tests/fixture.h"

namespace {

class RewriteTest : public ContextTest {
 protected:
  bool Run(HolmOp *root, const std::vector<HolmPattern> &patterns) {
    HolmRewriter *rewriter = holm_rewriter_create(arena, &count);
    holm_rewriter_add_patterns(
        rewriter, {patterns.data(), patterns.size(), sizeof(HolmPattern)});
    holm_rewriter_set_dead_op_test(rewriter, [](void *, const HolmOp *op) {
      return holm_op_is(op, "t.pure");
    });
    return holm_rewriter_run(rewriter, root);
  }

  static std::string Names(HolmOp *root) {
    std::string names;
    HOLM_WALK_PRE (op, root) {
      if (op != root) names += ToString(holm_op_name(op)) + " ";
    }
    return names;
  }

  size_t count = 0;  // For the patterns.
};

void Count(HolmRewriter *rewriter, HolmOp * /*op*/) {
  ++*static_cast<size_t *>(holm_rewriter_user(rewriter));
}

void Erase(HolmRewriter * /*rewriter*/, HolmOp *op) { holm_op_erase(op); }

TEST_F(RewriteTest, ErasesWhatAPatternLeavesDead) {
  HolmOp *module = Read(R"(
    %a = "t.pure"() : () -> i1
    %b = "t.pure"(%a) : (i1) -> i1
    %c = "t.impure"() : () -> i1
    "t.box"() ({ "t.user"(%b, %c) : (i1, i1) -> () }) : () -> ())");
  ASSERT_TRUE(Run(module, {{"t.box", Erase}}));
  EXPECT_EQ(Names(module), "t.impure ");
}

TEST_F(RewriteTest, VisitsNewOpsAndTheirContents) {
  HolmOp *module = Read(R"("t.seed"() : () -> ())");
  auto grow = [](HolmRewriter *, HolmOp *seed) {
    HolmOpSpec spec = holm_op_spec("t.box", holm_op_loc(seed));
    spec.num_regions = 1;
    HolmOp *box = holm_op_create(holm_op_context(seed), &spec);
    spec = holm_op_spec("t.pure", holm_op_loc(seed));
    holm_block_add_op(holm_region_add_block(holm_op_region(box, 0)), &spec);
    holm_op_move_before(box, seed);
    holm_op_erase(seed);
  };
  ASSERT_TRUE(Run(module, {{"t.seed", grow}}));
  EXPECT_EQ(Names(module), "t.box ");
}

TEST_F(RewriteTest, RevisitsTheUsersOfAChangedOp) {
  HolmOp *module = Read(R"(
    "t.user"(%a) : (i1) -> ()
    %a = "t.source"() : () -> i1)");
  auto mark = [](HolmRewriter *, HolmOp *op) {
    holm_op_set_attr(op, "marked", holm_attr_unit(holm_op_context(op)));
  };
  auto erase_if_marked = [](HolmRewriter *, HolmOp *op) {
    if (holm_op_attr(holm_value_op(holm_op_operand(op, 0)), "marked"))
      holm_op_erase(op);
  };
  ASSERT_TRUE(Run(module, {{"t.source", mark}, {"t.user", erase_if_marked}}));
  EXPECT_EQ(Names(module), "t.source ");
}

TEST_F(RewriteTest, LeavesOpsOutsideTheRootAlone) {
  HolmOp *module = Read(R"(
    %a = "t.pure"() : () -> i1
    "t.box"() ({ "t.pure"(%a) : (i1) -> () }) : () -> ())");
  ASSERT_TRUE(Run(holm_block_last(holm_op_body(module, 0)), {}));
  EXPECT_EQ(Names(module), "t.pure t.box ");
}

// The links are in reverse, so that each is marked by a visit of its own.
TEST_F(RewriteTest, LooksAtAWideOpOnceForManyEdits) {
  std::string links;
  std::string operands = "%v0";
  std::string types = "i1";
  for (int i = 1000; i > 0; i--) {
    std::string name = "%v" + std::to_string(i);
    links += name + " = \"t.link\"(%v" + std::to_string(i - 1);
    links += ") : (i1) -> i1\n";
    operands += "," + name;
    types += ",i1";
  }
  HolmOp *module =
      Read("\"t.wide\"(" + operands + ") : (" + types + ") -> ()\n" + links +
           "%v0 = \"t.end\"() {m} : () -> i1");
  auto spread = [](HolmRewriter *, HolmOp *op) {
    const HolmOp *source = holm_value_op(holm_op_operand(op, 0));
    holm_op_set_attrs(op, holm_op_attrs(source));
  };
  ASSERT_TRUE(Run(module, {{"t.link", spread}, {"t.wide", Count}}));
  HolmOp *last_link = holm_op_next(holm_block_first(holm_op_body(module, 0)));
  EXPECT_NE(holm_op_attr(last_link, "m"), nullptr);
  EXPECT_EQ(count, 1U);
}

TEST_F(RewriteTest, FailsIfPatternsNeverSettle) {
  HolmOp *module = Read(R"("t.restless"() : () -> ())");
  auto renew = [](HolmRewriter *, HolmOp *op) {
    holm_op_move_before(holm_op_clone(op, nullptr), op);
    holm_op_erase(op);
  };
  EXPECT_FALSE(Run(module, {{nullptr, renew}}));
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].message.find("'t.restless' is still being"), 0U);
  EXPECT_TRUE(Run(module, {}));
}

TEST_F(RewriteTest, StopsAtTheFirstError) {
  HolmOp *module = Read(R"("t.a"() : () -> () "t.b"() : () -> ())");
  auto object = [](HolmRewriter *, HolmOp *op) { holm_op_error(op, "is bad"); };
  EXPECT_FALSE(Run(module, {{nullptr, object}}));
  EXPECT_EQ(errors.size(), 1U);
}

TEST_F(RewriteTest, OrdersBlocksByDominance) {
  HolmOp *module = Read(R"(
    func.func @f(%p: i1) {
      cf.cond_br %p, ^side, ^join
    ^stray: cf.br ^join
    ^exit: return
    ^side: cf.br ^join
    ^join: cf.br ^exit
    })");
  HolmRegion *region =
      holm_op_region(holm_block_first(holm_op_body(module, 0)), 0);
  HolmDominatorTree tree = holm_region_dominator_tree(arena, region);
  std::vector<size_t> depths(tree.size);
  for (size_t i = 0; i < tree.size; i++) depths[i] = tree.data[i].depth;
  EXPECT_EQ(depths, (std::vector<size_t>{0, 1, 1, 2}));
  EXPECT_EQ(holm_region_erase_unreachable_blocks(region), 1U);
  EXPECT_TRUE(holm_verify(module));
}

}  // namespace
