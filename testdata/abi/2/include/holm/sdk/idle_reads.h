// Finds the reads whose values go nowhere. Nobody can tell when such a read
// ran, so it need not keep its order with any write.

#ifndef HOLM_SDK_IDLE_READS_H_
#define HOLM_SDK_IDLE_READS_H_

#include "holm/analyses/effects.h"

HOLM_BEGIN_DECLS

// What has been found so far.
typedef struct HolmIdleReads {
  const HolmEffects *effects;
  HolmTable *is_idle;  // Of bool, by op.
  HolmTable *is_lost;  // Of bool, by value.
} HolmIdleReads;

// Returns one that has looked at no block yet.
HolmIdleReads holm_idle_reads_create(HolmArena *arena,
                                     const HolmEffects *effects);

// Looks at the ops of a block, in linear time. A value that is used in another
// block, or by an op with regions, is taken to go somewhere.
void holm_idle_reads_find(HolmIdleReads *reads, const HolmBlock *block);

// Whether `op` is in such a block, at most reads, and gives nothing that goes
// anywhere.
static inline bool holm_idle_reads_contain(const HolmIdleReads *reads,
                                           const HolmOp *op) {
  return *(bool *)holm_table_op(reads->is_idle, op);
}

HOLM_END_DECLS

#endif  // HOLM_SDK_IDLE_READS_H_
