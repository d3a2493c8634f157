// The full types that TensorFlow gives to some nodes: what their variants hold.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FULL_TYPE_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FULL_TYPE_H_

#include "plugins/formats/graphdef/export/draft.h"

// Writes the field `experimental_type`, if the node has one.
void full_type_write(HolmWireWriter *writer, const Draft *draft);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FULL_TYPE_H_
