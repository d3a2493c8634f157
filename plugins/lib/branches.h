// The parallel branches that `_parallel_execution_ids` puts an op in.

#ifndef HOLM_UPDATE_CONTROL_DEPENDENCIES_BRANCHES_H_
#define HOLM_UPDATE_CONTROL_DEPENDENCIES_BRANCHES_H_

#include "holm/analyses/effects.h"

typedef struct Branch {
  HolmStr group;
  HolmStr number;
} Branch;

// Sorted by group, with each group once.
typedef HOLM_LIST(Branch) Branches;

// Reads the branches of `op` into `branches`, whose room it reuses. Returns
// false after an error.
bool branches_read(HolmArena *arena, const HolmOp *op, Branches *branches);

// Takes a sequence from one op's branches to the next op's.
void branches_move(const HolmEffects *effects, HolmSequence *sequence,
                   Branches from, Branches to);

#endif  // HOLM_UPDATE_CONTROL_DEPENDENCIES_BRANCHES_H_
