#include "plugins/dialects/tf/overlooked.h"

static bool has_unknown_operand(const HolmInference *in, size_t index) {
  return index < in->num_operands && !in->operands[index].constant;
}

static bool has_unknown_axis(const HolmInference *in) {
  return has_unknown_operand(
      in, holm_op_is(in->op, "tf.Concat") ? 0 : in->num_operands - 1);
}

static bool has_unknown_begin(const HolmInference *in) {
  return has_unknown_operand(in, 1) &&
         holm_type_shape(in->results[0].type).rank ==
             holm_value_shape(holm_op_result(in->op, 0)).rank;
}

static int64_t summed_size(const HolmInference *in, size_t operand,
                           bool is_last) {
  return holm_shape_dim(holm_type_shape(in->operands[operand].type),
                        is_last ? -1 : -2);
}

static bool sums_unequal_sizes(const HolmInference *in) {
  int64_t a =
      summed_size(in, 0, !holm_attr_is_true(holm_op_attr(in->op, "adj_x")));
  int64_t b =
      summed_size(in, 1, holm_attr_is_true(holm_op_attr(in->op, "adj_y")));
  return holm_is_known(a) && holm_is_known(b) && a != b;
}

static bool has_unequal_ranks(const HolmInference *in) {
  HolmShape a = holm_type_shape(in->operands[0].type);
  HolmShape b = holm_type_shape(in->operands[1].type);
  return !a.is_unranked && !b.is_unranked && a.rank != b.rank;
}

// Of a convolution for XLA, it checks only the ranks of these operands.
static bool has_plain_window(const HolmInference *in) {
  static const size_t RANKS[] = {1, 2, 1, 1, 0};
  for (size_t i = 0; i < HOLM_COUNT(RANKS); i++) {
    HolmShape shape = holm_type_shape(in->operands[2 + i].type);
    if (!shape.is_unranked && shape.rank != RANKS[i]) return false;
  }
  return true;
}

static const struct {
  const char *ops;  // With a space before and after each.
  TfFault fault;
  bool (*applies)(const HolmInference *in);  // With NULL, always.
} ROWS[] = {
    {" EnqueueTPUEmbeddingArbitraryTensorBatch EnqueueTPUEmbeddingBatch "
     "EnqueueTPUEmbeddingIntegerBatch EnqueueTPUEmbeddingRaggedTensorBatch "
     "EnqueueTPUEmbeddingSparseBatch EnqueueTPUEmbeddingSparseTensorBatch ",
     TF_FAULT_ATTRS, NULL},
    {" XlaConvV2 ", TF_FAULT_OPERAND_SHAPES, has_plain_window},
    {" TPUCopyWithDynamicShape ", TF_FAULT_ELEMENTS, NULL},
    {" ExpandDims ResourceGatherNd ", TF_FAULT_OPERAND_SHAPES, NULL},
    {" BatchMatMul MatMul ", TF_FAULT_OPERAND_SHAPES, has_unequal_ranks},
    {" BatchMatMul BatchMatMulV2 BatchMatMulV3 ", TF_FAULT_OPERAND_SHAPES,
     sums_unequal_sizes},
    {" DepthwiseConv2dNative FusedBatchNormGrad FusedBatchNormGradV2 "
     "FusedBatchNormGradV3 SoftmaxCrossEntropyWithLogits StackV2 ",
     TF_FAULT_RESULT_SHAPES, NULL},
    {" All Any Concat ConcatV2 Max Mean Min Prod Sum ", TF_FAULT_RESULT_SHAPES,
     has_unknown_axis},
    {" Slice ", TF_FAULT_RESULT_SHAPES, has_unknown_begin},
};

bool tf_fault_is_overlooked(TfFault fault, const HolmInference *in) {
  const char *word = holm_arena_format(
      in->arena, " %s ", holm_op_name(in->op).data + strlen("tf."));
  for (size_t i = 0; i < HOLM_COUNT(ROWS); i++) {
    if (ROWS[i].fault == fault && strstr(ROWS[i].ops, word) &&
        (!ROWS[i].applies || ROWS[i].applies(in)))
      return true;
  }
  return false;
}
