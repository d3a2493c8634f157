// Boolean formulas, kept as binary decision diagrams so that equal formulas
// are the same number.
//
// The work is bounded: a formula that would take too long is replaced by a
// variable that stands for it. So two equal numbers always mean the same, while
// two that differ may too.

#ifndef HOLM_PLUGINS_LIB_FLOW_CONDITIONS_H_
#define HOLM_PLUGINS_LIB_FLOW_CONDITIONS_H_

#include "holm/arena.h"

typedef uint32_t Condition;

enum { NEVER = 0, ALWAYS = 1 };

typedef struct Conditions Conditions;

Conditions *conditions_create(HolmArena *arena);

// Returns a new variable that can change in the loop nested `depth` deep.
Condition condition_variable(Conditions *all, uint32_t depth);

// Fills `outcomes` with `count` conditions on new variables, of which exactly
// one holds.
void condition_choice(Conditions *all, uint32_t depth, Condition *outcomes,
                      size_t count);

Condition condition_and(Conditions *all, Condition a, Condition b);
Condition condition_or(Conditions *all, Condition a, Condition b);

// The greatest depth of a variable in `condition`, or 0.
uint32_t condition_depth(const Conditions *all, Condition condition);

#endif  // HOLM_PLUGINS_LIB_FLOW_CONDITIONS_H_
