// Finds what a graph or a function takes and gives, and puts its nodes in
// order.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_BOUNDARY_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_BOUNDARY_H_

#include "plugins/formats/graphdef/import/graph.h"

// These fill in a graph that has only its importer and its function. They
// return false after an error.
bool boundary_read_function(Graph *graph);
bool boundary_read_main(Graph *graph, HolmStr message);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_BOUNDARY_H_
