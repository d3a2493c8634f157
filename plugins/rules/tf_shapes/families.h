// The shape rules of each family of ops, and what several families share.

#ifndef HOLM_TF_SHAPES_FAMILIES_H_
#define HOLM_TF_SHAPES_FAMILIES_H_

#include "holm/interfaces/infer.h"

extern const HolmRows ELEMENTWISE_RULES, SHAPE_RULES, JOINING_RULES,
    SLICING_RULES, INDEXING_RULES, REDUCTION_RULES, LINALG_RULES, WINDOW_RULES,
    NN_RULES, IMAGE_RULES, RANDOM_RULES, LIST_RULES, STATE_RULES, DATA_RULES,
    DEVICE_RULES, XLA_RULES;

// HolmLint rows.
extern const HolmRows KERNEL_LINTS, XLA_LINTS;

// Whether all elements are known.
static inline bool are_known(HolmInts ints) {
  for (size_t i = 0; i < ints.size; i++) {
    if (!holm_is_known(ints.data[i])) return false;
  }
  return ints.data != NULL;
}

// One element, or HOLM_DYNAMIC if there is none.
static inline int64_t int_at(HolmInts ints, size_t index) {
  return index < ints.size ? ints.data[index] : HOLM_DYNAMIC;
}

// A shape of the same rank, with unknown sizes.
static inline HolmShape same_rank(HolmInference *in, HolmShape shape) {
  return shape.is_unranked ? shape
                           : holm_shape_create(in->arena, shape.rank, NULL);
}

// The shape of an operand, or if it is unranked one of `rank` unknown sizes.
// That may be HOLM_DYNAMIC too.
static inline HolmShape shape_of_rank(HolmInference *in, size_t operand,
                                      int64_t rank) {
  return rank >= 0 && rank <= HOLM_INFER_MAX_RANK
             ? holm_infer_ranked(in, operand, (size_t)rank)
             : holm_infer_shape(in, operand);
}

// Whether the op's `data_format` puts the channels before the spatial sizes.
static inline bool has_channels_first(HolmInference *in) {
  return holm_str_starts_with(holm_infer_str(in, "data_format"), "NC");
}

// Notes a problem unless `divisor` divides `size`, and returns the quotient.
static inline int64_t divide_evenly(HolmInference *in, int64_t size,
                                    int64_t divisor) {
  if (holm_is_known(size) && holm_is_known(divisor) &&
      (divisor <= 0 || size % divisor))
    holm_infer_fail(in, "needs the size %lld to be a multiple of %lld",
                    (long long)size, (long long)divisor);
  return holm_size_div(size, divisor);
}

#endif  // HOLM_TF_SHAPES_FAMILIES_H_
