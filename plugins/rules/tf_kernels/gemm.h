// The product of two matrices of doubles, in row-major order.

#ifndef HOLM_TF_KERNELS_GEMM_H_
#define HOLM_TF_KERNELS_GEMM_H_

#include <stddef.h>

typedef struct Matrix {
  double *data;
  size_t rows;
  size_t columns;
} Matrix;

// Sets `c`, which overlaps neither, to `a` times `b`. Each sum is taken in
// order, so the result is the same on every processor.
void multiply_matrices(double *c, Matrix a, Matrix b);

#endif  // HOLM_TF_KERNELS_GEMM_H_
