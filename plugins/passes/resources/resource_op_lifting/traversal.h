// Visits the code that clusters run, through regions and callees, without using
// the C stack.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_TRAVERSAL_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_TRAVERSAL_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// Is given an op once all that it runs has been visited, and how far the pass
// may go inside it. It may replace the op. Returns false after a diagnostic.
typedef bool (*Visitor)(Program *program, HolmOp *op, Reach reach);

// Visits each cluster, the ops in it and the functions that they name, in the
// order of the text. A function is visited again only if it is then reached
// further. A recursive call that passes or returns a handle is an error.
bool traverse(Program *program, HolmOp *module, Visitor visit);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_TRAVERSAL_H_
