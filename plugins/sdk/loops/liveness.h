// Which ops and lanes a function's effects and results depend on.

#ifndef HOLM_PLUGINS_SDK_LOOPS_LIVENESS_H_
#define HOLM_PLUGINS_SDK_LOOPS_LIVENESS_H_

#include "holm/analyses/effects.h"

typedef struct Liveness Liveness;

// An op or a lane. Zeroed, it is neither.
typedef struct Need {
  HolmOp *op;
  HolmValue *lane;
} Need;

// Why something is live: `next` needs it, and so on up to `end`, which is
// needed for its own sake.
typedef struct Chain {
  Need next;
  const HolmOp *end;
  size_t length;  // 0 for the end itself.
} Chain;

Liveness *holm_loop_liveness_compute(HolmArena *arena,
                                     const HolmEffects *effects, HolmOp *root,
                                     bool keeps_chains);

bool holm_loop_liveness_has_op(Liveness *liveness, const HolmOp *op);

bool holm_loop_liveness_has_lane(Liveness *liveness, const HolmValue *lane);

// The chain of something that is live, if chains were kept.
const Chain *holm_loop_liveness_chain(Liveness *liveness, Need need);

#endif  // HOLM_PLUGINS_SDK_LOOPS_LIVENESS_H_
