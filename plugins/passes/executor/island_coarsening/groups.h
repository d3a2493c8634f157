// Decides which islands become one.
//
// Each node starts as a group of its own. A group can sink to its earliest
// consumer, or rise to its latest producer, and join the group there. Neither
// move passes anything that it depends on or that depends on it, so the graph
// stays in order and no cycle can form.

#ifndef HOLM_ISLAND_COARSENING_GROUPS_H_
#define HOLM_ISLAND_COARSENING_GROUPS_H_

#include "holm/analyses/effects.h"
#include "plugins/passes/executor/island_coarsening/graph.h"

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
Membership *groups_apart(const Graph *graph);

// Returns, by node, the groups that moves lead to. `classes` is by node too.
Membership *groups_merged(const Graph *graph, const MergeClass *classes);

// Also joins groups of one class that no edge connects, where a group can rise
// that far. Only groups without effects take part, so no effect comes to depend
// on whether an unrelated node is fetched.
void groups_pool(const Graph *graph, const MergeClass *classes,
                 const HolmEffects *effects, Membership *groups);

#endif  // HOLM_ISLAND_COARSENING_GROUPS_H_
