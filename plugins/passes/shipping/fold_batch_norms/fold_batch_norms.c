// Folds what scales and shifts each channel into the weights before it:
//
//   FusedBatchNorm(Conv2D(%x, W), ...)       =>   BiasAdd(Conv2D(%x, W'), b')
//   (MatMul(%x, W) + b) * scale + offset     =>   BiasAdd(MatMul(%x, W'), b')
//
// The ops are made anew, so a node that others use or can ask for keeps its
// value. Results change by rounding.

#include <math.h>

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/interfaces/patterns.h"
#include "holm/sdk/match.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/signature.h"
#include "holm/strings.h"
#include "plugins/passes/shipping/fold_batch_norms/channels.h"

// How many ops may lie between the weights and what is folded into them.
enum { MAX_STEPS = 6 };

// The op that gives `value`, if that has no other use.
static HolmOp *sole_producer(HolmValue *value) {
  HolmOp *op = holm_value_producer(value);
  return op && holm_op_num_results(op) == 1 &&
                 holm_match_value(value, HOLM_ONCE(HOLM_ANY(NULL)))
             ? op
             : NULL;
}

// Makes an op like `op` that takes `input` and, unless it is NULL, `constant`.
static HolmValue *rebuild(HolmBuilder *b, const HolmOp *op, size_t at,
                          HolmValue *input, size_t constant_at,
                          const HolmAttr *constant) {
  HolmValueList operands = holm_op_operands(b->arena, op);
  operands.data[at] = input;
  if (constant) {
    const HolmOp *old = holm_value_producer(operands.data[constant_at]);
    bool dies = sole_producer(operands.data[constant_at]) &&
                !holm_node_is_addressed(old);
    operands.data[constant_at] = holm_build_constant(b, constant);
    if (dies)
      holm_node_bequeath(old, holm_value_op(operands.data[constant_at]));
  }
  const HolmAttr *attrs =
      holm_dict_with(holm_op_attrs(op), holm_str(HOLM_TF_PINNED_ATTR), NULL);
  if (holm_node_is_addressed(op))
    attrs = holm_dict_with(attrs, holm_str(HOLM_TF_NODE_NAME_ATTR), NULL);
  const HolmType *type = holm_op_result_type(op, 0);
  return holm_op_result(holm_build_typed(b, holm_op_name(op).data, operands,
                                         attrs, (HolmTypeList){&type, 1, 0}),
                        0);
}

// Returns `value` times `factors`, with those folded into weights, or NULL if
// there are none to take them.
static HolmValue *scale(HolmBuilder *b, HolmValue *value, Channels factors,
                        int steps_left) {
  const HolmOp *op = steps_left ? sole_producer(value) : NULL;
  if (!op) return NULL;
  const HolmAttr *weights = weights_scale(b->arena, op, factors);
  if (weights) return rebuild(b, op, 0, holm_op_operand(op, 0), 1, weights);
  Step step;
  if (channels_read_step(b->arena, op, &step)) {
    Channels product;
    if (step.sign == '/' ||
        !channels_combine(b->arena, step.constant, '*', factors, &product) ||
        (holm_op_is(op, "tf.BiasAdd") && product.count != step.constant.count))
      return NULL;
    HolmValue *input = holm_op_operand(op, step.input);
    if (step.sign != '*') input = scale(b, input, factors, steps_left - 1);
    if (!input) return NULL;
    return rebuild(
        b, op, step.input, input, !step.input,
        channels_to_attr(b->arena, product, holm_value_element(value),
                         holm_op_is(op, "tf.BiasAdd")));
  }
  if (!channels_pass_through(op, &factors)) return NULL;
  HolmValue *input = scale(b, holm_op_operand(op, 0), factors, steps_left - 1);
  return input ? rebuild(b, op, 0, input, 0, NULL) : NULL;
}

// Makes `value + terms`, as a BiasAdd where a runtime can fuse that.
static HolmValue *shift(HolmBuilder *b, HolmValue *value, Channels terms) {
  const char *format = weights_bias_format(holm_value_producer(value), terms);
  HolmValue *constant = holm_build_constant(
      b, channels_to_attr(b->arena, terms, holm_value_element(value),
                          format != NULL));
  if (!format) return HOLM_TF(b, "AddV2", value, constant);
  const HolmAttr *attrs = holm_attrs_with(
      b, NULL, "data_format", holm_attr_string(b->context, holm_str(format)));
  return HOLM_TF_WITH(b, "BiasAdd", attrs, value, constant);
}

// What a step adds, which is the opposite of what it subtracts.
static Channels terms_of(HolmArena *arena, Step step) {
  double minus = -1;
  if (step.sign == '-')
    channels_combine(arena, step.constant, '*', (Channels){&minus, 1, 0},
                     &step.constant);
  return step.constant;
}

static bool is_shift(Step step) { return step.sign == '+' || step.sign == '-'; }

static void fold_shift(HolmBuilder *b, HolmOp *op, Step step) {
  HolmValue *input = holm_op_operand(op, step.input);
  Channels terms = terms_of(b->arena, step);
  const HolmOp *before = sole_producer(input);
  Step earlier;
  if (before && channels_read_step(b->arena, before, &earlier) &&
      is_shift(earlier) &&
      channels_combine(b->arena, terms_of(b->arena, earlier), '+', terms,
                       &terms)) {
    holm_replace(b, shift(b, holm_op_operand(before, earlier.input), terms));
  } else if (!holm_op_is(op, "tf.BiasAdd") &&
             weights_bias_format(before, terms)) {
    holm_replace(b, shift(b, input, terms));
  }
}

