// The canonical forms of graphs and their nodes.

#ifndef HOLM_DIALECTS_TF_EXECUTOR_CANONICAL_H_
#define HOLM_DIALECTS_TF_EXECUTOR_CANONICAL_H_

#include "holm/plugin.h"

// Dissolves a graph that has no nodes, or only one island.
void executor_canonicalize_graph(HolmRewriter *rewriter, HolmOp *graph);

// Leads the control operands of a node or a fetch around nodes that do nothing.
void executor_canonicalize_node(HolmRewriter *rewriter, HolmOp *node);

// The same for an island, which also goes if it is empty and not needed.
void executor_canonicalize_island(HolmRewriter *rewriter, HolmOp *island);

// The same for a ControlTrigger, which goes if it has no operands and no users.
void executor_canonicalize_trigger(HolmRewriter *rewriter, HolmOp *trigger);

#endif  // HOLM_DIALECTS_TF_EXECUTOR_CANONICAL_H_
