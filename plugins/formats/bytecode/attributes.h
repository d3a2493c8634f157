// The binary encodings of the builtin attributes and locations.

#ifndef HOLM_PLUGINS_FORMATS_BYTECODE_ATTRIBUTES_H_
#define HOLM_PLUGINS_FORMATS_BYTECODE_ATTRIBUTES_H_

#include "plugins/formats/bytecode/file.h"

// Sets the attribute or the location of `entry`, unless it fails.
void attribute_decode(File *file, Cursor *cursor, Entry *entry);

#endif  // HOLM_PLUGINS_FORMATS_BYTECODE_ATTRIBUTES_H_
