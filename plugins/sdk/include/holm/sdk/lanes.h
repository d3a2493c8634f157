// Lanes: the ways along which a structured op carries a value unchanged.
//
//   tf.WhileRegion       operand, both region arguments, both yields, result
//   tf.IfRegion, tf.CaseRegion, tf_device.launch, tf_device.cluster
//                        what each region yields, result
//   tf.IdentityN         operand, result
//
// A lane is known by its result, and can be removed without touching the
// others.

#ifndef HOLM_SDK_LANES_H_
#define HOLM_SDK_LANES_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// The attributes of a loop that list the positions of the handles that it only
// reads, and count the values that it had before a gradient added its own.
#define HOLM_LANES_READ_ONLY_ATTR "_read_only_resource_inputs"
#define HOLM_LANES_NUM_ORIGINAL_ATTR "_num_original_outputs"

// Whether each result of `op` is the end of a lane.
bool holm_has_lanes(const HolmOp *op);

// How many of the first lanes of a loop its gradient reads. One that
// TensorFlow's Python made starts with a counter and its limit.
size_t holm_lanes_read_by_gradient(const HolmOp *loop);

// The lane that a value comes out of, or NULL.
HolmValue *holm_lane_of_value(HolmValue *value);

// The lane that an operand goes into, or NULL.
HolmValue *holm_lane_of_operand(const HolmOp *op, size_t index);

// Appends the values that go into a lane, other than those that came out of it.
void holm_lane_collect_inputs(HolmArena *arena, const HolmValue *lane,
                              HolmValueList *inputs);

// Appends the values that come out of a lane.
void holm_lane_collect_outputs(HolmArena *arena, HolmValue *lane,
                               HolmValueList *outputs);

// Whether one region of `op` yields a result of `outer`, which is `op` or holds
// it. That can only be where uses may come before definitions.
bool holm_yields_result_of(const HolmOp *op, size_t region,
                           const HolmOp *outer);

// For a lane that only regions feed: the value from outside them that they all
// yield, if there is one and it has the lane's type. Otherwise NULL.
HolmValue *holm_lane_outer_value(const HolmValue *lane);

// Replaces each lane of `op` that has such a value by it. If `accepts` is not
// NULL, only those for which it holds. An addressed node keeps all its lanes.
void holm_lanes_bypass_outer(HolmArena *arena, HolmOp *op,
                             bool (*accepts)(const HolmValue *lane));

// Removing the lanes whose flags in `erase` are set takes two steps, so that
// lanes which feed each other can go together. The first removes what goes into
// them.
void holm_lanes_erase_inputs(HolmArena *arena, HolmOp *op, const bool *erase);

// The second removes what comes out, which must be unused by then, and brings
// the attributes that are about single lanes up to date. It also serves for the
// results of a tf.While, a tf.If, a tf.Case or a call.
void holm_lanes_erase_outputs(HolmArena *arena, HolmOp *op, const bool *erase);

// If the attribute `name` is a list with an entry for each of `count` lanes,
// removes the entries whose flags in `erase` are set.
void holm_lanes_filter_list(HolmArena *arena, HolmOp *op, const char *name,
                            const bool *erase, size_t count);

// If it is a list of positions among `count` lanes, makes it name the same
// lanes once those are gone.
void holm_lanes_renumber(HolmArena *arena, HolmOp *op, const char *name,
                         const bool *erase, size_t count);

HOLM_END_DECLS

#endif  // HOLM_SDK_LANES_H_
