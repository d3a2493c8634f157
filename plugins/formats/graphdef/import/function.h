// Makes the functions of a module, with their attributes.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_FUNCTION_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_FUNCTION_H_

#include "plugins/formats/graphdef/import/importer.h"

// These add to the body of a module, and return false after an error.
bool function_add_main(Importer *importer, HolmStr graph, HolmBlock *module);
bool function_add(Importer *importer, const Function *function,
                  HolmBlock *module);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_FUNCTION_H_
