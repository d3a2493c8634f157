#include "plugins/formats/tflite/custom_ops.h"

bool custom_op_describe(const Scope *scope, const HolmOp *op,
                        CustomOpRules rules, Operator *result) {
  (void)scope, (void)rules, (void)result;
  return holm_op_error(op, "is no operator of TFLite");
}
