// Growing clusters op by op, so that none comes to depend on itself.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_DEVICE_CLUSTER_FORMATION_JOINING_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_DEVICE_CLUSTER_FORMATION_JOINING_H_

#include "holm/sdk/clustering.h"

typedef struct Joining Joining;

Joining *joining_create(HolmClustering *clustering);

// Adds `member` to the cluster of `leader`, and returns true, if that is known
// to make no cycle. Members must be offered in block order.
bool joining_try(Joining *joining, uint32_t leader, uint32_t member);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_DEVICE_CLUSTER_FORMATION_JOINING_H_
