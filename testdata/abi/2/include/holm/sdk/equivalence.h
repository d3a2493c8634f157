// Whether two ops do the same with the same operands.

#ifndef HOLM_SDK_EQUIVALENCE_H_
#define HOLM_SDK_EQUIVALENCE_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// What counts as the same.
typedef struct HolmEquivalence {
  HolmTable *twins;   // From what is inside the first op to its counterpart.
  bool allows_swaps;  // Of the operands of a commutative op.
  // Whether two dictionaries that differ count as the same. May be NULL.
  bool (*attrs_agree)(void *user, const HolmAttr *a, const HolmAttr *b);
  void *user;
} HolmEquivalence;

// Returns the strictest one. It serves any number of comparisons.
HolmEquivalence holm_equivalence_create(HolmArena *arena);

// Whether `a` and `b` are alike in all but locations and the values that they
// define.
bool holm_ops_are_equivalent(const HolmEquivalence *equivalence,
                             const HolmOp *a, const HolmOp *b);

HOLM_END_DECLS

#endif  // HOLM_SDK_EQUIVALENCE_H_
