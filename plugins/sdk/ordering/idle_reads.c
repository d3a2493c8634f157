#include "holm/sdk/idle_reads.h"

#include "holm/dialects/tf.h"

HolmIdleReads holm_idle_reads_create(HolmArena *arena,
                                     const HolmEffects *effects) {
  return (HolmIdleReads){effects, holm_table_create(arena, sizeof(bool)),
                         holm_table_create(arena, sizeof(bool))};
}

static bool *lost_flag(const HolmIdleReads *reads, const HolmValue *value) {
  return holm_table_value(reads->is_lost, value);
}

static bool leads_nowhere(const HolmIdleReads *reads, const HolmUse *use,
                          const HolmBlock *block) {
  const HolmOp *user = holm_use_op(use);
  if (holm_op_block(user) != block || holm_op_num_regions(user)) return false;
  if (holm_tf_is_identity(user))
    return *lost_flag(reads, holm_op_result(user, holm_use_index(use)));
  return holm_idle_reads_contain(reads, user);
}

static bool is_lost(const HolmIdleReads *reads, const HolmValue *value,
                    const HolmBlock *block) {
  HOLM_FOR_USES (use, value) {
    if (!leads_nowhere(reads, use, block)) return false;
  }
  return true;
}

void holm_idle_reads_find(HolmIdleReads *reads, const HolmBlock *block) {
  // Users come first. One that has not been seen yet counts as leading on.
  for (const HolmOp *op = holm_block_last(block); op; op = holm_op_prev(op)) {
    bool is_idle = holm_op_next(op) != NULL;
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      const HolmValue *result = holm_op_result(op, i);
      if (is_lost(reads, result, block)) {
        *lost_flag(reads, result) = true;
      } else {
        is_idle = false;
      }
    }
    if (is_idle && holm_effects_is_removable(reads->effects, op))
      *(bool *)holm_table_op(reads->is_idle, op) = true;
  }
}
