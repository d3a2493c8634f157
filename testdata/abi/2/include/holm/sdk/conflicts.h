// Which effects of a block must stay in order, for a pass that puts some trust
// in unknown ops.
//
// The analysis takes an op with unknown effects to write every resource. One
// that is handed no resource and calls nothing is *opaque*, and can get at a
// resource only by looking up its name.

#ifndef HOLM_SDK_CONFLICTS_H_
#define HOLM_SDK_CONFLICTS_H_

#include "holm/analyses/calls.h"
#include "holm/analyses/effects.h"

HOLM_BEGIN_DECLS

// The resources that an opaque op is trusted not to touch.
typedef enum HolmTrust {
  HOLM_TRUST_NOTHING,
  HOLM_TRUST_ARGUMENTS,  // Those that a function is given.
  HOLM_TRUST_HANDLES,    // All that a handle names.
} HolmTrust;

// Zero all but the first four for each block.
typedef struct HolmConflicts {
  HolmArena *arena;
  const HolmEffects *effects;
  const HolmCalls *calls;
  HolmTrust trust;
  HolmSequence *sequence;  // Of all but the opaque ops that are trusted.
  HolmOp *last_opaque;
  HolmOpList since_opaque;  // The later ops that touch what it may.
  HolmOpList answer;
} HolmConflicts;

// Is given the ops of a block in order, and returns for each those up to it
// whose effects it waits for. With any trust, it walks all that is in the op.
HolmOpList holm_conflicts_append(HolmConflicts *conflicts, HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_SDK_CONFLICTS_H_
