// Which ops and lanes a function's effects and results depend on.

#ifndef HOLM_PLUGINS_LIB_LOOPS_LIVENESS_H_
#define HOLM_PLUGINS_LIB_LOOPS_LIVENESS_H_

#include "holm/analyses/effects.h"

typedef struct Liveness Liveness;

Liveness *liveness_compute(HolmArena *arena, const HolmEffects *effects,
                           HolmOp *root);

bool liveness_has_op(Liveness *liveness, const HolmOp *op);

bool liveness_has_lane(Liveness *liveness, const HolmValue *lane);

#endif  // HOLM_PLUGINS_LIB_LOOPS_LIVENESS_H_
