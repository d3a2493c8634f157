// The kernels of each family of ops, and what several families share.

#ifndef HOLM_TF_KERNELS_FAMILIES_H_
#define HOLM_TF_KERNELS_FAMILIES_H_

#include "holm/interfaces/fold.h"

extern const HolmRows UNARY_KERNELS, BINARY_KERNELS, CAST_KERNELS,
    SHAPE_KERNELS, LAYOUT_KERNELS, JOINING_KERNELS, INDEXING_KERNELS,
    REDUCTION_KERNELS, SORTING_KERNELS, PRODUCT_KERNELS, MATRIX_KERNELS,
    WINDOW_KERNELS, NN_KERNELS;

// The product of the sizes from `begin` to before `end`.
static inline size_t size_between(HolmShape shape, size_t begin, size_t end) {
  return (size_t)holm_shape_size(
      holm_shape_slice(shape, (int64_t)begin, (int64_t)end));
}

// A tensor as three dimensions: one axis, and all before and all after it.
typedef struct Around {
  size_t outer;
  size_t size;
  size_t inner;
} Around;

static inline Around around(HolmShape shape, size_t axis) {
  return (Around){size_between(shape, 0, axis), (size_t)shape.dims[axis],
                  size_between(shape, axis + 1, shape.rank)};
}

// An axis that counts from the front. It is SIZE_MAX if it is out of range.
static inline size_t axis_in(HolmShape shape, int64_t axis) {
  if (axis < 0) axis += (int64_t)shape.rank;
  return (uint64_t)axis < shape.rank ? (size_t)axis : SIZE_MAX;
}

// The axis that an operand with one element gives, or SIZE_MAX.
static inline size_t axis_from(const HolmTensor *operand, HolmShape shape) {
  return operand->count == 1 ? axis_in(shape, holm_tensor_int(operand, 0))
                             : SIZE_MAX;
}

// Whether the budget allows for going through all elements of the operands. A
// splat can stand for more than any memory holds.
static inline bool affords_reading(const HolmFolding *fold) {
  double count = 0;
  for (size_t i = 0; i < fold->num_operands; i++)
    count += (double)fold->operands[i].count;
  return holm_fold_affords(fold, count);
}

// Whether the op's `data_format` puts the channels before the spatial sizes.
static inline bool has_channels_first(const HolmFolding *fold) {
  return holm_str_starts_with(holm_infer_str(fold->inference, "data_format"),
                              "NC");
}

// An attribute that holds a float, or its default.
static inline double real_attr(const HolmFolding *fold, const char *name) {
  return holm_attr_as_double(holm_infer_attr(fold->inference, name));
}

#endif  // HOLM_TF_KERNELS_FAMILIES_H_
