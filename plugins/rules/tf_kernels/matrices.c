// Ops on the diagonals of matrices.

#include "plugins/rules/tf_kernels/families.h"

static size_t rows_of(const HolmTensor *x) {
  return (size_t)holm_shape_dim(x->shape, -2);
}

static size_t columns_of(const HolmTensor *x) {
  return (size_t)holm_shape_dim(x->shape, -1);
}

// Whether the op names no diagonal but the main one.
static bool is_main(const HolmFolding *fold, size_t operand) {
  if (operand >= fold->num_operands) return true;
  const HolmTensor *band = &fold->operands[operand];
  return band->count == 1 && band->shape.rank <= 1 && !holm_tensor_int(band, 0);
}

// The place in `matrices` of an element of their main diagonals.
static size_t on_diagonal(const HolmTensor *matrices, size_t index) {
  size_t rows = rows_of(matrices);
  size_t columns = columns_of(matrices);
  size_t length = rows < columns ? rows : columns;
  return index / length * rows * columns + index % length * (columns + 1);
}

static bool put_diagonals(HolmTensor *y, const HolmTensor *diagonals) {
  size_t length = rows_of(y) < columns_of(y) ? rows_of(y) : columns_of(y);
  if (columns_of(diagonals) != length ||
      diagonals->shape.rank + 1 != y->shape.rank)
    return false;
  for (size_t i = 0; y->count && i < diagonals->count; i++)
    holm_tensor_copy(y, on_diagonal(y, i), diagonals, i, 1);
  return true;
}

static bool matrix_diag(HolmFolding *fold) {
  HolmTensor *y = is_main(fold, 1) ? holm_fold_result(fold, 0) : NULL;
  if (!y || (fold->num_operands > 4 && fold->operands[4].shape.rank))
    return false;
  for (size_t i = 0; fold->num_operands > 4 && i < y->count; i++)
    holm_tensor_copy(y, i, &fold->operands[4], 0, 1);
  return put_diagonals(y, &fold->operands[0]);
}

static bool matrix_set_diag(HolmFolding *fold) {
  const HolmTensor *diagonals = &fold->operands[1];
  HolmTensor *y = is_main(fold, 2) ? holm_fold_result(fold, 0) : NULL;
  if (!y || !holm_shape_equal(holm_shape_slice(y->shape, 0, -2),
                              holm_shape_slice(diagonals->shape, 0, -1)))
    return false;
  holm_tensor_copy(y, 0, &fold->operands[0], 0, y->count);
  return put_diagonals(y, diagonals);
}

static bool matrix_diag_part(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  if (fold->num_operands > 2 && fold->operands[2].shape.rank) return false;
  HolmTensor *y = is_main(fold, 1) ? holm_fold_result(fold, 0) : NULL;
  for (size_t i = 0; y && i < y->count; i++)
    holm_tensor_copy(y, i, x, on_diagonal(x, i), 1);
  return y != NULL;
}

static bool diag(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  HolmTensor *y = x->shape.rank ? holm_fold_result(fold, 0) : NULL;
  for (size_t i = 0; y && i < x->count; i++)
    holm_tensor_copy(y, i * (x->count + 1), x, i, 1);
  return y != NULL;
}

static bool diag_part(HolmFolding *fold) {
  HolmTensor *y = holm_fold_result(fold, 0);
  for (size_t i = 0; y && i < y->count; i++)
    holm_tensor_copy(y, i, &fold->operands[0], i * (y->count + 1), 1);
  return y != NULL;
}

// A negative number of diagonals keeps all on that side.
static bool band_part(HolmFolding *fold) {
  int64_t below = holm_tensor_int(&fold->operands[1], 0);
  int64_t above = holm_tensor_int(&fold->operands[2], 0);
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || below > (int64_t)rows_of(y) || above > (int64_t)columns_of(y))
    return false;
  for (size_t i = 0; i < y->count; i++) {
    int64_t offset = (int64_t)(i % columns_of(y)) -
                     (int64_t)(i / columns_of(y) % rows_of(y));
    if ((below < 0 || -offset <= below) && (above < 0 || offset <= above))
      holm_tensor_copy(y, i, &fold->operands[0], i, 1);
  }
  return true;
}

static const HolmKernel KERNELS[] = {
    {"Diag", .fold = diag},
    {"DiagPart", .fold = diag_part},
    {"MatrixDiag MatrixDiagV2 MatrixDiagV3", .fold = matrix_diag},
    {"MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3",
     .fold = matrix_diag_part},
    {"MatrixSetDiag MatrixSetDiagV2 MatrixSetDiagV3", .fold = matrix_set_diag},
    {"MatrixBandPart", .fold = band_part},
};

const HolmRows MATRIX_KERNELS = HOLM_ROWS(KERNELS);
