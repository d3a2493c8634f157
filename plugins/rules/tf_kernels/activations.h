// Activation functions, which are ops of their own and parts of fused ones.

#ifndef HOLM_TF_KERNELS_ACTIVATIONS_H_
#define HOLM_TF_KERNELS_ACTIVATIONS_H_

#include <math.h>

#include "plugins/rules/tf_kernels/numbers.h"

static inline double relu(double x) { return greater_of(x, 0); }
static inline double relu6(double x) { return lesser_of(relu(x), 6); }
static inline double elu(double x) { return x < 0 ? expm1(x) : x; }
static inline double sigmoid(double x) { return 1 / (1 + exp(-x)); }

static inline double leaky_relu(double x, double alpha) {
  return x > 0 ? x : x * alpha;
}

#endif  // HOLM_TF_KERNELS_ACTIVATIONS_H_
