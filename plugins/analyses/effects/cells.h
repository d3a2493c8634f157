// Which cells a handle can name.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_CELLS_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_CELLS_H_

#include "holm/analyses/effects.h"

// Every cell that a handle can name.
#define ANY_RESOURCE (~HOLM_CELL_WORLD)

typedef struct Cells Cells;

Cells *cells_create(HolmArena *arena);

// Notes the arguments of a function that nothing in the module calls. Like
// TensorFlow, Holm takes those to be different resources. The arguments of any
// other function can be any resource.
void cells_add_entry_function(Cells *cells, const HolmOp *func);

// Notes the results of an op whose operands have been noted.
void cells_add_results(Cells *cells, const HolmOp *op);

uint64_t cells_of(Cells *cells, const HolmValue *handle);

// Whether `op` only looks a resource up by its name, and so gives the same
// handle whenever it runs.
bool is_named_handle(const HolmOp *op);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_CELLS_H_
