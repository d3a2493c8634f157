// Building the ops for an update that is written as a formula.
//
//   a = accum + grad * grad; var <- var - lr * grad / Sqrt(a)
//
// A name is an operand, or was set with `=`. One for a handle reads the
// variable each time, and `<-` assigns it. A capital starts the name of an op.
// The ops are made from left to right.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_VARIABLES_DECOMPOSE_RESOURCE_OPS_FORMULA_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_VARIABLES_DECOMPOSE_RESOURCE_OPS_FORMULA_H_

#include "holm/sdk/builder.h"

// `operands` has a word for each operand of the builder's anchor. Numbers, and
// variables of unknown type, have elements of the type `element`.
void formula_build(HolmBuilder *builder, const char *operands,
                   const char *formula, const HolmType *element);

// These make the read and the assignment of one variable.
HolmValue *variable_read(HolmBuilder *builder, HolmValue *handle,
                         const HolmType *element);
void variable_assign(HolmBuilder *builder, HolmValue *handle, HolmValue *value);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_VARIABLES_DECOMPOSE_RESOURCE_OPS_FORMULA_H_
