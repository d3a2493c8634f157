// Finds the type of each value of a module, and its elements if they are few
// and always the same.
//
// Every value starts as one that nothing has computed. An op is looked at when
// its operands change, and a value only ever becomes less known. So loops,
// recursion and back edges need no special care, and the work is bounded by the
// sizes and elements that there are to lose.

#ifndef HOLM_PLUGINS_PASSES_SHAPES_LIB_PROPAGATION_H_
#define HOLM_PLUGINS_PASSES_SHAPES_LIB_PROPAGATION_H_

#include "plugins/passes/shapes/lib/lattice.h"
#include "plugins/passes/shapes/lib/links.h"

typedef struct Propagation Propagation;

// The result lives in `arena`.
Propagation *propagate(HolmArena *arena, const Links *links);

// What is known of a value. Of one that is never computed, that is its type.
State state_of(const Propagation *self, const HolmValue *value);

// Whether the rule of `op` finds fault with what is known of its operands, or
// gives other results than the op has.
bool is_ill_typed(const Propagation *self, const HolmOp *op);

// Whether that is so for any op.
bool is_any_ill_typed(const Propagation *self);

// Applies the rule of `op` to what is known of its operands.
HolmInference infer_from_states(const Propagation *self, HolmArena *arena,
                                const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_SHAPES_LIB_PROPAGATION_H_
