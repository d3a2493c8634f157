// What a function does, in a form that can be applied at each call.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_CALLEE_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_CALLEE_H_

#include "plugins/analyses/effects/summary.h"

typedef struct Callee {
  Summary shared;         // All that it does not reach through its arguments.
  HolmAccess *arguments;  // The levels for each, without a resource.
  size_t num_arguments;
} Callee;

// Describes a function with a body, given the summary of that. The draft must
// be empty, and is so again afterwards.
Callee callee_describe(Draft *draft, const HolmOp *func, const Summary *body);

// Describes a function that goes as far as `level` with any resource.
Callee callee_of_level(Draft *draft, HolmAccessLevel level, uint8_t flags);

// Adds what `op` does by naming `callee`.
void callee_apply(Draft *draft, const HolmOp *op, const Callee *callee);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_CALLEE_H_
