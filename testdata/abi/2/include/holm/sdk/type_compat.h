// When one TensorFlow type may stand in for another.

#ifndef HOLM_SDK_TYPE_COMPAT_H_
#define HOLM_SDK_TYPE_COMPAT_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Whether the element types are equal and the shapes agree wherever both are
// known.
bool holm_types_shape_compatible(const HolmType *a, const HolmType *b);

// The same, but the subtypes of variants may differ freely, and those of
// resources need only be cast-compatible, if both have any.
bool holm_types_cast_compatible(const HolmType *a, const HolmType *b);

// What two cast-compatible types together say about a value.
const HolmType *holm_types_refine(const HolmType *a, const HolmType *b);

// The most exact type that values of two cast-compatible types both have.
const HolmType *holm_types_widen(HolmArena *arena, const HolmType *a,
                                 const HolmType *b);

// Whether the shapes broadcast and, once references are dropped, the elements
// agree. Subtypes are compared only if `with_subtypes`.
bool holm_types_broadcast_compatible(const HolmType *a, const HolmType *b,
                                     bool with_subtypes);

HOLM_END_DECLS

#endif  // HOLM_SDK_TYPE_COMPAT_H_
