// Making a graph of a function that is a block.

#ifndef HOLM_SDK_TO_GRAPH_H_
#define HOLM_SDK_TO_GRAPH_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Puts the body of `func` into one island of one graph, if it is one block that
// returns and no graph yet. Returns false after an error.
bool holm_func_to_graph(HolmOp *func);

HOLM_END_DECLS

#endif  // HOLM_SDK_TO_GRAPH_H_
