// Which of TensorFlow's ops XLA can compile.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_HOST_MARK_OPS_COMPILABLE_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_HOST_MARK_OPS_COMPILABLE_H_

#include "holm/plugin.h"

// `type` is an op's name without its dialect.
bool is_compilable(const char *type);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_HOST_MARK_OPS_COMPILABLE_H_
