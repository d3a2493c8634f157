// Keeping passes away from what the rest of a model names.
//
// A named function becomes public. A named tensor becomes a result of @main,
// with its name as an attribute, and a named node without outputs is fetched.
// The op of a node that is fed, or that a gradient captures, is marked.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_PINS_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_PINS_H_

#include "plugins/formats/saved_model/references.h"

// Pins the named functions of a module that has just been imported. Returns a
// map whose keys are their names, as string attributes.
const HolmMap *pins_add_functions(HolmArena *arena, HolmOp *module,
                                  References references);

// The same for its nodes and tensors.
void pins_add_nodes(HolmArena *arena, HolmOp *module, ReferenceList references);

// The same for the tensors in its functions that custom gradients capture.
void pins_add_captures(HolmArena *arena, HolmOp *module, References references);

// For a module that can be exported: NULL if each pinned tensor still has its
// name, and otherwise which does not.
const char *pins_check(HolmArena *arena, const HolmOp *module);

// The same for those tensors.
const char *pins_check_captures(HolmArena *arena, const HolmOp *module,
                                References references);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_PINS_H_
