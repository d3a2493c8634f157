// Groups of a graph's nodes, each of which would become one island.

#ifndef HOLM_SDK_NODE_GROUPS_H_
#define HOLM_SDK_NODE_GROUPS_H_

#include "holm/sdk/dataflow.h"

HOLM_BEGIN_DECLS

// A node's place among the groups. A group is named by its anchor: the member
// whose position it has.
typedef struct HolmNodeGroup {
  HolmNodeId anchor;
  HolmNodeId next;   // In the order in which the members will run.
  HolmNodeId first;  // These two are kept only for an anchor.
  HolmNodeId last;
} HolmNodeGroup;

// Two nodes may share a group if they are of the same class, unless that is
// HOLM_CLASS_ALONE.
typedef uint64_t HolmMergeClass;

// The class of a node that joins no other.
enum { HOLM_CLASS_ALONE = 0 };

// Visits the members of a group.
#define HOLM_FOR_MEMBERS(member, groups, anchor)             \
  for (HolmNodeId member = (groups)[anchor].first; (member); \
       (member) = (groups)[member].next)

// Returns, by node, groups of one.
static inline HolmNodeGroup *holm_node_groups_apart(const HolmDataflow *graph) {
  HolmNodeGroup *groups = HOLM_NEW_BY_NODE(graph, HolmNodeGroup);
  for (HolmNodeId node = 1; node <= graph->fetch; node++)
    groups[node].anchor = groups[node].first = groups[node].last = node;
  return groups;
}

HOLM_END_DECLS

#endif  // HOLM_SDK_NODE_GROUPS_H_
