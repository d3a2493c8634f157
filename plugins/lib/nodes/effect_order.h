// Control edges that make the effects of a graph run in the order of its text.
// Each island of the graph must wrap one op.

#ifndef HOLM_PLUGINS_LIB_NODES_EFFECT_ORDER_H_
#define HOLM_PLUGINS_LIB_NODES_EFFECT_ORDER_H_

#include "holm/analyses/effects.h"
#include "plugins/lib/branches.h"

// Whether it can matter when `op` runs, or that it does.
static inline bool has_effects(const HolmEffects *effects, const HolmOp *op) {
  return holm_effects_is_ordered(effects, op) ||
         !holm_effects_is_removable(effects, op);
}

// A sequence of nodes, in which those in different parallel branches do not
// wait for each other.
typedef struct NodeSequence {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmSequence *sequence;
  Branches last;
  Branches spare;
} NodeSequence;

NodeSequence node_sequence_create(HolmArena *arena, const HolmEffects *effects,
                                  HolmOrdering ordering);

// Adds a node or the op in one, and gives the earlier ones that it must wait
// for. Returns false after an error.
bool node_sequence_append(NodeSequence *self, HolmOp *node,
                          HolmOpList *awaited);

// Adds an edge between each two islands whose effects conflict, unless others
// join them. Returns false after an error.
bool order_effects(HolmArena *arena, const HolmEffects *effects,
                   const HolmOp *graph);

// Makes the fetch wait for each effect that it does not wait for yet.
//
// Only a control edge out of a function makes its caller wait, and only a
// control edge waits for the effects of a call: a runtime that inlines the
// call leaves a data edge with just the ops that compute the value.
void fetch_effects(HolmArena *arena, const HolmEffects *effects,
                   const HolmOp *graph);

// Whether a runtime may replace `op` with the bodies of its functions.
bool may_be_inlined(const HolmOp *op);

#endif  // HOLM_PLUGINS_LIB_NODES_EFFECT_ORDER_H_
