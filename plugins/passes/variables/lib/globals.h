// The global tensors and the assets of a module in the tf_saved_model dialect,
// and the arguments that are bound to them.

#ifndef HOLM_PLUGINS_PASSES_VARIABLES_LIB_GLOBALS_H_
#define HOLM_PLUGINS_PASSES_VARIABLES_LIB_GLOBALS_H_

#include "holm/interfaces/control_flow.h"

#define GLOBAL_TENSOR "tf_saved_model.global_tensor"
#define IS_MUTABLE "is_mutable"

typedef struct Binding {
  HolmOp *func;
  HolmValue *argument;
  HolmOp *bound;
} Binding;

typedef HOLM_LIST(Binding) Bindings;

// Those of `module`, in the order of its text. It has none unless it has the
// dialect's semantics.
Bindings globals_find_bindings(HolmArena *arena, const HolmOp *module);

// Whether a module has those semantics.
bool globals_have_meaning(const HolmOp *module);

// The edges of control flow in `module` along which a handle goes.
HolmFlowEdgeList globals_find_edges(HolmArena *arena, HolmOp *module);

// A map from each function that an op runs to one such op.
HolmMap *globals_find_called(HolmArena *arena, HolmOp *module);

// Erases those of the bound arguments that nothing uses.
void globals_unbind_unused(HolmArena *arena, HolmOp *module, Bindings bindings);

#endif  // HOLM_PLUGINS_PASSES_VARIABLES_LIB_GLOBALS_H_
