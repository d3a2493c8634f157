// The shardings that the ops of programs ask for, spread to nearby values.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_SHARDING_IDENTIFICATION_HINTS_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_SHARDING_IDENTIFICATION_HINTS_H_

#include "plugins/passes/bridge/lib/spread.h"

typedef struct Hints {
  Spread from_users;      // For the arguments of a program.
  Spread from_producers;  // For what it returns.
} Hints;

Hints hints_find(HolmArena *arena, HolmSymbols *symbols, HolmOp *module);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_SHARDING_IDENTIFICATION_HINTS_H_
