// Clusters that depend on themselves by way of other ops.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_CYCLES_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_CYCLES_H_

#include "plugins/lib/clustering.h"

// Breaks each cycle, with a warning, where an op waits for an effect of a
// cluster that depends on it. Returns false after an error if a cycle is left,
// or if there is any and `is_strict`.
bool cycles_resolve(Clustering *clustering, bool is_strict);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_CYCLES_H_
