// Softmax, its losses, and batch normalization.

#include <math.h>

#include "plugins/rules/tf_kernels/families.h"
#include "plugins/rules/tf_kernels/numbers.h"

// Reads one row of `x` as the logarithms of its softmax.
static void read_log_softmax(const HolmTensor *x, size_t row, size_t length,
                             double *values) {
  load_reals(x, line_from(row * length), length, values);
  double top = -INFINITY;
  double sum = 0;
  for (size_t i = 0; i < length; i++) top = greater_of(top, values[i]);
  for (size_t i = 0; i < length; i++) sum += exp(values[i] - top);
  for (size_t i = 0; i < length; i++) values[i] = values[i] - top - log(sum);
}

// The data say whether it gives the logarithms.
static bool softmax(HolmFolding *fold) {
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || !y->count) return y != NULL;
  size_t length = (size_t)holm_shape_dim(y->shape, -1);
  double *values = HOLM_NEW(fold->arena, double, length);
  for (size_t row = 0; row < y->count / length; row++) {
    read_log_softmax(&fold->operands[0], row, length, values);
    for (size_t i = 0; !*(const bool *)fold->data && i < length; i++)
      values[i] = exp(values[i]);
    store_reals(y, line_from(row * length), length, values);
  }
  return true;
}

// The labels are a distribution for each row, or else the index of a class.
static bool cross_entropy(HolmFolding *fold) {
  const HolmTensor *logits = &fold->operands[0];
  const HolmTensor *labels = &fold->operands[1];
  bool is_sparse = is_integral(labels);
  HolmTensor *loss = holm_fold_result(fold, 0);
  HolmTensor *gradient = holm_fold_result(fold, 1);
  if (!loss || !gradient || !logits->count ||
      !(is_sparse || holm_shape_equal(logits->shape, labels->shape)))
    return false;
  size_t length = (size_t)holm_shape_dim(logits->shape, -1);
  double *values = HOLM_NEW(fold->arena, double, length);
  for (size_t row = 0; row < loss->count; row++) {
    size_t label = is_sparse ? (size_t)holm_tensor_int(labels, row) : 0;
    if (label >= length) return false;
    read_log_softmax(logits, row, length, values);
    double sum = 0;
    for (size_t i = 0; i < length; i++) {
      double weight =
          is_sparse ? i == label : load_real(labels, row * length + i);
      if (!is_sparse || i == label) sum -= weight * values[i];
      store_real(gradient, row * length + i, exp(values[i]) - weight);
    }
    store_real(loss, row, sum);
  }
  return true;
}

// Outside of training, the statistics are passed through, and the last result
// of the third version holds nothing.
static bool batch_norm(HolmFolding *fold) {
  const HolmTensor *operands = fold->operands;
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || !y->count || holm_infer_bool(fold->inference, "is_training"))
    return false;
  Around at =
      around(y->shape, has_channels_first(fold) ? 1 : y->shape.rank - 1);
  double *scales = all_reals(fold->arena, &operands[1]);
  const double *offsets = all_reals(fold->arena, &operands[2]);
  const double *means = all_reals(fold->arena, &operands[3]);
  for (size_t c = 0; c < at.size; c++)
    scales[c] /= sqrt(load_real(&operands[4], c) + real_attr(fold, "epsilon"));
  for (size_t i = 0; i < y->count; i++) {
    size_t c = i / at.inner % at.size;
    store_real(y, i,
               (load_real(operands, i) - means[c]) * scales[c] + offsets[c]);
  }
  for (size_t i = 1; i <= 4; i++) {
    if (!holm_fold_forward(fold, i, &operands[i % 2 ? 3 : 4])) return false;
  }
  return fold->num_results == 5 ||
         holm_fold_result_shaped(fold, 5, HOLM_SCALAR);
}

static const HolmKernel KERNELS[] = {
    {"Softmax", softmax, .data = &(const bool){false}},
    {"LogSoftmax", softmax, .data = &(const bool){true}},
    {"SoftmaxCrossEntropyWithLogits SparseSoftmaxCrossEntropyWithLogits",
     .fold = cross_entropy},
    {"FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3", .fold = batch_norm},
};

const HolmRows NN_KERNELS = HOLM_ROWS(KERNELS);
