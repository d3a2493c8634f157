// The parallel branches that `_parallel_execution_ids` puts an op in.

#ifndef HOLM_SDK_PARALLEL_IDS_H_
#define HOLM_SDK_PARALLEL_IDS_H_

#include "holm/dialects/tf_device.h"

HOLM_BEGIN_DECLS

// One branch of one group.
typedef struct HolmParallelId {
  HolmStr group;
  HolmStr number;
} HolmParallelId;

// Sorted by group, with each group once.
typedef HOLM_LIST(HolmParallelId) HolmParallelIds;

// The text of the attribute, which is empty if `op` has none.
static inline HolmStr holm_parallel_ids_text(const HolmOp *op) {
  return holm_attr_as_str(holm_op_attr(op, HOLM_TF_DEVICE_PARALLEL_IDS_ATTR));
}

// Reads such a text into `branches`, whose room it reuses. Returns false if it
// is malformed.
bool holm_parallel_ids_parse(HolmArena *arena, HolmStr text,
                             HolmParallelIds *branches);

// The groups that two ops are both in.
typedef struct HolmParallelOverlap {
  size_t num_groups;
  bool is_parallel;  // In one of them, their branches differ.
} HolmParallelOverlap;

// Compares the branches of two ops.
HolmParallelOverlap holm_parallel_ids_overlap(HolmParallelIds a,
                                              HolmParallelIds b);

HOLM_END_DECLS

#endif  // HOLM_SDK_PARALLEL_IDS_H_
