// Prepares the code that clusters run for lifting. Identities, casts of handles
// and handles that control flow only hands through are bypassed, so that each
// access names its variable directly.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_CLEANUP_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_CLEANUP_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// Returns false after a diagnostic.
bool clean_up(Program *program, HolmOp *module);

// Erases each local variable of a block that is only assigned and destroyed.
void erase_dead_variables(Program *program, HolmBlock *block);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_CLEANUP_H_
