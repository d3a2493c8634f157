// Finds the reads whose values go nowhere. Nobody can tell when such a read
// ran, so it need not keep its order with any write.

#ifndef HOLM_PLUGINS_LIB_IDLE_READS_H_
#define HOLM_PLUGINS_LIB_IDLE_READS_H_

#include "holm/analyses/effects.h"

typedef struct IdleReads {
  const HolmEffects *effects;
  HolmTable *is_idle;  // Of bool, by op.
  HolmTable *is_lost;  // Of bool, by value.
} IdleReads;

IdleReads idle_reads_create(HolmArena *arena, const HolmEffects *effects);

// Looks at the ops of a block, in linear time. A value that is used in another
// block, or by an op with regions, is taken to go somewhere.
void idle_reads_find(IdleReads *reads, const HolmBlock *block);

// Whether `op` is in such a block, at most reads, and gives nothing that goes
// anywhere.
static inline bool idle_reads_contain(const IdleReads *reads,
                                      const HolmOp *op) {
  return *(bool *)holm_table_op(reads->is_idle, op);
}

#endif  // HOLM_PLUGINS_LIB_IDLE_READS_H_
