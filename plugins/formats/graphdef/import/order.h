// Sorts the nodes of a graph so that each follows its inputs, back edges aside.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_ORDER_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_ORDER_H_

#include "plugins/formats/graphdef/import/graph.h"

// Sorts them into the order that is nearest to the file's, and gives each its
// id. Returns false after an error if there is a cycle.
bool order_as_read(Graph *graph);

// Sorts nodes that are in that order into TensorFlow's, which keeps those of
// one device together. Pruned nodes are left out.
void order_by_device(Graph *graph);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_ORDER_H_
