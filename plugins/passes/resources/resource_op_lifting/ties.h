// Replaces each handle that control flow gives back with the one that went in:
//
//   h, x = if p { yield v, a }            x = if p { yield a }
//          else { yield v, b }     =>         else { yield b }
//   read h                                read v
//
// It is an error if which handle that is depends on the path taken.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_TIES_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_TIES_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// Does nothing to an op that is no conditional, loop or cluster. Returns false
// after a diagnostic.
bool bypass_tied_handles(Program *program, HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_TIES_H_
