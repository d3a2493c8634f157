// Aliases by which no two handles name the same resource. They need no walk.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_APART_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_APART_H_

#include "plugins/analyses/effects/summary.h"

// Each handle becomes a resource of `draft` when it is first asked for.
const HolmAliases *apart_create(HolmArena *arena, Draft *draft);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_APART_H_
