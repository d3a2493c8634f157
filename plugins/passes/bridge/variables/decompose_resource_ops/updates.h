// What the ops that change variables compute.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_VARIABLES_DECOMPOSE_RESOURCE_OPS_UPDATES_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_VARIABLES_DECOMPOSE_RESOURCE_OPS_UPDATES_H_

#include "holm/plugin.h"

typedef struct Update {
  const char *op;
  const char *operands;  // The variables come first.
  const char *formula;
  // If the op has this attribute, and it is not what it is by default, the
  // other formula holds.
  const char *option;
  bool by_default;
  const char *other_formula;
} Update;

// The row of `op`, or NULL.
const Update *update_of(const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_VARIABLES_DECOMPOSE_RESOURCE_OPS_UPDATES_H_
