// Decides which islands become one.
//
// Each node starts as a group of its own. A group can sink to its earliest
// consumer, or rise to its latest producer, and join the group there. Neither
// move passes anything that it depends on or that depends on it, so the graph
// stays in order and no cycle can form.

#ifndef HOLM_ISLAND_COARSENING_GROUPS_H_
#define HOLM_ISLAND_COARSENING_GROUPS_H_

#include "holm/analyses/effects.h"
#include "holm/sdk/node_groups.h"

// Returns, by node, the groups that moves lead to. `classes` is by node too.
HolmNodeGroup *groups_merged(const HolmDataflow *graph,
                             const HolmMergeClass *classes);

// Also joins groups of one class that no edge connects, where a group can rise
// that far. Groups that only the fetch uses join each other, and so do groups
// without effects. So no effect comes to depend on whether an unrelated node is
// fetched.
void groups_pool(const HolmDataflow *graph, const HolmMergeClass *classes,
                 const HolmEffects *effects, HolmNodeGroup *groups);

// For a fetch that takes other results directly, which then hold back none of
// the islands in its group: moves those to their latest producer, if that is of
// their class.
void groups_leave_fetch(const HolmDataflow *graph,
                        const HolmMergeClass *classes, HolmNodeGroup *groups);

#endif  // HOLM_ISLAND_COARSENING_GROUPS_H_
