// Finds in a location the nodes that an op was made from.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_ORIGIN_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_ORIGIN_H_

#include "plugins/formats/graphdef/export/exporter.h"

// Writes the field `experimental_debug_info` of the node for a step.
void origin_write(HolmArena *arena, HolmWireWriter *writer, const Step *step);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_ORIGIN_H_
