// Lifts variables out of a cluster, tf.IfRegion, tf.CaseRegion or
// tf.WhileRegion:
//
//                                   x = read v
//   if p { assign v, a }     =>     y = if p { yield a }
//   else {}                             else { yield x }
//                                   assign v, y
//
// A loop carries the value of each variable that it assigns.

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_REGIONS_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_REGIONS_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// Returns `op`, or the op that has replaced it.
HolmOp *lift_from_regions(Program *program, HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_REGIONS_H_
