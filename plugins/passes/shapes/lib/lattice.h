// What is known of a value over all the times that it is computed.

#ifndef HOLM_PLUGINS_PASSES_SHAPES_LIB_LATTICE_H_
#define HOLM_PLUGINS_PASSES_SHAPES_LIB_LATTICE_H_

#include "holm/interfaces/infer.h"

// A zeroed one is that of a value that nothing has computed yet.
typedef struct State {
  const HolmType *type;
  const HolmAttr *constant;  // Or NULL.
  HolmInts ints;
} State;

// Whether the elements of `type` can say what they hold.
bool has_subtypes(const HolmType *type);

// `declared`, with all that `found` adds to it. Where they disagree, as in
// their elements, `declared` holds.
const HolmType *type_meet(HolmArena *arena, const HolmType *declared,
                          const HolmType *found);

// What both of two types say, which have the same kind of elements.
const HolmType *type_join(HolmArena *arena, const HolmType *a,
                          const HolmType *b);

// Makes `state` hold for `other` too, and returns whether it has changed. What
// it keeps is copied to `arena`.
bool state_join(HolmArena *arena, State *state, State other);

#endif  // HOLM_PLUGINS_PASSES_SHAPES_LIB_LATTICE_H_
