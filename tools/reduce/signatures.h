// Changing what a function that nothing calls takes and gives.

#ifndef HOLM_TOOLS_REDUCE_SIGNATURES_H_
#define HOLM_TOOLS_REDUCE_SIGNATURES_H_

#include "holm/holm.h"

// A table of bool that is set for each symbol that some op names.
HolmTable *find_named(HolmArena *arena, HolmOp *module);

// The functions of one block that nothing names.
HolmOpList free_functions(HolmArena *arena, HolmOp *module);

// The block that holds a function's work: that of its graph, or else its own.
HolmBlock *work_block(const HolmOp *func);

// What a function gives, as values of that block or arguments. A graph's
// control edges are among them.
HolmValueList outputs_of(HolmArena *arena, const HolmOp *func);

// Sets those, and brings the type up to date with the arguments too.
void set_outputs(HolmArena *arena, HolmOp *func, HolmValueList outputs);

#endif  // HOLM_TOOLS_REDUCE_SIGNATURES_H_
