// A SavedModel has the values of its variables in a checkpoint beside its
// graph. A GraphDef has no place for those.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_WEIGHTS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_WEIGHTS_H_

#include "holm/plugin.h"

// Returns false after an error if `module` was read from a SavedModel, and
// needs its checkpoint.
bool weights_check(const HolmOp *module);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_WEIGHTS_H_
