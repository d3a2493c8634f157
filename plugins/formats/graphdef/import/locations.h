// The locations of nodes: their types, their names and their stack traces.
//
//   fused["AddV2:", callsite("sum@function"("model.py":7:1) at ...)]

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_LOCATIONS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_LOCATIONS_H_

#include "plugins/formats/graphdef/import/graph.h"

// Indexes the stack traces of a DebugInfo message. They replace earlier ones
// for the same nodes.
void locations_add_traces(Importer *importer, HolmStr debug_info);

// The name of a node, and after an `@` that of its function if it has one.
HolmStr qualified_name(const Graph *graph, const Node *node);

// The location of a node that has this qualified name.
HolmLoc location_of(const Graph *graph, const Node *node, HolmStr qualified);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_LOCATIONS_H_
