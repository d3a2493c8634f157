// Which effects of a block must stay in order while launches are formed.
//
// The analysis takes an op with unknown effects to write every resource. Unless
// `is_strict`, one that is handed no resource and calls nothing is taken to
// touch only the state that no handle names, so that it can pass an access to
// a variable.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_DEVICE_CLUSTER_FORMATION_CONFLICTS_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_DEVICE_CLUSTER_FORMATION_CONFLICTS_H_

#include "holm/analyses/calls.h"
#include "plugins/lib/clustering.h"
#include "plugins/lib/idle_reads.h"

// Zero all but the first four for each block.
typedef struct Conflicts {
  const ClusteringScope *scope;
  const HolmCalls *calls;
  const IdleReads *idle_reads;
  bool is_strict;
  HolmSequence *sequence;  // Of all but those opaque ops.
  HolmOp *last_opaque;
  HolmOpList since_opaque;  // The later ops that touch such state.
  HolmOpList answer;
} Conflicts;

// A ClusteringWaits, whose state is a Conflicts.
HolmOpList conflicts_append(void *state, HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_DEVICE_CLUSTER_FORMATION_CONFLICTS_H_
