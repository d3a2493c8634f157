// The values that differ between the replicas of a cluster.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_INPUTS_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_INPUTS_H_

#include "holm/plugin.h"

// A cluster, and how it is spread over devices.
typedef struct Replication {
  HolmArena *arena;
  HolmTable *captures;  // From inputs_create_table. Clusters may share it.
  HolmOp *cluster;
  size_t num_replicas;
  int64_t num_cores;
} Replication;

typedef struct Inputs {
  // The tf.TPUReplicatedInput ops that the cluster reads, by first use, but
  // with the packed ones last.
  HolmOpList replicated;
  size_t num_packed;
  // The tf.TPUPartitionedInputV2 ops through which it reads some of them.
  HolmOpList partitioned;
} Inputs;

HolmTable *inputs_create_table(HolmArena *arena);

// Returns false after an error.
bool inputs_find(const Replication *replication, Inputs *inputs);

// Gives the empty `body` an argument for each replicated input and a copy of
// each partitioned one, and makes the cluster read those.
void inputs_bind(const Replication *replication, const Inputs *inputs,
                 HolmBlock *body);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_INPUTS_H_
