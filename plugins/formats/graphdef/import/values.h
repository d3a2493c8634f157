// Makes an attribute of a Value message.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_VALUES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_VALUES_H_

#include "plugins/formats/graphdef/import/importer.h"

// Returns NULL after setting the fault's message.
const HolmAttr *import_value(Importer *importer, HolmStr value, Fault *fault);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_VALUES_H_
