// The edges of a model's graph, while a function is in a form that has no place
// for them.
//
// A block or a coarse island says only that its ops run in order. The graph
// said more, since not every effect waited for every other, and also less, as
// its author may have known of an order that no op declares. So a pass that
// takes the nodes apart first lists their edges on the function:
//
//   graphdef.edges = [{node = "step", effects},
//                     {node = "loss", after = ["step"]},
//                     {node = "mean", inputs = ["loss"]},
//                     {after = ["step"]}]
//
// The last entry is the fetch. An output of a Switch is given as ["name", 1]. A
// pure island is left out if it has no control
// edge and takes nothing from a listed node. As the list does not live on the
// ops, it holds whatever a later pass does to them. A region that a function
// was inlined into has that list on its terminator, until it is a function
// again.

#ifndef HOLM_SDK_EDGES_H_
#define HOLM_SDK_EDGES_H_

#include "holm/analyses/effects.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"

HOLM_BEGIN_DECLS

// The keys of an entry.
#define HOLM_EDGES_NODE "node"
#define HOLM_EDGES_INPUTS "inputs"
#define HOLM_EDGES_AFTER "after"
#define HOLM_EDGES_EFFECTS "effects"

// What the list calls an op that has no name, or has that of another.
#define HOLM_EDGES_KEY_ATTR "graphdef.key"

// What the list calls `op`, or NULL. The name of a back edge is its sink's.
static inline const HolmAttr *holm_edges_key_of(const HolmOp *op) {
  const HolmAttr *key = holm_op_attr(op, HOLM_EDGES_KEY_ATTR);
  return key || holm_op_is(op, HOLM_TF_EXECUTOR_SOURCE)
             ? key
             : holm_tf_string_attr(op, HOLM_TF_NODE_NAME_ATTR);
}

// Whether `func` has a list.
static inline bool holm_edges_are_remembered(const HolmOp *func) {
  return holm_op_attr(func, HOLM_TF_EDGES_ATTR) != NULL;
}

// Whether a list counts `op` as an effect. It judges by the op alone, so any
// call may be one.
bool holm_edges_may_have_effects(const HolmOp *op);

// Lists the edges of `func`, if it is a graph with named nodes and has no list.
void holm_edges_remember(HolmOp *func);

// Gives `func` an empty list, if it has none. That says that its effects are to
// run in the order of its text.
void holm_edges_defer(HolmOp *func);

// Removes the list, once the graph has all the edges that it needs.
void holm_edges_forget(HolmOp *func);

// Knows which nodes have control edges, in whatever form their function is.
typedef struct HolmWaiting {
  HolmMap *known;  // Their keys, and the functions whose lists were read.
} HolmWaiting;

// Returns one that reads each list when it first needs it.
HolmWaiting holm_waiting_create(HolmArena *arena);

// Whether `op` is such a node. It then gives more than its value: it also says
// that those others have run, and in which branch or loop it is.
bool holm_node_waits(HolmWaiting waiting, const HolmOp *op);

// Gives each op of `func`, which is a graph, an island of its own, and replaces
// the control edges with those in the list. Each node then waits for all that
// it waited for, even if the nodes in between are gone. In addition:
//
//   - In a graph for sessions, an effect that is not listed counts as a part of
//     the next node that is.
//   - In a function, all effects run in the order of the text if any was added,
//     removed or moved, and the fetch waits for them.
//
// Returns false after an error.
bool holm_edges_restore(const HolmEffects *effects, HolmOp *func);

HOLM_END_DECLS

#endif  // HOLM_SDK_EDGES_H_
