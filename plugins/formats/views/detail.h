// Choosing how much of a large module to draw.

#ifndef HOLM_PLUGINS_FORMATS_VIEWS_DETAIL_H_
#define HOLM_PLUGINS_FORMATS_VIEWS_DETAIL_H_

#include "holm/plugin.h"

// Returns a table with a bool for each op: whether to draw what is in it. Outer
// ops are opened first, each if its contents fit what is left of `budget`,
// which counts shapes and edges.
HolmTable *detail_choose_open_ops(HolmArena *arena, HolmOp *module,
                                  size_t budget);

#endif  // HOLM_PLUGINS_FORMATS_VIEWS_DETAIL_H_
