// Making islands of one op, which is the form that a GraphDef needs. The
// tf_executor dialect must be among the caller's needs, and tf too where an op
// is made.

#ifndef HOLM_SDK_ISLANDS_H_
#define HOLM_SDK_ISLANDS_H_

#include "holm/dialects/tf_executor.h"

HOLM_BEGIN_DECLS

// Creates an island just before `anchor` that holds only a yield of `yielded`.
HolmOp *holm_island_create(HolmArena *arena, HolmOp *anchor, HolmLoc loc,
                           HolmValueList controls, HolmValueList yielded);

// Moves `op` into a new island at its location, just before `anchor`, which is
// a node of the same graph. The island takes over its uses.
HolmOp *holm_island_wrap(HolmOp *op, HolmOp *anchor, HolmValueList controls);

// Returns a control edge that stands for all of `controls`: the only one, or
// that of a new tf.NoOp island just before `anchor` and at its location.
HolmValue *holm_island_join(HolmOp *anchor, HolmValueList controls);

// Returns a control edge that is live just when `output`, a result of a node,
// is. For a Switch that takes a new tf.Identity island, just before `anchor`.
HolmValue *holm_island_control_for(HolmValue *output, HolmOp *anchor);

// Whether an island holds nothing but its yield.
bool holm_island_is_empty(const HolmOp *island);

// Gives an empty island a tf.NoOp, a tf.Identity or a tf.IdentityN.
void holm_island_fill(HolmArena *arena, HolmOp *island);

// Fills an empty island, leaves one of a single op alone, and replaces any
// other with one island for each op. The new ones that use no result of another
// wait for what the old one did, and a node that waited for the old one waits
// for them all.
//
// They do not wait for each other, and the fetch waits for none of them:
// tf-executor-update-control-dependencies has to follow. The caller first takes
// the island's control edge out of the fetch, with holm_fetch_drop_controls.
// Returns false, as holm_island_check_split does.
bool holm_island_split(HolmArena *arena, HolmOp *island);

// Whether each op of an island could have one of its own, which none that gives
// a control can. Reports an error if not.
bool holm_island_check_split(const HolmOp *island);

// Whether holm_island_split would replace an island.
bool holm_island_needs_split(const HolmOp *island);

// Whether each island of a graph wraps one op.
bool holm_graph_is_split(const HolmOp *graph);

// The islands of each graph in `root`, in order. Those of a graph come before
// those of any graph around it.
HolmOpList holm_islands_within(HolmArena *arena, HolmOp *root);

// Removes the control operands of a node of a graph.
void holm_node_drop_controls(HolmArena *arena, HolmOp *node);

// Removes from the fetch of a graph the control edges of the nodes for which
// `is_dropped` holds.
void holm_fetch_drop_controls(HolmArena *arena, const HolmOp *graph,
                              bool (*is_dropped)(const HolmOp *node));

HOLM_END_DECLS

#endif  // HOLM_SDK_ISLANDS_H_
