// Simplifies the accesses in one block, so that a variable is left with reads
// followed by at most one assignment, unless other accesses come between:
//
//   assign v, a
//   x = read v           =>      assign v, f(a)
//   assign v, f(x)

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_FORWARDING_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_FORWARDING_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// Also replaces each tf.VarIsInitializedOp with true, unless the module makes
// or destroys the variable and the block has not just assigned it.
void forward_assignments(Program *program, HolmBlock *block);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_FORWARDING_H_
