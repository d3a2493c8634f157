// What an op does by itself, apart from its regions and callees.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_DEFINITION_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_DEFINITION_H_

#include "plugins/analyses/effects/states.h"

// The access of an op about which nothing is known.
#define ANYTHING ((HolmAccess){NULL, HOLM_ACCESS_WRITE, HOLM_ACCESS_WRITE})

// Whether `op` runs compiled code, which may do anything. TensorFlow counts
// only the functions that such code calls back.
bool runs_compiled_code(const HolmOp *op);

// Adds what follows from the definition of `op`, its operands and its
// attributes.
void add_own_effects(States *states, const HolmOp *op);

// Adds what is to be expected when `op` calls a function whose body is not
// there.
void add_unseen_callee(Draft *draft, const HolmOp *op);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_DEFINITION_H_
