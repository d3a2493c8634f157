// What an op does by itself, apart from its regions and callees.

#ifndef HOLM_PLUGINS_ANALYSES_EFFECTS_DEFINITION_H_
#define HOLM_PLUGINS_ANALYSES_EFFECTS_DEFINITION_H_

#include "plugins/analyses/effects/cells.h"

// The footprint of an op about which nothing is known.
#define ANYTHING ((HolmFootprint){.writes = UINT64_MAX})

// Adds `more` to `to`, and returns whether that changed it.
bool footprint_add(HolmFootprint *to, HolmFootprint more);

// What follows from the definition of `op`, its operands and its attributes.
HolmFootprint own_footprint(Cells *cells, const HolmOp *op);

// What is to be expected when `op` calls a function whose body is not there.
HolmFootprint unseen_callee_footprint(Cells *cells, const HolmOp *op);

#endif  // HOLM_PLUGINS_ANALYSES_EFFECTS_DEFINITION_H_
