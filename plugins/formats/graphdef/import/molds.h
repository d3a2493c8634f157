// Reads what a node says besides its name and its edges: its attributes, and
// the data types that those give.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_MOLDS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_MOLDS_H_

#include "plugins/formats/graphdef/import/graph.h"

// Gives a node the mold for `fields`. Returns false after an error.
bool molds_find(const Graph *graph, Node *node, HolmStr fields);

// Which label a key of a node's attributes names, or else NUM_LABELS.
size_t molds_label_named(HolmStr key);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_MOLDS_H_
