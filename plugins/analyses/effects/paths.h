// The edges that a sequence has given so far, and short searches along them and
// along data edges. A search that would take long gives the cautious answer.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_PATHS_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_PATHS_H_

#include "holm/sdk/parallel_ids.h"
#include "plugins/analyses/effects/histories.h"

// An op with accesses.
typedef struct Step {
  HolmOp *op;
  size_t first_edge;  // Its edges end where the next step's start.
  bool is_barrier;
} Step;

typedef struct Paths {
  HolmArena *arena;
  HOLM_LIST(Step) steps;
  Positions edges;  // The steps that each waits for.
  HolmTable *visits;
  size_t num_indexed;
  size_t num_searches;
  HolmOpList frontier;
  HolmValueList values;  // Those that a search has come to.
  HolmParallelIds branches[2];
} Paths;

static inline Step *paths_step(const Paths *paths, uint32_t position) {
  return &paths->steps.data[position - 1];
}

// Whether the last step is sure to wait for the one at `position`.
bool paths_lead_to(Paths *paths, uint32_t position);

// Whether the last step and the one at `position` are marked as different
// branches of one parallel group, which an op without the mark has cut in two.
bool paths_are_parallel(Paths *paths, uint32_t position);

// Whether it can matter what the step at `position` reads: whether it has other
// effects, or its results may reach an effect or a terminator.
bool paths_may_observe(Paths *paths, const HolmEffects *effects,
                       uint32_t position);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_PATHS_H_
