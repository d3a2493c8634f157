// Custom operators for the ops that are no builtin ones: an op of TensorFlow
// for the Flex delegate or for a kernel of the user's, and tfl.NumericVerify.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_CUSTOM_OPS_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_CUSTOM_OPS_H_

#include "plugins/formats/tflite/operators.h"

typedef struct CustomOpRules {
  bool allows_flex_ops;
  bool allows_custom_ops;
  bool has_flags;  // Whether the user chose those.
} CustomOpRules;

// As operator_of_op, for an op that it does not take.
bool custom_op_describe(const Scope *scope, const HolmOp *op,
                        CustomOpRules rules, Operator *result);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_CUSTOM_OPS_H_
