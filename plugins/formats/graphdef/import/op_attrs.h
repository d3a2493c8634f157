// The attributes of the op that a node becomes.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_OP_ATTRS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_OP_ATTRS_H_

#include "plugins/formats/graphdef/import/graph.h"

// Returns a dictionary, or NULL after an error.
const HolmAttr *op_attrs_of(const Graph *graph, const Node *node,
                            HolmStr qualified_name);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_OP_ATTRS_H_
