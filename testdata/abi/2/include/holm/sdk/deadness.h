// When each node of a graph runs.
//
// A Switch makes all of its outputs but one dead. A node with a dead input does
// not run and has only dead outputs, except that a Merge needs just one live
// data input and a ControlTrigger none. Enter and Exit lead into and out of a
// frame, whose nodes can run once in each iteration.

#ifndef HOLM_SDK_DEADNESS_H_
#define HOLM_SDK_DEADNESS_H_

#include "holm/analyses/effects.h"
#include "holm/sdk/node_groups.h"
#include "holm/sdk/predicates.h"

HOLM_BEGIN_DECLS

// The number of a frame.
typedef uint32_t HolmFrameId;

// The frame outside all loops.
enum { HOLM_ROOT_FRAME = 0 };

// When a node runs, or a result is live.
typedef struct HolmRunState {
  HolmPredicate condition;
  HolmFrameId frame;
  // In some iterations it may be neither live nor dead, but never come.
  bool is_partial;
} HolmRunState;

// Whether two states are known to be the same.
static inline bool holm_run_state_equal(HolmRunState a, HolmRunState b) {
  return a.condition == b.condition && a.frame == b.frame &&
         a.is_partial == b.is_partial;
}

// The states of all nodes of a graph.
typedef struct HolmDeadness HolmDeadness;

// Returns those, in the graph's arena.
HolmDeadness *holm_deadness_compute(const HolmDataflow *graph);

// When a value is live. One that the graph did not have always is.
HolmRunState holm_deadness_of(HolmDeadness *liveness, const HolmValue *value);

// When a node would run that took inputs with these two states.
HolmRunState holm_deadness_both(HolmDeadness *liveness, HolmRunState a,
                                HolmRunState b);

// Whether a node would run just as it does if it also waited for `input`.
static inline bool holm_deadness_implies(HolmDeadness *liveness,
                                         HolmRunState node,
                                         HolmRunState input) {
  return holm_run_state_equal(holm_deadness_both(liveness, node, input), node);
}

// A class that only nodes which always run together share. The fetch counts as
// always running.
HolmMergeClass holm_deadness_class(const HolmDeadness *liveness,
                                   HolmNodeId node);

// Whether it is certain that making one island of each group, with the fetch as
// an island that passes on what it fetches, would change no result or effect.
bool holm_deadness_survives(HolmDeadness *liveness, const HolmNodeGroup *groups,
                            const HolmEffects *effects);

HOLM_END_DECLS

#endif  // HOLM_SDK_DEADNESS_H_
