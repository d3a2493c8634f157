// Leaves a broadcast to the op that takes its result, where that broadcasts
// too:
//
//   Mul(%x : 5x7, BroadcastTo(%y : 7, [5, 7]))    =>    Mul(%x, %y)

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/interfaces/patterns.h"
#include "holm/sdk/constants.h"
#include "holm/sdk/folding.h"
#include "holm/sdk/match.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/signature.h"
#include "holm/strings.h"

#define ELEMENTWISE                                                            \
  "tf.Add tf.AddV2 tf.Atan2 tf.BitwiseAnd tf.BitwiseOr tf.BitwiseXor "         \
  "tf.Complex tf.Div "                                                         \
  "tf.DivNoNan tf.Equal tf.FloorDiv tf.FloorMod tf.Greater tf.GreaterEqual "   \
  "tf.Igamma "                                                                 \
  "tf.IgammaGradA tf.Igammac tf.LeftShift tf.Less tf.LessEqual tf.LogicalAnd " \
  "tf.LogicalOr tf.Maximum tf.Minimum tf.Mod tf.Mul tf.MulNoNan tf.NextAfter " \
  "tf.NotEqual "                                                               \
  "tf.Polygamma tf.Pow tf.RandomGammaGrad tf.RealDiv tf.RightShift "           \
  "tf.SquaredDifference "                                                      \
  "tf.Sub tf.TruncateDiv tf.TruncateMod tf.Xdivy tf.Xlog1py tf.Xlogy tf.Zeta"

// The size that broadcasting gives `shape` at `axis`, which counts from the
// end.
static int64_t size_at(HolmShape shape, size_t axis) {
  return axis < shape.rank ? shape.dims[shape.rank - 1 - axis] : 1;
}

static bool broadcast_to(HolmShape a, HolmShape b, HolmShape result) {
  if (result.rank != (a.rank > b.rank ? a.rank : b.rank)) return false;
  for (size_t i = 0; i < result.rank; i++) {
    int64_t x = size_at(a, i), y = size_at(b, i);
    if ((x != y && x != 1 && y != 1) || size_at(result, i) != (x == 1 ? y : x))
      return false;
  }
  return true;
}

// Whether `op` gives the same with `narrow` for one of its operands.
static bool accepts(const HolmOp *op, size_t index, HolmShape narrow) {
  HolmShape other = holm_value_shape(holm_op_operand(op, !index));
  HolmShape result = holm_value_shape(holm_op_result(op, 0));
  if (!holm_shape_is_static(narrow) || !holm_shape_is_static(other) ||
      !holm_shape_is_static(result))
    return false;
  if (!holm_op_is(op, "tf.BatchMatMulV2"))
    return broadcast_to(narrow, other, result);
  HolmShape wide = holm_value_shape(holm_op_operand(op, index));
  return narrow.rank >= 2 &&
         holm_shape_equal(holm_shape_from(narrow, -2),
                          holm_shape_from(wide, -2)) &&
         broadcast_to(holm_shape_slice(narrow, 0, -2),
                      holm_shape_slice(other, 0, -2),
                      holm_shape_slice(result, 0, -2));
}

static void fold_into_user(HolmBuilder *b, HolmOp *op) {
  const HolmAttr *is_strict = holm_tf_attr(op, "incompatible_shape_error");
  if (holm_op_num_operands(op) != 2 ||
      (is_strict && !holm_attr_is_true(is_strict)))
    return;
  for (size_t i = 0; i < 2; i++) {
    HolmValueList operands = holm_op_operands(b->arena, op);
    HolmValue *narrow;
    if (!holm_match_value(
            operands.data[i],
            HOLM_OP("tf.BroadcastTo", HOLM_ANY(&narrow), HOLM_ANY(NULL))) ||
        !accepts(op, i, holm_value_shape(narrow)))
      continue;
    operands.data[i] = narrow;
    holm_replace_with_op(
        b, holm_build_typed(
               b, holm_op_name(op).data, operands, holm_op_attrs(op),
               holm_value_types(b->arena, holm_op_results(b->arena, op))));
    return;
  }
}

static void broadcast_of_splat(HolmBuilder *b, HolmOp *op) {
  HolmTensor input, result;
  if (!holm_value_tensor(b->arena, holm_op_operand(op, 0), &input) ||
      !input.is_splat || !holm_value_constant(holm_op_operand(op, 1)) ||
      !holm_tensor_describe(input.element,
                            holm_value_shape(holm_op_result(op, 0)), &result) ||
      !result.count)
    return;
  result.is_splat = true;
  result.data = input.data;
  holm_replace_with_tensors(b, &result);
}

static void fold(HolmBuilder *b, HolmOp *op) {
  if (holm_op_is(op, "tf.BroadcastTo")) {
    broadcast_of_splat(b, op);
  } else if (holm_words_contain(holm_str(ELEMENTWISE " tf.BatchMatMulV2"),
                                holm_op_name(op))) {
    fold_into_user(b, op);
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  holm_gather_constants(holm_pass_arena(pass), func);
  if (!holm_rewrite(pass, func, fold)) return false;
  holm_gather_constants(holm_pass_arena(pass), func);
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-broadcast-fold",
                 .summary =
                     "Leave broadcasts to the ops that take their results",
                 .anchor = HOLM_FUNC,
                 .needs = "dialect:func dialect:tf analysis:" HOLM_EFFECTS,
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run);
