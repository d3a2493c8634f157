// Boxes within a tensor, in which a large variable is saved or restored.

#ifndef HOLM_PLUGINS_FORMATS_CHECKPOINT_SLICES_H_
#define HOLM_PLUGINS_FORMATS_CHECKPOINT_SLICES_H_

#include "holm/sdk/tensor.h"

typedef struct Slice {
  const int64_t *start;
  HolmShape shape;
} Slice;

// The slice that is all of a tensor.
Slice slice_whole(HolmArena *arena, HolmShape whole);

// Reads the text that a restoring op has, such as "4 6 0,2:-" for the first two
// rows of a 4x6 tensor. Returns false if it is no slice of `whole`.
bool slice_parse(HolmArena *arena, HolmStr text, HolmShape whole, Slice *slice);

// The same for a message in the index. It also gives the key under which the
// tensor `name` has that slice.
bool slice_decode(HolmArena *arena, HolmStr message, HolmStr name,
                  HolmShape whole, Slice *slice, HolmStr *key);

// The elements that two slices share.
Slice slice_intersect(HolmArena *arena, Slice a, Slice b);

// Copies the elements of `part` between tensors that hold two slices around it.
// Sets the bit of each in `is_filled`, and returns false if one was set.
bool slice_copy(Slice part, HolmTensor *to, Slice to_slice,
                const HolmTensor *from, Slice from_slice, uint8_t *is_filled);

#endif  // HOLM_PLUGINS_FORMATS_CHECKPOINT_SLICES_H_
