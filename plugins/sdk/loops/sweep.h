// Erasing the dead lanes of loops.

#ifndef HOLM_PLUGINS_SDK_LOOPS_SWEEP_H_
#define HOLM_PLUGINS_SDK_LOOPS_SWEEP_H_

#include "plugins/sdk/loops/liveness.h"

// Erases each dead lane of `loops`, and all dead ops and lanes that are
// connected to one. Other dead code stays. Returns the
// number of ops that were erased.
size_t holm_sweep_dead_lanes(HolmArena *arena, Liveness *liveness,
                             HolmOpList loops);

#endif  // HOLM_PLUGINS_SDK_LOOPS_SWEEP_H_
