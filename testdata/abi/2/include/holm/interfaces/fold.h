// Kernels: the results of an op without effects, from its operands.
//
//   static bool twice(HolmFolding *fold) {
//     HolmTensor *y = holm_fold_result(fold, 0);
//     for (size_t i = 0; y && i < y->count; i++)
//       holm_tensor_set_real(y, i, 2 * holm_tensor_real(fold->operands, i));
//     return y != NULL;
//   }
//
// A kernel runs only if the op fits its signature and its shape rule, so it
// need not check again what those do.

#ifndef HOLM_INTERFACES_FOLD_H_
#define HOLM_INTERFACES_FOLD_H_

#include "holm/interfaces/infer.h"

HOLM_BEGIN_DECLS

// The name of the interface.
#define HOLM_FOLD "fold.v1"

// One run of a kernel.
typedef struct HolmFolding {
  HolmArena *arena;
  const HolmOp *op;
  const void *data;  // From the kernel's row.
  size_t num_operands;
  size_t num_results;
  const HolmTensor *operands;  // Any of them may be a splat.
  HolmTensor *results;
  // What the shape rule made of the op. It also serves for reading attributes.
  HolmInference *inference;
  size_t budget;  // How many more bytes the results may take.
} HolmFolding;

// The interface.
typedef struct HolmKernel {
  const char *ops;
  // Gives every result. Returns false if the op would fail when it runs, or if
  // the kernel cannot tell what it would give.
  bool (*fold)(HolmFolding *fold);
  const void *data;
  // Whether each element of a result depends only on those at its place in the
  // operands, once they are broadcast. Splats are then passed as scalars, if
  // all operands are splats.
  bool is_elementwise;
  // Whether the op is so much work that a fold of splats is worth a larger
  // constant, as when a convolution of ones counts the pixels in each window.
  bool is_costly;
} HolmKernel;

// Defines kernels for a dialect, among the `interfaces` of a plugin.
#define HOLM_KERNELS(dialect_name, rows) \
  { .name = HOLM_FOLD, .dialect = (dialect_name), .ops = HOLM_ROWS(rows) }

// Runs the kernel of `op` on a tensor for each operand. Returns its results,
// which may share the operands' data, or NULL if there is no kernel, it
// declines, or they would take more than `budget` new bytes.
HolmTensor *holm_fold(HolmArena *arena, const HolmOp *op,
                      const HolmTensor *operands, size_t budget);

// ## For a kernel

// The shape that the shape rule gave a result.
HolmShape holm_fold_shape(const HolmFolding *fold, size_t result);

// Gives a result zeroed elements in that shape, and returns it. Returns NULL if
// the shape is not static, or the budget is too small.
HolmTensor *holm_fold_result(HolmFolding *fold, size_t result);

// The same in a shape that depends on the operands' elements.
HolmTensor *holm_fold_result_shaped(HolmFolding *fold, size_t result,
                                    HolmShape shape);

// The same for a result that stores one element for all.
HolmTensor *holm_fold_result_splat(HolmFolding *fold, size_t result);

// Gives a result the elements of `tensor`, in the same order and without a
// copy. Returns false if they are not as many, unless `tensor` is a splat or
// has just one.
bool holm_fold_forward(HolmFolding *fold, size_t result,
                       const HolmTensor *tensor);

// Whether the budget also allows for work of this many steps, such as the
// products of a convolution.
bool holm_fold_affords(const HolmFolding *fold, double steps);

HOLM_END_DECLS

#endif  // HOLM_INTERFACES_FOLD_H_
