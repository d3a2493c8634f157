// Marks the nodes that a graph names other than by an edge, so that passes keep
// them: those that another is placed with, and those that it was cut to.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_PINS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_PINS_H_

#include "plugins/formats/graphdef/import/graph.h"

// For a graph whose nodes have their ops in `func`.
void pins_mark(const Graph *graph, const HolmOp *func);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_PINS_H_
