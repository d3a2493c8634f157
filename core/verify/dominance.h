// Which blocks of a region every path to another block goes through.

#ifndef HOLM_CORE_VERIFY_DOMINANCE_H_
#define HOLM_CORE_VERIFY_DOMINANCE_H_

#include "holm/ir.h"

HOLM_BEGIN_DECLS

typedef struct HolmDominance HolmDominance;

// Takes O(edges log blocks) time. The region must have a block.
HolmDominance *holm_dominance_compute(HolmArena *arena,
                                      const HolmRegion *region);

// Whether every path from the entry to `b` goes through `a`. That is so for any
// `a` if there is no such path.
bool holm_dominates(const HolmDominance *dominance, const HolmBlock *a,
                    const HolmBlock *b);

HOLM_END_DECLS

#endif  // HOLM_CORE_VERIFY_DOMINANCE_H_
