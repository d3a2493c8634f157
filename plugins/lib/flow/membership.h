// Groups of a graph's nodes, each of which would become one island.

#ifndef HOLM_PLUGINS_LIB_FLOW_MEMBERSHIP_H_
#define HOLM_PLUGINS_LIB_FLOW_MEMBERSHIP_H_

#include "plugins/lib/flow/graph.h"

// A node's place among the groups. A group is named by its anchor: the member
// whose position it has.
typedef struct Membership {
  NodeId anchor;
  NodeId next;   // In the order in which the members will run.
  NodeId first;  // These two are kept only for an anchor.
  NodeId last;
} Membership;

// Two nodes may share a group if they are of the same class, unless that is
// CLASS_ALONE.
typedef uint64_t MergeClass;

enum { CLASS_ALONE = 0 };

// Visits the members of a group.
#define FOR_MEMBERS(member, groups, anchor)              \
  for (NodeId member = (groups)[anchor].first; (member); \
       (member) = (groups)[member].next)

// Returns, by node, groups of one.
static inline Membership *groups_apart(const Graph *graph) {
  Membership *groups = NEW_BY_NODE(graph, Membership);
  for (NodeId node = 1; node <= graph->fetch; node++)
    groups[node] = (Membership){.anchor = node, .first = node, .last = node};
  return groups;
}

#endif  // HOLM_PLUGINS_LIB_FLOW_MEMBERSHIP_H_
