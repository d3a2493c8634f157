// What the masks and the three vectors of a tf.StridedSlice select.

#ifndef HOLM_SDK_STRIDED_SLICE_H_
#define HOLM_SDK_STRIDED_SLICE_H_

#include "holm/interfaces/infer.h"

HOLM_BEGIN_DECLS

// The elements that are taken along one dimension of the input. Each field may
// be HOLM_DYNAMIC.
typedef struct HolmSliceRange {
  int64_t begin;
  int64_t stride;
  int64_t count;
} HolmSliceRange;

// A slice of an input.
typedef struct HolmStridedSlice {
  HolmShape shape;               // With new axes, and without shrunk ones.
  const HolmSliceRange *ranges;  // For each dimension, or NULL if unknown.
} HolmStridedSlice;

// The slice of a tensor of shape `input` by operands 1 to 3 of an op that has
// the masks. Notes a problem if they do not fit.
HolmStridedSlice holm_strided_slice(HolmInference *in, HolmShape input);

HOLM_END_DECLS

#endif  // HOLM_SDK_STRIDED_SLICE_H_
