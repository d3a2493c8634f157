// Reads Node messages, but for their edges.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_NODES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_NODES_H_

#include "plugins/formats/graphdef/import/graph.h"

// Makes a node known by its name. These return false after an error.
bool nodes_enter(Graph *graph, Node *node);

// Adds the nodes that are field `number` of a message, without their edges.
bool nodes_read(Graph *graph, HolmStr message, uint32_t number);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_NODES_H_
