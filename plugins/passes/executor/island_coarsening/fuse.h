// Makes one island of each group.

#ifndef HOLM_ISLAND_COARSENING_FUSE_H_
#define HOLM_ISLAND_COARSENING_FUSE_H_

#include "plugins/passes/executor/island_coarsening/groups.h"

// Which of the fetch's operands pass through its group's island.
typedef enum Collection {
  COLLECT_ALL,
  COLLECT_MEMBERS,  // Only the results of the group's members.
} Collection;

// Rewrites the graph, after which `graph` no longer describes it.
void fuse_groups(HolmDataflow *graph, const HolmNodeGroup *groups,
                 Collection collection);

#endif  // HOLM_ISLAND_COARSENING_FUSE_H_
