// Counting ops by name.

#ifndef HOLM_PLUGINS_LIB_IR_OP_CENSUS_H_
#define HOLM_PLUGINS_LIB_IR_OP_CENSUS_H_

#include "holm/plugin.h"

typedef struct OpCount {
  HolmStr name;  // Lives as long as the context.
  size_t count;
} OpCount;

typedef struct OpCensus {
  size_t num_ops;
  HOLM_LIST(OpCount) kinds;  // The most frequent first, and then by name.
} OpCensus;

// Counts the ops in `root`, at any depth, but not `root` itself.
OpCensus op_census_take(HolmArena *arena, HolmOp *root);

#endif  // HOLM_PLUGINS_LIB_IR_OP_CENSUS_H_
