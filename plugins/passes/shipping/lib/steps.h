// Running other passes from within one.

#ifndef HOLM_PLUGINS_PASSES_SHIPPING_LIB_STEPS_H_
#define HOLM_PLUGINS_PASSES_SHIPPING_LIB_STEPS_H_

#include "holm/plugin.h"

// Runs `passes` on `module`. Returns false after a diagnostic.
bool steps_run(HolmOp *module, const char *passes);

#endif  // HOLM_PLUGINS_PASSES_SHIPPING_LIB_STEPS_H_
