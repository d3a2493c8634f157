// The ops, blocks and regions of a bytecode file.

#ifndef HOLM_PLUGINS_FORMATS_BYTECODE_OPERATIONS_H_
#define HOLM_PLUGINS_FORMATS_BYTECODE_OPERATIONS_H_

#include "plugins/formats/bytecode/file.h"

// Returns a module that is not yet verified, or NULL after an error. As in
// text, a module is put around the ops unless they are exactly one.
HolmOp *operations_read(File *file);

#endif  // HOLM_PLUGINS_FORMATS_BYTECODE_OPERATIONS_H_
