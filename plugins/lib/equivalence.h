// Whether two ops do the same with the same operands.

#ifndef HOLM_PLUGINS_LIB_EQUIVALENCE_H_
#define HOLM_PLUGINS_LIB_EQUIVALENCE_H_

#include "holm/plugin.h"

typedef struct Equivalence {
  HolmTable *twins;   // From what is inside the first op to its counterpart.
  bool allows_swaps;  // Of the operands of a commutative op.
  // Whether two dictionaries that differ count as the same. May be NULL.
  bool (*attrs_agree)(void *user, const HolmAttr *a, const HolmAttr *b);
  void *user;
} Equivalence;

// Returns the strictest one. It serves any number of comparisons.
Equivalence equivalence_create(HolmArena *arena);

// Whether `a` and `b` are alike in all but locations and the values that they
// define.
bool ops_are_equivalent(const Equivalence *equivalence, const HolmOp *a,
                        const HolmOp *b);

#endif  // HOLM_PLUGINS_LIB_EQUIVALENCE_H_
