// Lifts variables out of a tf.If, tf.Case, tf.While or partitioned call, whose
// callees then take and return values:
//
//   call @f(v)                        x = read v
//                                     y = call @g(x)
//                              =>     assign v, y
//   func @f(v) {                      func @g(x) {
//     assign v, exp(read v)             return exp(x)
//   }                                 }

#ifndef HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_FUNCTIONAL_H_
#define HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_FUNCTIONAL_H_

#include "plugins/passes/resources/resource_op_lifting/program.h"

// May replace `op`. Returns false after a diagnostic.
bool lift_from_callees(Program *program, HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_RESOURCES_RESOURCE_OP_LIFTING_FUNCTIONAL_H_
