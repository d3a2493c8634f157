// Making arguments of the variables that a function opens.

#ifndef HOLM_PLUGINS_PASSES_VARIABLES_LIB_PROMOTION_H_
#define HOLM_PLUGINS_PASSES_VARIABLES_LIB_PROMOTION_H_

#include "holm/plugin.h"

// The attribute of an argument or a result that names its variable.
#define RESOURCE_NAME_ATTR "tf.resource_name"

// Whether `func` has just one block. Reports an error if not.
bool promotion_check_body(const HolmOp *func);

// Whether `op` opens a variable that has a value when its function starts.
bool promotion_applies_to(const HolmOp *op);

// Replaces each such op in the block of `func` with an argument that has its
// name, one for each variable.
void promotion_add_arguments(HolmArena *arena, HolmOp *func);

#endif  // HOLM_PLUGINS_PASSES_VARIABLES_LIB_PROMOTION_H_
