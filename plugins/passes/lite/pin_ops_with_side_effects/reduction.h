// Transitive reduction, in linear time.

#ifndef HOLM_PIN_OPS_WITH_SIDE_EFFECTS_REDUCTION_H_
#define HOLM_PIN_OPS_WITH_SIDE_EFFECTS_REDUCTION_H_

#include "plugins/passes/lite/lib/precedence.h"

// Returns a flag for each edge: whether it is an effect edge that no longer
// path implies. This is exact if effect edges leave at most 4096 ops. Beyond
// that, an edge that spans many others may be flagged without need.
const bool *find_needed_effects(const Precedence *precedence);

#endif  // HOLM_PIN_OPS_WITH_SIDE_EFFECTS_REDUCTION_H_
