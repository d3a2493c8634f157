// Letting one value take over the uses of another whose type is more or less
// refined. Most of TensorFlow's ops accept either, but a predicate, a return or
// a call does not, and then a tf.Cast goes between. The tf dialect must be
// among the caller's needs.

#ifndef HOLM_SDK_CASTS_H_
#define HOLM_SDK_CASTS_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Whether one operand of `user` may become a value of `type`. Only the ops of
// tf and tf_device are known to take any but the type that they have.
bool holm_cast_is_needless(const HolmOp *user, size_t operand,
                           const HolmType *type);

// Whether a value of `type` can stand in for `old`, if need be through a cast.
// Returns false after an error at `culprit`.
bool holm_cast_check(const HolmOp *culprit, const HolmValue *old,
                     const HolmType *type);

// The type in which such a value reaches the users of `old`: its own if they
// all accept that, and otherwise the old one.
const HolmType *holm_cast_type_for(const HolmValue *old, const HolmType *type);

// Returns `value` if it has `type`, and otherwise a cast just before `anchor`.
HolmValue *holm_cast_to(HolmOp *anchor, HolmValue *value, const HolmType *type);

// Returns what can take over the uses of `old`: `value`, or a cast of it just
// before `anchor`.
HolmValue *holm_cast_for(const HolmValue *old, HolmValue *value,
                         HolmOp *anchor);

HOLM_END_DECLS

#endif  // HOLM_SDK_CASTS_H_
