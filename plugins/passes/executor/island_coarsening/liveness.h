// When each node of a graph runs.
//
// A Switch makes all of its outputs but one dead. A node with a dead input does
// not run and has only dead outputs, except that a Merge needs just one live
// data input and a ControlTrigger none. Enter and Exit lead into and out of a
// frame, whose nodes can run once in each iteration.

#ifndef HOLM_ISLAND_COARSENING_LIVENESS_H_
#define HOLM_ISLAND_COARSENING_LIVENESS_H_

#include "holm/analyses/effects.h"
#include "plugins/passes/executor/island_coarsening/groups.h"

typedef struct Liveness Liveness;

Liveness *liveness_compute(const Graph *graph);

// A class that only nodes which always run together share. The fetch counts as
// always running.
MergeClass liveness_class(const Liveness *liveness, NodeId node);

// Whether it is certain that making one island of each group, with the fetch as
// an island that passes on what it fetches, would change no result or effect.
bool liveness_survives(Liveness *liveness, const Membership *groups,
                       const HolmEffects *effects);

#endif  // HOLM_ISLAND_COARSENING_LIVENESS_H_
