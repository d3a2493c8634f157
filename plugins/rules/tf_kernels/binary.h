// Functions of two numbers, which reductions and scatters also apply.

#ifndef HOLM_TF_KERNELS_BINARY_H_
#define HOLM_TF_KERNELS_BINARY_H_

#include "plugins/rules/tf_kernels/numbers.h"

// What the right operand of integers must be.
typedef enum Domain {
  ANY_INTEGER,
  NOT_ZERO,
  NOT_NEGATIVE,
  WITHIN_WIDTH,  // It is clamped to the number of a bit.
} Domain;

// What an op does to each kind of number that it takes.
typedef struct Binary {
  double (*real)(double x, double y);
  Wide (*integer)(Wide x, Wide y);
  Complex (*both_parts)(Complex x, Complex y);
  Domain domain;
  double (*then)(double x);  // Of floats, once the result has been rounded.
} Binary;

extern const Binary ADD, SUBTRACT, MULTIPLY, MAXIMUM, MINIMUM;

// Sets the elements of `z` in `lines[0]` from those of `x` and `y` in the next
// two. `count` is at most MAX_RUN, and `z` may be `x`. Returns false if `op`
// does not take these elements.
bool apply_binary(const Binary *op, HolmTensor *z, const HolmTensor *x,
                  const HolmTensor *y, const Line lines[3], size_t count);

#endif  // HOLM_TF_KERNELS_BINARY_H_
