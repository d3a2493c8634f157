// The flags of the Grappler plugin: those of holm-opt that concern passes.

#ifndef HOLM_GRAPPLER_FLAGS_H_
#define HOLM_GRAPPLER_FLAGS_H_

#include "holm/holm.h"

// Finds the plugins for `flags`, which are split and quoted as in a shell, and
// returns their pipeline, which goes with the arena. Returns NULL after an
// error.
HolmPipeline *flags_schedule(HolmContext *context, HolmArena *arena,
                             const char *flags);

#endif  // HOLM_GRAPPLER_FLAGS_H_
