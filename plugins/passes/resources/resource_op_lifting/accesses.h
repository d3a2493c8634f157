// Lists what ops do with handles.
//
// Unlike the effect analysis, this takes an op that it does not know to touch
// only the variables that it is given. Nothing could leave a cluster otherwise.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_ACCESSES_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_ACCESSES_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// Whether `op` reads or assigns a variable, and the value is not itself a
// handle.
bool is_plain_read(const HolmOp *op);
bool is_plain_assignment(const HolmOp *op);

// The type of the value that such an op reads or assigns.
const HolmType *accessed_type(const HolmOp *op);

// The accesses of one op, whose regions and callees have been summarized. The
// list lasts until the next call of either function.
AccessList accesses_of(Program *program, HolmOp *op);

// The accesses of the ops in the regions of `op`, in order.
AccessList accesses_inside(Program *program, const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_ACCESSES_H_
