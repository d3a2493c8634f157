// Cuts a graph at the tensors that the options feed and fetch.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_FEEDS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_FEEDS_H_

#include "plugins/formats/graphdef/import/graph.h"

// Makes arguments of the feeds and results of the outputs, and if asked to,
// prunes what those do not need. Returns false after an error.
bool feeds_apply(Graph *graph);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_FEEDS_H_
