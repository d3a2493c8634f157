// The binary encodings of types. Each is spelled as text, for the parser to
// check as it does any other.

#ifndef HOLM_PLUGINS_FORMATS_BYTECODE_TYPES_H_
#define HOLM_PLUGINS_FORMATS_BYTECODE_TYPES_H_

#include "plugins/formats/bytecode/file.h"

// A type of the builtin dialect.
HolmStr type_spell(File *file, Cursor *cursor);

// A type of the quant dialect.
HolmStr type_spell_quantized(File *file, Cursor *cursor);

#endif  // HOLM_PLUGINS_FORMATS_BYTECODE_TYPES_H_
