// Clusters that depend on themselves by way of other ops.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_CYCLES_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_CYCLES_H_

#include "holm/sdk/clustering.h"

bool cycles_exist(const HolmClustering *clustering);

// Returns false after an error if there is a cycle. Unless `is_strict`, one
// that rests only on what an op without a definition might do is broken
// instead, with a warning.
bool cycles_resolve(HolmClustering *clustering, bool is_strict);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_CYCLES_H_
