// Making a graph of a function that is a block.

#ifndef HOLM_PLUGINS_LIB_TO_GRAPH_H_
#define HOLM_PLUGINS_LIB_TO_GRAPH_H_

#include "holm/plugin.h"

// Puts the body of `func` into one island of one graph, if it is one block that
// returns and no graph yet. Returns false after an error.
bool function_to_graph(HolmOp *func);

#endif  // HOLM_PLUGINS_LIB_TO_GRAPH_H_
