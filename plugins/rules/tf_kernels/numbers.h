// Elements as the numbers that kernels compute with: wide integers, doubles and
// complex doubles.
//
// A float is rounded once, when it is stored. That gives the correctly rounded
// sum, difference, product, quotient and root in each narrower type. As in
// TensorFlow's kernels, a subnormal float or double counts as zero.

#ifndef HOLM_TF_KERNELS_NUMBERS_H_
#define HOLM_TF_KERNELS_NUMBERS_H_

#include <complex.h>

#include "plugins/rules/tf_kernels/walk.h"

// Holds any signed or unsigned element. Storing one keeps its low bits. It is
// aligned as an arena's memory is.
__extension__ typedef __int128 Wide __attribute__((aligned(sizeof(void *))));

typedef double complex Complex;

// Consecutive elements.
static inline Line line_from(size_t start) { return (Line){(int64_t)start, 1}; }

// Whether the elements are integers or booleans.
static inline bool is_integral(const HolmTensor *tensor) {
  return tensor->kind == HOLM_ELEMENT_BOOL || holm_tensor_is_integer(tensor);
}

static inline Wide load_wide(const HolmTensor *tensor, size_t index) {
  int64_t bits = holm_tensor_int(tensor, index);
  return tensor->kind == HOLM_ELEMENT_UNSIGNED ? (Wide)(uint64_t)bits : bits;
}

static inline void store_wide(HolmTensor *tensor, size_t index, Wide value) {
  holm_tensor_set_int(tensor, index, (int64_t)value);
}

// Reads `count` elements. Of complex ones it reads the real parts.
void load_reals(const HolmTensor *tensor, Line line, size_t count,
                double *values);

// Writes `count` elements of floats or booleans.
void store_reals(HolmTensor *tensor, Line line, size_t count,
                 const double *values);

// The same for one element.
double load_real(const HolmTensor *tensor, size_t index);
void store_real(HolmTensor *tensor, size_t index, double value);

// All elements.
double *all_reals(HolmArena *arena, const HolmTensor *tensor);

// One element of any kind of number.
Complex load_complex(const HolmTensor *tensor, size_t index);

// A tensor that is not complex takes the real part.
void store_complex(HolmTensor *tensor, size_t index, Complex value);

// The greater and the lesser of two, or NaN if either is. Of equal ones, such
// as two zeros, it is the first.
static inline double greater_of(double x, double y) {
  return x >= y || x != x ? x : y;
}
static inline double lesser_of(double x, double y) {
  return x <= y || x != x ? x : y;
}

// How two elements of one type compare. NaN and complex numbers have no order.
typedef enum Order { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 } Order;

Order compare_elements(const HolmTensor *a, size_t i, const HolmTensor *b,
                       size_t j);

#endif  // HOLM_TF_KERNELS_NUMBERS_H_
