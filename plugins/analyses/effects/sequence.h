// The edges that keep the effects of a sequence of ops in order. These are the
// functions of that name in HolmEffects.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_SEQUENCE_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_SEQUENCE_H_

#include "holm/analyses/effects.h"

HolmSequence *sequence_create(const HolmEffects *effects, HolmArena *arena,
                              HolmOrdering ordering);

HolmOpList sequence_append(HolmSequence *sequence, HolmOp *op);

void sequence_fork(HolmSequence *sequence);
void sequence_next_branch(HolmSequence *sequence);
void sequence_join(HolmSequence *sequence);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_SEQUENCE_H_
