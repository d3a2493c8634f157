// The parallel branches that `_parallel_execution_ids` puts an op in.

#ifndef HOLM_PLUGINS_LIB_BRANCHES_H_
#define HOLM_PLUGINS_LIB_BRANCHES_H_

#include "holm/dialects/tf_device.h"

typedef struct Branch {
  HolmStr group;
  HolmStr number;
} Branch;

// Sorted by group, with each group once.
typedef HOLM_LIST(Branch) Branches;

// The text of the attribute, which is empty if `op` has none.
static inline HolmStr branches_text(const HolmOp *op) {
  return holm_attr_as_str(holm_op_attr(op, HOLM_TF_DEVICE_PARALLEL_IDS_ATTR));
}

// Reads such a text into `branches`, whose room it reuses. Returns false if it
// is malformed.
bool branches_parse(HolmArena *arena, HolmStr text, Branches *branches);

// The groups that two ops are both in.
typedef struct Overlap {
  size_t num_groups;
  bool is_parallel;  // In one of them, their branches differ.
} Overlap;

Overlap branches_overlap(Branches a, Branches b);

#endif  // HOLM_PLUGINS_LIB_BRANCHES_H_
