// Erasing the dead lanes of loops.

#ifndef HOLM_WHILE_RESULTS_SWEEP_H_
#define HOLM_WHILE_RESULTS_SWEEP_H_

#include "plugins/passes/control_flow/remove_unused_while_results/liveness.h"

// Erases each dead lane of `loops`, and all dead ops and lanes that are
// connected to one. Other dead code is not this pass's business. Returns the
// number of ops that were erased.
size_t sweep_dead_lanes(HolmArena *arena, Liveness *liveness, HolmOpList loops);

#endif  // HOLM_WHILE_RESULTS_SWEEP_H_
