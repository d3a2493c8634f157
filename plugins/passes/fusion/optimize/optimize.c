// Folds constants of any size, and saves work around convolutions and
// broadcasts:
//
//   (Conv2D(%x, W) + b) * m           =>    Conv2D(%x, W * m) + b * m
//   Reshape(BroadcastTo(%x))          =>    BroadcastTo(Reshape(%x))
//
// As in TensorFlow, the first takes only constants of arith, which no model
// has. For a model there is --fold-batch-norms.

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/interfaces/patterns.h"
#include "holm/sdk/constants.h"
#include "holm/sdk/folding.h"
#include "holm/sdk/match.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/signature.h"

static bool is_literal(const HolmValue *value) {
  return holm_op_is(holm_value_op(value), "arith.constant") &&
         holm_value_element(value) ==
             holm_type_float(holm_type_context(holm_value_type(value)),
                             holm_str("f32"));
}

static bool is_channels_last(const HolmOp *op) {
  return !holm_str_is(holm_attr_as_str(holm_tf_attr(op, "data_format")),
                      "NCHW");
}

// Whether `factors` has one number, or one for each channel of `conv`.
static bool scales_channels(const HolmValue *factors, const HolmOp *conv) {
  HolmShape shape = holm_value_shape(factors);
  int64_t count = holm_shape_size(shape);
  return is_literal(factors) && is_channels_last(conv) && shape.rank <= 4 &&
         (count == 1 ||
          (count == holm_shape_dim(shape, -1) &&
           count ==
               holm_shape_dim(holm_value_shape(holm_op_operand(conv, 1)), -1)));
}

static void scale_of_conv(HolmBuilder *b, HolmOp *op) {
  HolmOp *conv = NULL;
  HolmValue *x = NULL, *filter = NULL, *factors = NULL;
  if (!holm_match(op, HOLM_OP("tf.Mul",
                              HOLM_ONCE(HOLM_BIND(
                                  &conv, HOLM_OP("tf.Conv2D", HOLM_ANY(&x),
                                                 HOLM_ANY(&filter)))),
                              HOLM_ANY(&factors))) ||
      !is_literal(filter) || !scales_channels(factors, conv))
    return;
  const HolmAttr *attrs =
      holm_attrs_from(NULL, conv,
                      "data_format dilations explicit_paddings padding strides "
                      "use_cudnn_on_gpu");
  HolmValue *scaled = HOLM_TF(b, "Mul", filter, factors);
  holm_replace(b, HOLM_TF_WITH(b, "Conv2D", attrs, x, scaled));
}

static void scale_of_bias(HolmBuilder *b, HolmOp *op) {
  HolmOp *conv = NULL, *sum = NULL;
  HolmValue *bias = NULL, *factors = NULL;
  const HolmMatcher *convolved =
      HOLM_BIND(&conv, HOLM_OP("tf.Conv2D", HOLM_ANY(NULL), HOLM_ANY(NULL)));
  if (!holm_match(op, HOLM_OP("tf.Mul",
                              HOLM_ONCE(HOLM_BIND(
                                  &sum, HOLM_OP("tf.AddV2 tf.BiasAdd",
                                                convolved, HOLM_ANY(&bias)))),
                              HOLM_ANY(&factors))) ||
      !is_literal(bias) || !is_channels_last(sum) ||
      !scales_channels(factors, conv))
    return;
  HolmValue *input = holm_op_operand(sum, holm_op_operand(sum, 0) == bias);
  HolmValue *scaled = HOLM_TF(b, "Mul", input, factors);
  HolmValue *terms = HOLM_TF(b, "Mul", bias, factors);
  holm_replace(b, HOLM_TF(b, "AddV2", scaled, terms));
}

// If `to` is `wide` but for dimensions of size 1, gives the sizes that `narrow`
// has in their places.
static bool match_dimensions(HolmShape narrow, HolmShape wide, HolmShape to,
                             int64_t *dims) {
  size_t at = wide.rank;
  for (size_t i = to.rank; i--;) {
    dims[i] = 1;
    if (to.dims[i] == 1) continue;
    while (at && wide.dims[at - 1] == 1) at--;
    if (!at || wide.dims[--at] != to.dims[i]) return false;
    if (wide.rank - at <= narrow.rank)
      dims[i] = narrow.dims[narrow.rank - (wide.rank - at)];
  }
  return holm_shape_size(wide) == holm_shape_size(to);
}

static HolmValue *build_sizes(HolmBuilder *b, HolmShape shape) {
  return holm_build_ints(b, 64, HOLM_SHAPE((int64_t)shape.rank), shape.dims);
}

static void reshape_of_broadcast(HolmBuilder *b, HolmOp *op) {
  HolmValue *x = NULL;
  if (!holm_match(op, HOLM_OP("tf.Reshape",
                              HOLM_ONCE(HOLM_OP("tf.BroadcastTo", HOLM_ANY(&x),
                                                HOLM_ANY(NULL))),
                              HOLM_ANY(NULL))))
    return;
  HolmShape narrow = holm_value_shape(x),
            wide = holm_value_shape(holm_op_operand(op, 0));
  HolmShape to = holm_value_shape(holm_op_result(op, 0));
  int64_t *dims;
  HolmShape small = holm_shape_create(b->arena, to.rank, &dims);
  if (!holm_shape_is_static(narrow) || holm_shape_size(wide) <= 0 ||
      !holm_shape_is_static(to) || !match_dimensions(narrow, wide, to, dims) ||
      holm_shape_size(small) != holm_shape_size(narrow))
    return;
  HolmValue *reshaped = HOLM_TF(b, "Reshape", x, build_sizes(b, small));
  holm_replace(b, HOLM_TF(b, "BroadcastTo", reshaped, build_sizes(b, to)));
}

static void optimize(HolmBuilder *b, HolmOp *op) {
  if (holm_op_is(op, "tf.Reshape")) {
    reshape_of_broadcast(b, op);
  } else if (holm_op_is(op, "tf.Mul")) {
    scale_of_conv(b, op);
    if (b->anchor) scale_of_bias(b, op);
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  if (!holm_rewrite(pass, func, optimize)) return false;
  holm_fold_constants(func);
  holm_gather_constants(holm_pass_arena(pass), func);
  // This also erases what the folds have left unused.
  return holm_rewrite(pass, func, optimize);
}

HOLM_PASS_PLUGIN(.name = "tf-optimize",
                 .summary =
                     "Fold large constants, and scales into convolutions",
                 .anchor = HOLM_FUNC,
                 .needs = "dialect:func dialect:tf analysis:" HOLM_EFFECTS,
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run);
