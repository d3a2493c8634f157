// Tests of the edits of ops, symbols and lists that passes share.

#include <string>

#include "core/tests/fixture.h"

namespace {

class Edit : public ContextTest {
 protected:
  HolmOp *Find(const std::string &name) const {
    HOLM_WALK_PRE (op, root) {
      if (ToString(holm_op_name(op)) == name) return op;
    }
    return nullptr;
  }

  static std::string Names(const HolmBlock *block) {
    std::string names;
    HOLM_FOR_OPS (op, block) names += ToString(holm_op_name(op)) + " ";
    return names;
  }

  void SetUp() override {
    ContextTest::SetUp();
    root = Read(R"(
      %x = "t.x"() : () -> i32
      %pair:2 = "t.pair"() : () -> (i32, i32)
      %y = "t.holder"(%x) ({
        "t.a"() : () -> ()
        "t.b"() : () -> ()
        "t.end"() : () -> ()
      }) {n = 1, refs = [@f, {in = @f::@g, t = #tf_type.func<@f, {k = @h}>}]} : (i32) -> i32
      "t.use"(%y) : (i32) -> ()
      func.func @f() { return }
    )");
    ASSERT_NE(root, nullptr);
  }

  HolmOp *root = nullptr;
};

TEST_F(Edit, CreatesAnOpWithABodyAndItsTerminator) {
  HolmValue *x = holm_op_result(Find("t.x"), 0);
  HolmOpSpec spec = holm_op_spec("t.new", holm_loc_unknown());
  HolmOpSpec end = holm_op_spec("t.yield", holm_loc_unknown());
  end.operands = {&x, 1, 0};
  HolmOp *op = holm_op_create_with_body(Find("t.use"), &spec, &end);
  ASSERT_NE(op, nullptr);
  EXPECT_EQ(holm_op_next(op), Find("t.use"));
  EXPECT_EQ(Names(holm_op_body(op, 0)), "t.yield ");
  EXPECT_EQ(holm_op_operand(Find("t.yield"), 0), x);
}

TEST_F(Edit, AnUnknownTerminatorLeavesNothingBehind) {
  holm_context_allow_unknown_dialects(context, false);
  std::string before = Print(root);
  HolmOpSpec spec = holm_op_spec("tf.IfRegion", holm_loc_unknown());
  HolmOpSpec end = holm_op_spec("nonesuch.end", holm_loc_unknown());
  EXPECT_EQ(holm_op_create_with_body(Find("t.use"), &spec, &end), nullptr);
  EXPECT_EQ(errors.size(), 1U);
  EXPECT_EQ(Print(root), before);
}

TEST_F(Edit, ARecreatedOpTakesOverTheRegions) {
  HolmOp *old = Find("t.holder");
  HolmValueList pair = holm_op_results(arena, Find("t.pair"));
  HolmOp *fresh = holm_op_recreate(old, pair, holm_value_types(arena, pair));
  EXPECT_EQ(holm_op_next(fresh), old);
  EXPECT_TRUE(holm_op_is(fresh, "t.holder"));
  EXPECT_EQ(holm_op_attrs(fresh), holm_op_attrs(old));
  EXPECT_EQ(holm_op_operand(fresh, 1), pair.data[1]);
  EXPECT_EQ(holm_op_num_results(fresh), 2U);
  EXPECT_EQ(Names(holm_op_body(fresh, 0)), "t.a t.b t.end ");
  EXPECT_EQ(holm_op_body(old, 0), nullptr);
}

TEST_F(Edit, ReplacesAnOpWithOneThatHasMoreResults) {
  holm_op_replace_with(Find("t.holder"), Find("t.pair"));
  EXPECT_EQ(Find("t.holder"), nullptr);
  EXPECT_EQ(holm_op_operand(Find("t.use"), 0),
            holm_op_result(Find("t.pair"), 0));
}

TEST_F(Edit, MovesAllOpsOfABlockButTheLast) {
  HolmBlock *body = holm_op_body(Find("t.holder"), 0);
  holm_block_move_ops_before(body, Find("t.use"));
  EXPECT_EQ(Names(body), "t.end ");
  EXPECT_EQ(Names(holm_op_body(root, 0)),
            "t.x t.pair t.holder t.a t.b t.use func.func ");
}

TEST_F(Edit, AnOpIsUsedIfAnyResultIs) {
  EXPECT_FALSE(holm_op_is_used(Find("t.pair")));
  holm_op_add_operand(Find("t.use"), holm_op_result(Find("t.pair"), 1));
  EXPECT_TRUE(holm_op_is_used(Find("t.pair")));
}

TEST_F(Edit, ReplacesReferencesAtAnyDepth) {
  auto keep_last = [](void *count, const HolmAttr *ref) {
    ++*static_cast<int *>(count);
    HolmAttrList path = holm_attr_items(ref);
    const HolmAttr *last = path.data[path.size - 1];
    return holm_attr_symbol(last);
  };
  int count = 0;
  const HolmAttr *replaced = holm_symbol_replace_refs(
      arena, holm_op_attrs(Find("t.holder")), keep_last, &count);
  EXPECT_EQ(count, 4);
  HolmOp *expected = Read(
      R"("t.t"() {n = 1, refs = [@f, {in = @g, t = #tf_type.func<@f, {k = @h}>}]} : () -> ())");
  EXPECT_EQ(replaced,
            holm_op_attrs(holm_block_first(holm_op_body(expected, 0))));
}

TEST_F(Edit, ACloneIsPrivateAndLastAndHasAFreshName) {
  HolmOp *clone = holm_symbols_add_clone(holm_symbols_create(arena),
                                         Find("func.func"), holm_str("f"));
  EXPECT_EQ(holm_block_last(holm_op_body(root, 0)), clone);
  EXPECT_EQ(ToString(holm_attr_as_str(holm_symbol_name(clone))), "f_0");
  EXPECT_FALSE(holm_symbol_is_public(clone));
  EXPECT_TRUE(holm_symbol_is_public(Find("func.func")));
}

TEST_F(Edit, PushesAllOfAStringOrOfTheListItself) {
  HOLM_LIST(char) text = {};
  HOLM_PUSH_ALL(arena, &text, holm_str("abc"));
  HOLM_PUSH_ALL(arena, &text, text);
  EXPECT_EQ(std::string(text.data, text.size), "abcabc");
}

}  // namespace
