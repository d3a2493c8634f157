// Properties: from version 5 on, an op's inherent attributes stand apart from
// its dictionary, without their names.

#ifndef HOLM_PLUGINS_FORMATS_BYTECODE_PROPERTIES_H_
#define HOLM_PLUGINS_FORMATS_BYTECODE_PROPERTIES_H_

#include "plugins/formats/bytecode/file.h"

// Reads the position of an op's properties, and returns `dict` with them added.
// Returns NULL after an error.
const HolmAttr *properties_add(File *file, Cursor *cursor, OpName *name,
                               const HolmAttr *dict);

#endif  // HOLM_PLUGINS_FORMATS_BYTECODE_PROPERTIES_H_
