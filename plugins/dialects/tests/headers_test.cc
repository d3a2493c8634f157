// Tests of the functions in the dialects' public headers.

#include <string>

#include "core/tests/fixture.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"

namespace {

class Headers : public ContextTest {
 protected:
  void SetUp() override {
    ContextTest::SetUp();
    root = Read(R"(
      !f = tensor<f32>
      func.func @f(%x: !f {t.a}, %p: tensor<i1>) -> !f {
        %sum = "tf.AddV2"(%x, %x) {t.one = dense<1> : tensor<i32>} : (!f, !f) -> !f
        %difference = "tf.Sub"(%x, %x) : (!f, !f) -> !f
        tf_device.replicate([%x, %x] as %a: !f, [%x, %x] as %b: !f, %x as %c: !f, %x as %d: !f) {n = 2 : i32} {
          tf_device.return
        }
        %r = tf_executor.graph {
          %next, %token, %c0 = tf_executor.NextIteration.Source : !f
          %no, %yes, %c1 = tf_executor.Switch %next, %p : !f
          tf_executor.NextIteration.Sink[%token] %yes : !f
          tf_executor.fetch %no, %c1 : !f, !tf_executor.control
        }
        return %r : !f
      }
    )");
    ASSERT_NE(root, nullptr);
  }

  HolmOp *Find(const char *name) const {
    HOLM_WALK_PRE (op, root) {
      if (holm_op_is(op, name)) return op;
    }
    return nullptr;
  }

  HolmOp *root = nullptr;
};

TEST_F(Headers, AFunctionTakesTheTypeOfItsBody) {
  HolmOp *func = Find(HOLM_FUNC);
  HolmBlock *body = holm_func_body(func);
  holm_op_add_operand(holm_block_last(body), holm_block_arg(body, 1));
  holm_func_set_type(func, holm_func_type_of_body(arena, body));
  EXPECT_STREQ(holm_type_text(holm_func_type(func)),
               "(tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i1>)");
  EXPECT_TRUE(holm_verify(root));
}

TEST_F(Headers, DictionariesArePaddedAndLeftOutWhenEmpty) {
  HolmOp *func = Find(HOLM_FUNC);
  HolmAttrList dicts = holm_func_dicts(arena, func, HOLM_FUNC_ARG_ATTRS, 3);
  holm_func_set_dicts(func, HOLM_FUNC_RESULT_ATTRS, dicts);
  EXPECT_STREQ(holm_attr_text(holm_op_attr(func, "res_attrs")),
               "[{t.a}, {}, {}]");
  holm_func_set_dicts(func, HOLM_FUNC_ARG_ATTRS, {dicts.data + 1, 2, 0});
  EXPECT_EQ(holm_op_attr(func, "arg_attrs"), nullptr);
}

TEST_F(Headers, MakesConstantsAndIdentities) {
  HolmOp *sum = Find("tf.AddV2");
  HolmValue *one = holm_tf_const_before(sum, holm_op_attr(sum, "t.one"));
  HolmValue *copy = holm_tf_identity_before(sum, one);
  EXPECT_EQ(holm_op_attr(Find(HOLM_TF_CONST), "value"),
            holm_op_attr(sum, "t.one"));
  EXPECT_EQ(holm_op_prev(sum), Find(HOLM_TF_IDENTITY));
  EXPECT_EQ(holm_op_operand(holm_value_op(copy), 0), one);
  EXPECT_STREQ(holm_type_text(holm_value_type(copy)), "tensor<i32>");
  EXPECT_TRUE(holm_verify(root));
}

TEST_F(Headers, WrapsAnOpInALaunch) {
  HolmOp *sum = Find("tf.AddV2");
  HolmWrapper wrapper = holm_tf_device_launch_wrapper(
      context, holm_loc_unknown(), holm_attr_string(context, holm_str("cpu")));
  const HolmOp *launch = holm_ops_wrap({&sum, 1, 0}, sum, &wrapper);
  EXPECT_EQ(holm_op_parent(sum), Find(HOLM_TF_DEVICE_LAUNCH));
  EXPECT_EQ(ToString(holm_tf_device_of(launch)), "cpu");
  EXPECT_TRUE(holm_verify(root));
}

TEST_F(Headers, AnArgumentStandsForReplicatedOrPackedOperands) {
  std::string spans;
  for (size_t arg = 0; arg < 4; arg++) {
    HolmSpan span =
        holm_tf_device_arg_operands(Find(HOLM_TF_DEVICE_REPLICATE), arg);
    spans +=
        std::to_string(span.start) + "+" + std::to_string(span.count) + " ";
  }
  EXPECT_EQ(spans, "0+2 2+2 4+1 5+1 ");
}

TEST_F(Headers, FindsThePartsOfAGraph) {
  HolmOp *source = Find(HOLM_TF_EXECUTOR_SOURCE);
  HolmOp *sink = Find(HOLM_TF_EXECUTOR_SINK);
  HolmOp *fetch = Find(HOLM_TF_EXECUTOR_FETCH);
  EXPECT_EQ(holm_tf_executor_sink_of(source), sink);
  EXPECT_EQ(holm_tf_executor_source_of(sink), source);
  EXPECT_EQ(holm_tf_executor_terminator(Find(HOLM_TF_EXECUTOR_GRAPH)), fetch);
  EXPECT_TRUE(holm_tf_executor_is_switch(holm_op_next(source)));
  EXPECT_FALSE(holm_tf_executor_is_switch(source));
  HolmValueList data = holm_tf_executor_data_operands(arena, fetch);
  ASSERT_EQ(data.size, 1U);
  EXPECT_EQ(data.data[0], holm_op_operand(fetch, 0));
}

TEST_F(Headers, TheOpTablesSayWhatCommutes) {
  EXPECT_TRUE(holm_op_has_trait(Find("tf.AddV2"), HOLM_TRAIT_COMMUTATIVE));
  EXPECT_TRUE(holm_op_is_commutative(Find("tf.AddV2")));
  EXPECT_FALSE(holm_op_is_commutative(Find("tf.Sub")));
}

}  // namespace
