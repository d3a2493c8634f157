// The state that no handle names: random generators, channels, devices.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_STATES_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_STATES_H_

#include "plugins/analyses/effects/summary.h"

// The kind of state that a recurrent op of TensorFlow Lite updates in place.
#define VARIABLE_TENSOR "VariableTensor"

typedef struct States {
  Draft *draft;
  HolmMap *resources;  // By kind and instance.
  // NULL unless the ops run in TensorFlow Lite. See lite.h.
  HolmTable *variable_tensors;
  bool has_variable_tensors;
} States;

States states_create(Draft *draft);

// The state of the kind `kind` that `op` acts on.
const HolmResource *states_find(States *states, const HolmOp *op, HolmStr kind);

// Whether TensorFlow orders ops by their effects on such state.
bool is_ordered_by_convention(const HolmOp *op, HolmStr kind);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_STATES_H_
