// Finding the nodes of a model's top graph by name, and cutting it to some.

#ifndef HOLM_SDK_CUT_H_
#define HOLM_SDK_CUT_H_

#include "holm/sdk/fetches.h"

HOLM_BEGIN_DECLS

// A function that is a graph, with its nodes by name.
typedef struct HolmNamedGraph {
  HolmArena *arena;
  HolmContext *context;
  HolmOp *func;
  HolmBlock *body;
  HolmMap *nodes;  // By string attribute.
} HolmNamedGraph;

// The function that a module starts at: `main`, or else the only public one.
// Returns NULL after an error.
HolmOp *holm_module_entry(const HolmOp *module);

// Reads the names of `func`. Returns false after an error, if it is not a graph
// with an island for each op and its edges in place.
bool holm_named_graph_read(HolmArena *arena, HolmOp *func,
                           HolmNamedGraph *graph);

// The tensor that "node" or "node:1" names. For "^node", and for a node without
// outputs, it is the control edge. NULL if there is none.
HolmValue *holm_named_graph_find(const HolmNamedGraph *graph, HolmStr name);

// The same, but NULL comes after an error that offers a near name.
HolmValue *holm_named_graph_require(const HolmNamedGraph *graph, HolmStr name);

// The name of the tensor that `value` is, as "node:0", or that of its node if
// it is a control edge.
HolmStr holm_named_graph_name_of(const HolmNamedGraph *graph,
                                 const HolmValue *value);

// Gives `node` the name `name`, with `_` for what no name may hold. Another
// node that had it gets a suffix; or `node` does, if the other is pinned.
void holm_named_graph_rename(HolmNamedGraph *graph, HolmOp *node, HolmStr name);

// Adds a node just before `anchor`, and returns its island. It is called
// `name`, with a suffix if that is taken.
HolmOp *holm_named_graph_add(HolmNamedGraph *graph, HolmOp *anchor,
                             HolmStr name, const HolmOpSpec *spec);

// Makes `tensor` an input, and returns the Placeholder that takes over its
// uses. That has the name of its node, with `_N` for any output N but the
// first. A placeholder stays as it is.
HolmValue *holm_named_graph_feed(HolmNamedGraph *graph, HolmValue *tensor);

// Makes `outputs`, tensors or control edges, all that the graph gives, and
// erases the nodes that they do not need. Only these and `inputs` then have to
// keep their names. Returns how many nodes it erased.
size_t holm_named_graph_cut(HolmNamedGraph *graph, HolmValueList inputs,
                            HolmValueList outputs);

// Makes all functions but `entry` private, and erases those that it does not
// lead to.
void holm_module_keep_reachable(HolmArena *arena, HolmOp *entry);

HOLM_END_DECLS

#endif  // HOLM_SDK_CUT_H_
