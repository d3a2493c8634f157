// When one TensorFlow type may stand in for another.

#ifndef HOLM_PLUGINS_LIB_TYPE_COMPAT_H_
#define HOLM_PLUGINS_LIB_TYPE_COMPAT_H_

#include "holm/plugin.h"

// Whether the element types are equal and the shapes agree wherever both are
// known.
bool types_shape_compatible(const HolmType *a, const HolmType *b);

// The same, but the subtypes of variants may differ freely, and those of
// resources need only be cast-compatible, if both have any.
bool types_cast_compatible(const HolmType *a, const HolmType *b);

// What two cast-compatible types together say about a value.
const HolmType *types_refine(const HolmType *a, const HolmType *b);

// The most exact type that values of two cast-compatible types both have.
const HolmType *types_widen(HolmArena *arena, const HolmType *a,
                            const HolmType *b);

// Whether the shapes broadcast and, once references are dropped, the elements
// agree. Subtypes are compared only if `with_subtypes`.
bool types_broadcast_compatible(const HolmType *a, const HolmType *b,
                                bool with_subtypes);

#endif  // HOLM_PLUGINS_LIB_TYPE_COMPAT_H_