static void fold_scale(HolmBuilder *b, HolmOp *op, Step step) {
  double one = 1;
  Channels factors;
  if (!channels_combine(b->arena, (Channels){&one, 1, 0}, step.sign,
                        step.constant, &factors))
    return;
  HolmValue *scaled =
      scale(b, holm_op_operand(op, step.input), factors, MAX_STEPS);
  if (scaled) holm_replace(b, scaled);
}

static bool uses_only_first_result(const HolmBuilder *b, const HolmOp *op) {
  const HolmOp *outer = b->node ? b->node : op;
  for (size_t i = 1; i < holm_op_num_results(op); i++) {
    if (holm_value_is_used(holm_op_result(outer, i))) return false;
  }
  return true;
}

// (x - mean) * gamma / sqrt(variance + epsilon) + beta
static bool read_norm(HolmArena *arena, const HolmOp *op, Channels *factors,
                      Channels *terms) {
  bool is_fused = holm_words_contain(
      holm_str("tf.FusedBatchNorm tf.FusedBatchNormV2 tf.FusedBatchNormV3"),
      holm_op_name(op));
  if (is_fused ? holm_attr_is_true(holm_tf_attr(op, "is_training"))
               : !holm_op_is(op, "tf.BatchNormWithGlobalNormalization"))
    return false;
  enum { GAMMA, BETA, MEAN, VARIANCE, COUNT };
  static const size_t OPERANDS[][COUNT] = {{4, 3, 1, 2}, {1, 2, 3, 4}};
  HolmTensor parts[COUNT];
  for (size_t i = 0; i < COUNT; i++) {
    if (holm_op_num_operands(op) != COUNT + 1 ||
        !holm_value_tensor(arena, holm_op_operand(op, OPERANDS[is_fused][i]),
                           &parts[i]) ||
        !holm_tensor_is_float(&parts[i]) || parts[i].count != parts[0].count ||
        !parts[i].count || parts[i].count > MAX_CHANNELS)
      return false;
  }
  size_t count = parts[0].count, axis = channels_axis_of(op);
  double epsilon = holm_attr_as_double(
      holm_tf_attr(op, is_fused ? "epsilon" : "variance_epsilon"));
  bool has_gamma = is_fused || holm_attr_is_true(holm_op_attr(
                                   op, "scale_after_normalization"));
  *factors = (Channels){HOLM_NEW(arena, double, count), count, axis};
  *terms = (Channels){HOLM_NEW(arena, double, count), count, axis};
  for (size_t i = 0; i < count; i++) {
    factors->values[i] = (has_gamma ? holm_tensor_real(&parts[GAMMA], i) : 1) /
                         sqrt(holm_tensor_real(&parts[VARIANCE], i) + epsilon);
    terms->values[i] = holm_tensor_real(&parts[BETA], i) -
                       holm_tensor_real(&parts[MEAN], i) * factors->values[i];
    if (!isfinite(factors->values[i])) return false;
  }
  return true;
}

// The node gets one output, so it is first cut down to that.
static void fold_norm(HolmBuilder *b, HolmOp *op, Channels factors,
                      Channels terms) {
  HolmValue *scaled = scale(b, holm_op_operand(op, 0), factors, MAX_STEPS);
  if (!scaled) return;
  HolmValue *result = shift(b, scaled, terms);
  HolmOp *outer = b->node;
  bool *is_dropped = HOLM_NEW(b->arena, bool, holm_op_num_results(op) + 1);
  for (size_t i = 1; i < holm_op_num_results(op); i++) is_dropped[i] = true;
  if (outer) {
    holm_op_erase_operands(holm_op_next(op), is_dropped);
    holm_op_erase_results(outer, is_dropped);
  }
  holm_op_erase_results(op, is_dropped);
  holm_replace(b, result);
}

// Adding 0 changes at most the sign of a zero.
static bool is_neutral(Step step) {
  for (size_t i = 0; i < step.constant.count; i++) {
    if (step.constant.values[i] != !is_shift(step)) return false;
  }
  return true;
}

static void fold_step(HolmBuilder *b, HolmOp *op, Step step) {
  if (is_neutral(step)) {
    holm_replace(b, holm_op_operand(op, step.input));
  } else {
    (is_shift(step) ? fold_shift : fold_scale)(b, op, step);
  }
}

static void fold(HolmBuilder *b, HolmOp *op) {
  Step step;
  Channels factors, terms;
  if (channels_read_step(b->arena, op, &step)) {
    fold_step(b, op, step);
  } else if (uses_only_first_result(b, op) &&
             read_norm(b->arena, op, &factors, &terms)) {
    fold_norm(b, op, factors, terms);
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  return holm_rewrite(pass, func, fold);
}

HOLM_PASS_PLUGIN(
        .name = "fold-batch-norms",
        .summary =
            "Fold batch norms, scales and shifts into the weights before them",
        .anchor = HOLM_FUNC,
        .needs = "dialect:func dialect:tf analysis:" HOLM_EFFECTS,
        .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run);
