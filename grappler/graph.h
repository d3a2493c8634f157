// Running passes on a graph that TensorFlow has handed over.

#ifndef HOLM_GRAPPLER_GRAPH_H_
#define HOLM_GRAPPLER_GRAPH_H_

#include "holm/holm.h"

// Runs `pipeline` on the GraphDef in `source`, whose `preserved` nodes have to
// stay. Sets `*result` to bytes for holm_free, or leaves it if nothing has
// changed. Returns false after an error.
bool graph_transform(HolmArena *arena, HolmSource *source,
                     HolmAttrList preserved, HolmPipeline *pipeline,
                     HolmStr *result);

#endif  // HOLM_GRAPPLER_GRAPH_H_
