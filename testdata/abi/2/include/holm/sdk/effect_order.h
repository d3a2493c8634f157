// Control edges that make the effects of a graph run in the order of its text.
// Each island of the graph must wrap one op.

#ifndef HOLM_SDK_EFFECT_ORDER_H_
#define HOLM_SDK_EFFECT_ORDER_H_

#include "holm/analyses/effects.h"
#include "holm/sdk/parallel_ids.h"

HOLM_BEGIN_DECLS

// Whether it can matter when `op` runs, or that it does.
static inline bool holm_op_has_effects(const HolmEffects *effects,
                                       const HolmOp *op) {
  return holm_effects_is_ordered(effects, op) ||
         !holm_effects_is_removable(effects, op);
}

// A sequence of nodes, in which those in different parallel branches do not
// wait for each other.
typedef struct HolmNodeSequence {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmSequence *sequence;
  HolmParallelIds last;
  HolmParallelIds spare;
} HolmNodeSequence;

// Returns an empty one.
HolmNodeSequence holm_node_sequence_create(HolmArena *arena,
                                           const HolmEffects *effects,
                                           HolmOrdering ordering);

// Adds a node or the op in one, and gives the earlier ones that it must wait
// for. Returns false after an error.
bool holm_node_sequence_append(HolmNodeSequence *self, HolmOp *node,
                               HolmOpList *awaited);

// Adds an edge between each two islands whose effects conflict, unless others
// join them. Returns false after an error.
bool holm_graph_order_effects(HolmArena *arena, const HolmEffects *effects,
                              const HolmOp *graph);

// Makes the fetch wait for each effect that it does not wait for yet.
//
// Only a control edge out of a function makes its caller wait, and only a
// control edge waits for the effects of a call: a runtime that inlines the
// call leaves a data edge with just the ops that compute the value.
void holm_graph_fetch_effects(HolmArena *arena, const HolmEffects *effects,
                              const HolmOp *graph);

// Whether a runtime may replace `op` with the bodies of its functions.
bool holm_op_may_be_inlined(const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_SDK_EFFECT_ORDER_H_
