// The verifiers of the tf dialect's conditionals, loops and calls.

#ifndef HOLM_PLUGINS_DIALECTS_TF_CONTROL_FLOW_H_
#define HOLM_PLUGINS_DIALECTS_TF_CONTROL_FLOW_H_

#include "holm/dialects/tf.h"

bool tf_verify_if_region(const HolmOp *op);
bool tf_verify_case_region(const HolmOp *op);
bool tf_verify_while_region(const HolmOp *op);

bool tf_verify_if(const HolmOp *op, HolmSymbols *symbols);
bool tf_verify_case(const HolmOp *op, HolmSymbols *symbols);
bool tf_verify_while(const HolmOp *op, HolmSymbols *symbols);

// For the ops that pass their first group of operands to the function `f`.
bool tf_verify_call(const HolmOp *op, HolmSymbols *symbols);

// For the ops that only name the function `f`, or those in `function_list`.
bool tf_verify_named_functions(const HolmOp *op, HolmSymbols *symbols);

#endif  // HOLM_PLUGINS_DIALECTS_TF_CONTROL_FLOW_H_
