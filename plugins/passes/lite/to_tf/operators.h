// What each operator of TensorFlow Lite is in TensorFlow's ops.

#ifndef HOLM_PLUGINS_PASSES_LITE_TO_TF_OPERATORS_H_
#define HOLM_PLUGINS_PASSES_LITE_TO_TF_OPERATORS_H_

#include "holm/sdk/builder.h"

// Builds ops that compute the results of the builder's anchor, and gives those.
// Returns false if there are no such ops.
bool build_operator(HolmBuilder *builder, HolmValueList *results);

// Builds the handle of a variable. `held` is NULL if its type is not known.
HolmValue *build_variable(HolmBuilder *builder, const HolmAttr *container,
                          const HolmAttr *name, const HolmType *held);

#endif  // HOLM_PLUGINS_PASSES_LITE_TO_TF_OPERATORS_H_
