// Orders of dimensions, and the types and attributes that follow them.

#ifndef HOLM_PLUGINS_PASSES_LAYOUT_LIB_PERMUTATION_H_
#define HOLM_PLUGINS_PASSES_LAYOUT_LIB_PERMUTATION_H_

#include "holm/plugin.h"

enum { MAX_PERMUTED = 16 };

// Dimension i of a result is dimension `from[i]` of the operand.
typedef struct Permutation {
  size_t rank;
  int64_t from[MAX_PERMUTED];
} Permutation;

// The one that takes a tensor to the data format `to`, NHWC or NCHW, from the
// other.
Permutation permutation_to(HolmStr to);

// Reads a constant. Returns false if it is no permutation.
bool permutation_of_attr(const HolmAttr *attr, Permutation *permutation);

Permutation permutation_inverse(Permutation permutation);
bool permutation_equal(Permutation a, Permutation b);

// Whether `type` is a tensor of its rank, or of an unknown one.
bool permutation_fits(Permutation permutation, const HolmType *type);

// The type of a tensor that fits, once it is transposed.
const HolmType *permutation_apply(Permutation permutation,
                                  const HolmType *type);

// The data format of an op, NHWC or NCHW. It is empty if it is any other, or if
// an attribute that follows it does not have four dimensions.
HolmStr layout_of(const HolmOp *op);

// The attributes of such an op for the other format. With `spells_defaults`,
// it also has those that follow the format and that the op leaves out.
const HolmAttr *layout_flip_attrs(HolmArena *arena, const HolmOp *op,
                                  bool spells_defaults);

#endif  // HOLM_PLUGINS_PASSES_LAYOUT_LIB_PERMUTATION_H_
