// Sums up the accesses that are left in an op or a function, so that no code is
// read again for each op around it, or for each call.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_SUMMARIES_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_SUMMARIES_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// Fills in the `inner` accesses of the op's site.
void summarize_regions(Program *program, const HolmOp *op);

// Fills in the summary of a function.
void summarize_function(Program *program, Function *function);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_SUMMARIES_H_
