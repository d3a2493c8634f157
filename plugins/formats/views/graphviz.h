// Laying out a graph with Graphviz's `dot` program, which is found on the PATH.

#ifndef HOLM_PLUGINS_FORMATS_VIEWS_GRAPHVIZ_H_
#define HOLM_PLUGINS_FORMATS_VIEWS_GRAPHVIZ_H_

#include "holm/plugin.h"

// The environment variables that limit a layout.
#define GRAPHVIZ_SIZE_VARIABLE "HOLM_SVG_SIZE"
#define GRAPHVIZ_SECONDS_VARIABLE "HOLM_SVG_SECONDS"

// Sets `svg` to a whole picture of `graph`, in `arena`. Returns false after an
// error if `dot` is missing, fails, or is still running after `seconds`.
bool graphviz_render(HolmContext *context, HolmArena *arena, HolmStr graph,
                     size_t seconds, HolmStr *svg);

#endif  // HOLM_PLUGINS_FORMATS_VIEWS_GRAPHVIZ_H_
