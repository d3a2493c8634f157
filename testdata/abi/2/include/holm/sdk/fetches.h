// Changing what the graph of a function gives, and which nodes it has.
//
// All of this is for a function whose body is one tf_executor.graph.

#ifndef HOLM_SDK_FETCHES_H_
#define HOLM_SDK_FETCHES_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// What a function returns, as the values inside its graph.
typedef struct HolmFetches {
  HolmValueList tensors;
  HolmAttrList attrs;  // A dictionary for each tensor. Missing ones are empty.
  HolmValueList controls;
} HolmFetches;

// What `func` returns now.
HolmFetches holm_fetches_of(HolmArena *arena, const HolmOp *func);

// Makes `func` return `fetches`, and brings its type up to date. The graph is
// made anew around the same nodes.
void holm_fetches_set(HolmArena *arena, HolmOp *func, HolmFetches fetches);

// Returns a table of bool that is set for `roots`, which are nodes of one
// graph, and for all the nodes that they wait for.
HolmTable *holm_nodes_needed_by(HolmArena *arena, HolmOpList roots);

// Erases nodes that may use each other, but that nothing else uses.
void holm_nodes_erase(HolmOpList nodes);

// Erases the nodes that the fetch does not wait for, and returns how many.
size_t holm_nodes_erase_unfetched(HolmArena *arena, const HolmOp *func);

// Removes the colocations that name a node which `func` no longer has. This
// takes a function of any form.
void holm_nodes_forget_lost_colocations(HolmArena *arena, HolmOp *func);

HOLM_END_DECLS

#endif  // HOLM_SDK_FETCHES_H_
