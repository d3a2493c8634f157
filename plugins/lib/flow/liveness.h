// When each node of a graph runs.
//
// A Switch makes all of its outputs but one dead. A node with a dead input does
// not run and has only dead outputs, except that a Merge needs just one live
// data input and a ControlTrigger none. Enter and Exit lead into and out of a
// frame, whose nodes can run once in each iteration.

#ifndef HOLM_PLUGINS_LIB_FLOW_LIVENESS_H_
#define HOLM_PLUGINS_LIB_FLOW_LIVENESS_H_

#include "holm/analyses/effects.h"
#include "plugins/lib/flow/conditions.h"
#include "plugins/lib/flow/membership.h"

typedef uint32_t FrameId;

enum { ROOT_FRAME = 0 };

// When a node runs, or a result is live.
typedef struct State {
  Condition condition;
  FrameId frame;
  // In some iterations it may be neither live nor dead, but never come.
  bool is_partial;
} State;

static inline bool state_equal(State a, State b) {
  return a.condition == b.condition && a.frame == b.frame &&
         a.is_partial == b.is_partial;
}

typedef struct Liveness Liveness;

Liveness *liveness_compute(const Graph *graph);

// When a value is live. One that the graph did not have always is.
State liveness_of(Liveness *liveness, const HolmValue *value);

// When a node would run that took inputs with these two states.
State liveness_both(Liveness *liveness, State a, State b);

// Whether a node would run just as it does if it also waited for `input`.
static inline bool liveness_implies(Liveness *liveness, State node,
                                    State input) {
  return state_equal(liveness_both(liveness, node, input), node);
}

// A class that only nodes which always run together share. The fetch counts as
// always running.
MergeClass liveness_class(const Liveness *liveness, NodeId node);

// Whether it is certain that making one island of each group, with the fetch as
// an island that passes on what it fetches, would change no result or effect.
bool liveness_survives(Liveness *liveness, const Membership *groups,
                       const HolmEffects *effects);

#endif  // HOLM_PLUGINS_LIB_FLOW_LIVENESS_H_
