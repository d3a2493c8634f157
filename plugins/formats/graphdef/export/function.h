// Writes a function as the nodes of a graph, or as a Function message.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FUNCTION_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FUNCTION_H_

#include "plugins/formats/graphdef/export/exporter.h"

// These write fields of a Graph and of a Library, and return false after an
// error.
bool function_write_as_graph(const Function *function, HolmWireWriter *writer);
bool function_write(const Function *function, HolmWireWriter *writer);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FUNCTION_H_
