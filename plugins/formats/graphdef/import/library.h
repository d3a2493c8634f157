// The function library of a GraphDef, and the symbols of its functions.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_LIBRARY_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_LIBRARY_H_

#include "plugins/formats/graphdef/import/importer.h"

// Indexes a Library message, and writes to `rest` the fields that no function
// will stand for. A lossless import queues every function. Returns false after
// an error.
bool library_read(Importer *importer, HolmStr library, HolmWireWriter *rest);

// The function that has this name, or NULL.
Function *library_find(const Importer *importer, HolmStr name);

// Returns a reference to a function, which is queued if it is the first.
const HolmAttr *library_refer(Importer *importer, Function *function);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_LIBRARY_H_
