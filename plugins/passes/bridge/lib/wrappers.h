// Changing what launches, clusters and replicate ops take and give.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_WRAPPERS_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_WRAPPERS_H_

#include "plugins/passes/bridge/lib/ops.h"

// Puts `ops`, in order, in a launch on `device` just before `anchor`. It gives
// the results that are used outside.
HolmOp *launch_ops(HolmOpList ops, HolmOp *anchor, const HolmAttr *device);

// Puts one op in a launch that gives all its results.
HolmOp *launch_op(HolmOp *op, const HolmAttr *device);

// The op in a launch that holds nothing else and gives just its results. NULL
// for any other op, which may be NULL itself.
HolmOp *launched_op(const HolmOp *launch);

// The verifier lets a launch or a cluster return values that do not fit its
// results. This makes their types equal, with a cast if a user needs the old
// one, or reports why it cannot.
bool wrapper_conform(HolmOp *wrapper);

// Makes the users of one that conforms use the values that it returns, and
// gives those. Ops can then move in and out until wrapper_close mends the IR.
HolmValueList wrapper_open(HolmArena *arena, HolmOp *wrapper);

// Replaces an open wrapper with one that returns `values`, and that takes over
// the uses outside it of those that it defines.
HolmOp *wrapper_close(HolmArena *arena, HolmOp *wrapper, HolmValueList values);

// What the users beyond a parallel_execute know `value` as, if it only goes
// there. Otherwise `value`.
HolmValue *beyond_parallel(HolmValue *value);

// Adds an input with a value for each replica, and returns its argument.
HolmValue *replicate_add_input(HolmArena *arena, HolmOp *replicate,
                               HolmValueList values);

// Replaces a replicate op with one whose replicas also return `values`, and
// puts in their place what the first replica gives for them.
HolmOp *replicate_add_results(HolmArena *arena, HolmOp *replicate,
                              HolmValueList values);

// Whether `value` is an argument of the body of `replicate`.
static inline bool is_replicate_arg(const HolmValue *value,
                                    const HolmOp *replicate) {
  return !holm_value_op(value) &&
         holm_value_block(value) == holm_op_body(replicate, 0);
}

// Returns a flag for each such argument: whether it is a mirrored variable.
bool *mirrored_args(HolmArena *arena, const HolmOp *replicate);

// The device of each replica that `alias` stands for. Empty if it is no alias.
HolmAttrList aliased_devices(const HolmOp *replicate, HolmStr alias);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_WRAPPERS_H_
