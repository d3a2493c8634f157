// Makes a tf_executor.graph of the nodes.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_OPS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_OPS_H_

#include "plugins/formats/graphdef/import/graph.h"

// Adds the graph to `body`, whose arguments are those of the nodes. Returns it,
// or NULL after an error.
HolmOp *ops_add_graph(const Graph *graph, HolmBlock *body);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_OPS_H_
