// Spreading labels from some values to others, along given edges. Each value
// gets the nearest label.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_SPREAD_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_SPREAD_H_

#include "holm/plugin.h"

typedef struct Spread {
  HolmArena *arena;
  HolmTable *nodes;
  HolmValueList queue;
} Spread;

Spread spread_create(HolmArena *arena);

// Gives `value` a label, unless it has one or `label` is NULL.
void spread_seed(Spread *spread, HolmValue *value, const HolmAttr *label);

void spread_add_edge(Spread *spread, const HolmValue *from, HolmValue *to);

void spread_run(Spread *spread);

// NULL if no label has reached it.
const HolmAttr *spread_label(const Spread *spread, const HolmValue *value);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_SPREAD_H_
