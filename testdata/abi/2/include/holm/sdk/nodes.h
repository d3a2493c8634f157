// What the names of a model's nodes ask of a pass.
//
// A session can feed, fetch or run any node of a graph by its name, and other
// parts of a model name nodes of its functions. Such a node has to stay, with
// the same outputs in the same places.

#ifndef HOLM_SDK_NODES_H_
#define HOLM_SDK_NODES_H_

#include "holm/dialects/tf.h"

HOLM_BEGIN_DECLS

// The op that has the attributes of a graph's node: the one that it wraps, or
// else the node itself.
HolmOp *holm_node_op(const HolmOp *node);

// Whether `op` was read from a node of a model.
static inline bool holm_node_is_named(const HolmOp *op) {
  return holm_tf_string_attr(op, HOLM_TF_NODE_NAME_ATTR) != NULL;
}

// Whether `func` holds a named op.
bool holm_func_has_named_nodes(const HolmOp *func);

// Whether `func` is a graph for sessions. That is not one program but many: a
// caller picks some nodes, and only what they wait for runs.
static inline bool holm_func_is_session_graph(const HolmOp *func) {
  return holm_op_attr(func, HOLM_TF_WHOLE_GRAPH_ATTR) != NULL;
}

// Whether `op` is a named node of such a graph.
bool holm_node_is_in_session_graph(const HolmOp *op);

// Whether something that is no op can ask for `op` by its name.
bool holm_node_is_addressed(const HolmOp *op);

// Whether a caller may give the results of `op` other values than it computes.
bool holm_node_is_fed(const HolmOp *op);

// Gives `heir`, which is to replace `op`, the name of its node.
void holm_node_bequeath(const HolmOp *op, HolmOp *heir);

// Puts a tf.Identity, a tf.IdentityN or a tf.NoOp of `values` just before
// `anchor`, with the name and the placement of `op`, and returns it.
HolmOp *holm_node_create_alias(HolmArena *arena, const HolmOp *op,
                               HolmOp *anchor, HolmValueList values);

// Readies `op` to be expanded in place into other ops. If its node has to stay,
// an alias that follows `op` takes over its name and its uses.
void holm_node_leave_alias(HolmArena *arena, HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_SDK_NODES_H_
