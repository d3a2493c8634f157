// The types of a node's outputs, as far as its own attributes tell them.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_TYPES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_TYPES_H_

#include "plugins/formats/graphdef/import/graph.h"

// The type of each output of `node`.
HolmTypeList output_types(const Graph *graph, const Node *node);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_TYPES_H_
