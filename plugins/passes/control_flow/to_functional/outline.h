// Turning the regions of an op into functions.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_TO_FUNCTIONAL_OUTLINE_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_TO_FUNCTIONAL_OUTLINE_H_

#include "holm/plugin.h"

typedef struct Outliner Outliner;

// Returns an outliner that puts its functions at the start of `module`.
Outliner *outliner_create(HolmArena *arena, HolmOp *module);

// Returns the ops in `func` that have regions, each after those in it. Those
// in a nested module are left out, as they could not name the new functions.
HolmOpList outliner_survey(Outliner *outliner, HolmOp *func);

// Makes the regions of a surveyed op self-contained. Each gets copies of the
// outer constants that it uses. The other outer values that any of them uses
// are returned, in order of first use, and become further arguments of all.
HolmValueList outliner_isolate(Outliner *outliner, HolmOp *op);

// Moves a self-contained region into a new private function, which returns what
// the region yielded. Returns a reference to it. Its name is `stem` and
// `suffix`, and a number if that is taken.
const HolmAttr *outliner_outline(Outliner *outliner, HolmRegion *region,
                                 HolmStr stem, const char *suffix);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_TO_FUNCTIONAL_OUTLINE_H_
