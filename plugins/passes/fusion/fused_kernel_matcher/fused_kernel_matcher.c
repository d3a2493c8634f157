// Replaces a product, its bias and its activation with one of TensorFlow's
// fused kernels:
//
//   Relu(BiasAdd(Conv2D(%x, %w), %b))   =>   _FusedConv2D(%x, %w, %b)

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/interfaces/patterns.h"
#include "holm/sdk/device_name.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/match.h"
#include "holm/sdk/signature.h"

#define ACTIVATIONS "tf.Elu tf.Relu tf.Relu6"

// XLA fuses by itself, and has no such kernels.
static bool is_compiled(const HolmOp *op) {
  for (; op; op = holm_op_parent(op)) {
    if (holm_str_is(holm_op_dialect(op), "tf_device") ||
        holm_op_attr(op, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR) ||
        holm_op_attr(op, HOLM_TF_LEGACY_REPLICATE_ATTR))
      return true;
  }
  return false;
}

// `activation` may be NULL.
static bool has_kernel(const HolmOp *product, const HolmOp *sum,
                       const HolmOp *activation) {
  HolmDtype dtype = holm_dtype_of(holm_dtypes(holm_op_context(sum)),
                                  holm_op_result_type(sum, 0));
  bool is_on_gpu = holm_device_name_has_type(holm_tf_device_of(product), "GPU");
  if (is_compiled(product) ||
      !holm_str_equal(holm_tf_device_of(product), holm_tf_device_of(sum)))
    return false;
  if (holm_op_is(product, "tf.MatMul"))
    return !is_on_gpu && (dtype == HOLM_DT_FLOAT || dtype == HOLM_DT_BFLOAT16);
  return (dtype == HOLM_DT_FLOAT || dtype == HOLM_DT_DOUBLE) &&
         holm_tf_attr(product, "data_format") ==
             holm_tf_attr(sum, "data_format") &&
         (!is_on_gpu || holm_op_is(activation, "tf.Relu"));
}

static const HolmAttr *fused_attrs(HolmBuilder *b, const HolmOp *product,
                                   const HolmOp *activation) {
  static const char *const DROPPED[] = {"grad_a",
                                        "grad_b",
                                        HOLM_TF_NODE_NAME_ATTR,
                                        HOLM_TF_PINNED_ATTR,
                                        "graphdef.absent",
                                        HOLM_TF_COLOCATION_ATTR};
  const HolmAttr *attrs = holm_op_attrs(product);
  for (size_t i = 0; i < HOLM_COUNT(DROPPED); i++)
    attrs = holm_attrs_with(b, attrs, DROPPED[i], NULL);
  const char *steps = holm_arena_format(
      b->arena, "BiasAdd %s",
      activation ? holm_op_name(activation).data + strlen("tf.") : "");
  attrs = holm_attrs_with(b, attrs, "fused_ops", holm_attr_words(b, steps));
  attrs = holm_attrs_with(
      b, attrs, "epsilon",
      holm_attr_float(holm_type_float(b->context, holm_str("f32")), 0));
  if (holm_op_is(product, "tf.MatMul")) return attrs;
  const HolmAttr *element =
      holm_attr_of_type(holm_type_element(holm_op_result_type(product, 0)));
  static const int32_t SEGMENTS[] = {1, 1, 1, 0};
  attrs = holm_attrs_with(
      b, attrs, "TArgs",
      holm_attr_array(b->context, (HolmAttrList){&element, 1, 0}));
  attrs = holm_attrs_with(b, attrs, "num_args", holm_attr_i64(b->context, 1));
  return holm_attrs_with(
      b, attrs, "operandSegmentSizes",
      holm_attr_i32_array(b->context, SEGMENTS, HOLM_COUNT(SEGMENTS)));
}

static void fuse(HolmBuilder *b, const HolmOp *sum, const HolmOp *activation) {
  HolmOp *product;
  HolmValue *x, *w, *bias;
  if (!holm_match(sum,
                  HOLM_OP("tf.BiasAdd",
                          HOLM_ONCE(HOLM_BIND(
                              &product, HOLM_OP("tf.Conv2D tf.MatMul",
                                                HOLM_ANY(&x), HOLM_ANY(&w)))),
                          HOLM_ANY(&bias))) ||
      !has_kernel(product, sum, activation))
    return;
  const HolmType *type = holm_op_result_type(b->anchor, 0);
  holm_replace_with_op(
      b, holm_build_typed(b,
                          holm_op_is(product, "tf.MatMul") ? "tf._FusedMatMul"
                                                           : "tf._FusedConv2D",
                          HOLM_VALUES(x, w, bias),
                          fused_attrs(b, product, activation),
                          (HolmTypeList){&type, 1, 0}));
}

static void fuse_activation(HolmBuilder *b, HolmOp *op) {
  HolmOp *sum;
  if (holm_match(op, HOLM_OP(ACTIVATIONS,
                             HOLM_ONCE(HOLM_BIND(
                                 &sum, HOLM_OP("tf.BiasAdd", HOLM_ANY(NULL),
                                               HOLM_ANY(NULL)))))) &&
      holm_str_equal(holm_tf_device_of(op), holm_tf_device_of(sum)))
    fuse(b, sum, op);
}

static void fuse_bias(HolmBuilder *b, HolmOp *op) { fuse(b, op, NULL); }

static bool run(HolmPass *pass, HolmOp *func) {
  return holm_rewrite(pass, func, fuse_activation) &&
         holm_rewrite(pass, func, fuse_bias);
}

HOLM_PASS_PLUGIN(
        .name = "tf-fused-kernel-matcher",
        .summary =
            "Fuse convolutions and products with their biases and activations",
        .anchor = HOLM_FUNC,
        .needs = "dialect:func dialect:tf analysis:" HOLM_EFFECTS,
        .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run);
