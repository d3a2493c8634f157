// The ops that mark where values enter and leave a replicated cluster.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_BOUNDARY_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_BOUNDARY_H_

#include "holm/plugin.h"

#define REPLICATED_INPUT "tf.TPUReplicatedInput"
#define REPLICATED_OUTPUT "tf.TPUReplicatedOutput"
#define PARTITIONED_INPUT "tf.TPUPartitionedInputV2"
#define PARTITIONED_OUTPUT "tf.TPUPartitionedOutputV2"

// Makes an operand `value`, which may be more or less refined than the old one.
// An op that may insist on the old type gets a cast.
void boundary_set_operand(HolmOp *user, size_t index, HolmValue *value);

// Does that for each use of `old`.
void boundary_replace_uses(HolmValue *old, HolmValue *value);

// Erases an op with one operand and one result, whose users take the operand.
void boundary_bypass(HolmOp *op);

// Erases the replicated inputs and outputs of a function. Returns false after
// an error if one is still needed.
bool boundary_erase_all(HolmArena *arena, HolmOp *func);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_BOUNDARY_H_
