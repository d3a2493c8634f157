// Checks the types of the tf ops in a module.

#ifndef HOLM_PLUGINS_DIALECTS_TF_TYPES_H_
#define HOLM_PLUGINS_DIALECTS_TF_TYPES_H_

#include "holm/plugin.h"

// The dialect's `check_types`.
bool tf_check_types(const HolmOp *module, HolmTypeCheck purpose);

#endif  // HOLM_PLUGINS_DIALECTS_TF_TYPES_H_
