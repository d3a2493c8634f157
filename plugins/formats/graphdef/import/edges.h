// Finds the nodes that the inputs of each node name.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_EDGES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_EDGES_H_

#include "plugins/formats/graphdef/import/graph.h"

// Adds to `node` the data input that `text` names: "node:1" in a graph, and
// "argument" or "node:port:1" in a function. These return false after an error.
bool edges_add_input(Graph *graph, Node *node, HolmStr text);

// Adds the inputs of every node, and checks their number and types. An output
// of a custom op takes the type that its users need.
bool edges_connect(Graph *graph);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_EDGES_H_
