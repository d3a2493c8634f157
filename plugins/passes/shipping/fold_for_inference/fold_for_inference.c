// Rewrites that TensorFlow's canonical forms lack, and that leave a model with
// fewer nodes:
//
//   Reshape(%x, Pack(Shape(%x)[0], 4, 8))     =>    Reshape(%x, [-1, 4, 8])
//   Reshape(ExpandDims(%x))                   =>    Reshape(%x)
//   Conv2D(Pad(%x)) {VALID}                   =>    Conv2D(%x) {SAME}

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/interfaces/patterns.h"
#include "holm/sdk/match.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/signature.h"

// The sizes for a Reshape to `shape`, with -1 for the one that may be open.
static bool spell_sizes(HolmShape shape, int64_t *sizes) {
  size_t num_open = 0;
  for (size_t i = 0; i < shape.rank; i++) {
    sizes[i] = holm_is_known(shape.dims[i]) ? shape.dims[i] : -1;
    if (!sizes[i] || sizes[i] > INT32_MAX) return false;
    num_open += sizes[i] < 0;
  }
  return !shape.is_unranked && num_open <= 1;
}

// An op that only gives elements another shape, and a Reshape is to follow it.
static HolmValue *before_reshaping(HolmValue *value) {
  HolmValue *input;
  return holm_match_value(value, HOLM_OP("tf.Reshape tf.ExpandDims",
                                         HOLM_ANY(&input), HOLM_ANY(NULL))) ||
                 holm_match_value(value,
                                  HOLM_OP("tf.Squeeze", HOLM_ANY(&input)))
             ? input
             : NULL;
}

static void reshape_to_known(HolmBuilder *b, HolmOp *op) {
  HolmValue *input = holm_op_operand(op, 0), *earlier = before_reshaping(input);
  HolmShape shape = holm_value_shape(holm_op_result(op, 0));
  int64_t *sizes = HOLM_NEW(b->arena, int64_t, shape.rank);
  if (!spell_sizes(shape, sizes)) return;
  if (earlier) input = earlier;
  bool is_reshape = holm_op_is(op, "tf.Reshape");
  if (holm_shape_equal(holm_value_shape(input), shape)) {
    holm_replace(b, input);
  } else if (is_reshape &&
             (earlier || !holm_value_constant(holm_op_operand(op, 1)))) {
    HolmValue *constant =
        holm_build_ints(b, 32, HOLM_SHAPE((int64_t)shape.rank), sizes);
    holm_replace(b, HOLM_TF(b, "Reshape", input, constant));
  }
}

static int64_t item_at(const HolmOp *op, const char *name, size_t index) {
  HolmAttrList items = holm_attr_items(holm_tf_attr(op, name));
  return index < items.size ? holm_attr_as_int(items.data[index]) : 0;
}

// Whether one dimension of `input` is padded just as SAME would.
static bool pads_as_same(const HolmOp *conv, HolmShape input,
                         const HolmAttr *paddings, size_t axis) {
  bool is_nchw =
      holm_str_is(holm_attr_as_str(holm_tf_attr(conv, "data_format")), "NCHW");
  int64_t spatial = (int64_t)axis - 1 - is_nchw, total = 0;
  if (spatial == 0 || spatial == 1) {
    int64_t stride = item_at(conv, "strides", axis),
            size = holm_shape_dim(input, (int64_t)axis);
    int64_t window =
        holm_shape_dim(holm_value_shape(holm_op_operand(conv, 1)), spatial);
    if (stride < 1 || window < 1 || item_at(conv, "dilations", axis) != 1 ||
        (stride > 1 && size < 1))
      return false;
    total = window - (stride > 1 && size % stride ? size % stride : stride);
    if (total < 0) return false;
  }
  return holm_attr_int_at(paddings, 2 * axis) == total / 2 &&
         holm_attr_int_at(paddings, 2 * axis + 1) == total - total / 2;
}

static void conv_of_pad(HolmBuilder *b, HolmOp *op) {
  enum { RANK = 4, NUM_PADDINGS = 2 * RANK };
  HolmValue *input, *filter;
  const HolmAttr *paddings;
  if (!holm_match(op, HOLM_OP("tf.Conv2D tf.DepthwiseConv2dNative",
                              HOLM_OP("tf.Pad", HOLM_ANY(&input),
                                      HOLM_CONSTANT(&paddings)),
                              HOLM_ANY(&filter))) ||
      !holm_str_is(holm_attr_as_str(holm_op_attr(op, "padding")), "VALID") ||
      holm_attr_kind(paddings) != HOLM_ATTR_DENSE ||
      holm_attr_num_elements(paddings) != NUM_PADDINGS)
    return;
  for (size_t axis = 0; axis < RANK; axis++) {
    if (!pads_as_same(op, holm_value_shape(input), paddings, axis)) return;
  }
  const HolmAttr *attrs =
      holm_attrs_with(b, holm_op_attrs(op), "padding",
                      holm_attr_string(b->context, holm_str("SAME")));
  holm_replace(b, holm_build_value(b, holm_op_name(op).data,
                                   HOLM_VALUES(input, filter), attrs));
}

static void fold(HolmBuilder *b, HolmOp *op) {
  if (holm_op_is(op, "tf.Reshape") || holm_op_is(op, "tf.Squeeze") ||
      holm_op_is(op, "tf.ExpandDims")) {
    reshape_to_known(b, op);
  } else {
    conv_of_pad(b, op);
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  return holm_rewrite(pass, func, fold);
}

HOLM_PASS_PLUGIN(
        .name = "fold-for-inference",
        .summary =
            "Give reshapes constant sizes, and fold pads into convolutions",
        .anchor = HOLM_FUNC,
        .needs = "dialect:func dialect:tf analysis:" HOLM_EFFECTS,
        .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run);
