// Running a cluster once for each replica.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_REPLICATION_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_REPLICATION_H_

#include "plugins/passes/clustering/tpu_cluster_formation/inputs.h"

// Puts the cluster in a tf_device.replicate, unless there is only one replica.
// Returns false after an error.
bool replicate_cluster(const Replication *replication);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_REPLICATION_H_
