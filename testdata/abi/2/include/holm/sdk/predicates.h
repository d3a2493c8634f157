// Boolean formulas, kept as binary decision diagrams so that equal formulas
// are the same number.
//
// The work is bounded: a formula that would take too long is replaced by a
// variable that stands for it. So two equal numbers always mean the same, while
// two that differ may too.

#ifndef HOLM_SDK_PREDICATES_H_
#define HOLM_SDK_PREDICATES_H_

#include "holm/arena.h"

HOLM_BEGIN_DECLS

// The number of a formula.
typedef uint32_t HolmPredicate;

// False and true.
enum { HOLM_NEVER = 0, HOLM_ALWAYS = 1 };

// All formulas that can be combined with each other.
typedef struct HolmPredicates HolmPredicates;

// Returns a set with only false and true.
HolmPredicates *holm_predicates_create(HolmArena *arena);

// Returns a new variable that can change in the loop nested `depth` deep.
HolmPredicate holm_predicate_variable(HolmPredicates *all, uint32_t depth);

// Fills `outcomes` with `count` conditions on new variables, of which exactly
// one holds.
void holm_predicate_choice(HolmPredicates *all, uint32_t depth,
                           HolmPredicate *outcomes, size_t count);

// These combine two formulas.
HolmPredicate holm_predicate_and(HolmPredicates *all, HolmPredicate a,
                                 HolmPredicate b);
HolmPredicate holm_predicate_or(HolmPredicates *all, HolmPredicate a,
                                HolmPredicate b);

// The greatest depth of a variable in `condition`, or 0.
uint32_t holm_predicate_depth(const HolmPredicates *all,
                              HolmPredicate condition);

HOLM_END_DECLS

#endif  // HOLM_SDK_PREDICATES_H_
