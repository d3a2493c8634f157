// The order in which the interpreter runs the operators of a subgraph, once it
// has gathered those for the Flex delegate.

#ifndef HOLM_PLUGINS_PASSES_LITE_LIB_INTERPRETER_H_
#define HOLM_PLUGINS_PASSES_LITE_LIB_INTERPRETER_H_

#include "plugins/passes/lite/lib/rounds.h"

typedef struct Execution {
  Precedence operators;  // With the edges that the interpreter follows.
  Rounds rounds;
} Execution;

// In a model without control edges, the interpreter chains the operators that
// it suspects of effects.
Execution interpreter_execution(HolmArena *arena, const HolmBlock *subgraph,
                                bool has_edges);

// Whether the op `later` runs before `earlier`, which precedes it in the
// subgraph.
bool interpreter_swaps(const Execution *execution, const HolmOp *earlier,
                       const HolmOp *later);

// A model with Flex operators is written without control edges, unless this
// holds: its file had edges, and without them the interpreter would swap the
// ends of one.
bool interpreter_needs_edges(HolmArena *arena, const HolmOp *module);

#endif  // HOLM_PLUGINS_PASSES_LITE_LIB_INTERPRETER_H_
