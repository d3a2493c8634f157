// Counts the ops with effects in a whole module, which is all that can be
// compared once a pass has moved effects between functions.

#ifndef HOLM_VERIFY_EFFECTS_CENSUS_H_
#define HOLM_VERIFY_EFFECTS_CENSUS_H_

#include "plugins/instruments/verify_effects/compare.h"

typedef HOLM_LIST(Trace *) Traces;

// Finds a kind of effect that fewer ops have than before, or that none had.
Message compare_censuses(HolmArena *arena, Traces before, Traces after);

#endif  // HOLM_VERIFY_EFFECTS_CENSUS_H_
