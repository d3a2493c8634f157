// An op may join a cluster unless it depends on another that depends on that
// cluster. A search back from the op finds out.
//
// Levels keep the searches short. No cluster is on a lower level than one that
// it depends on, so a search stops at all that is below its goal. If it finds
// no cycle, it puts all that it saw below the goal, where the next search for
// that goal does not look again.
//
// That still allows a visit to each op for each device, so the searches share
// an allowance that grows with the block. Without any left, an op that needs a
// search does not join.

#include "plugins/passes/clustering/device_cluster_formation/joining.h"

enum { STEPS_PER_OP_OR_EDGE = 128 };

typedef struct Mark {
  int64_t level;
  uint32_t seen_for;  // The op whose search came here last.
} Mark;

struct Joining {
  HolmClustering *clustering;
  Mark *marks;       // By leader.
  HolmIndices seen;  // The leaders that the current search has reached.
  uint64_t steps;
};

typedef struct Search {
  uint32_t start;
  uint32_t goal;
  uint64_t max_steps;
} Search;

Joining *joining_create(HolmClustering *clustering) {
  Joining *joining = HOLM_NEW(clustering->arena, Joining, 1);
  joining->clustering = clustering;
  joining->marks = HOLM_NEW(clustering->arena, Mark, clustering->size);
  for (uint32_t at = 0; at < clustering->size; at++)
    joining->marks[at].level = at;
  return joining;
}

// Notes what one op depends on. Returns whether the goal is among that.
static bool follow_edges(Joining *joining, Search search, uint32_t at) {
  const HolmClustering *clustering = joining->clustering;
  const HolmClusteringNode *node = &clustering->nodes[at];
  bool meets_goal = false;
  for (uint32_t edge = node->edges_start; edge < node->edges_end; edge++) {
    uint32_t leader = clustering->nodes[clustering->edges.data[edge]].leader;
    Mark *mark = &joining->marks[leader];
    if (leader == search.goal) {
      meets_goal = true;
    } else if (mark->seen_for != search.start &&
               mark->level >= joining->marks[search.goal].level) {
      mark->seen_for = search.start;
      HOLM_PUSH(clustering->arena, &joining->seen, leader);
    }
  }
  return meets_goal;
}

static bool may_find_cycle(Joining *joining, Search search) {
  const HolmClusteringNode *nodes = joining->clustering->nodes;
  joining->seen.size = 0;
  follow_edges(joining, search, search.start);
  for (size_t i = 0; i < joining->seen.size; i++) {
    uint32_t at = joining->seen.data[i];
    do {
      uint64_t cost = 1 + (uint64_t)nodes[at].edges_end - nodes[at].edges_start;
      if (joining->steps + cost > search.max_steps) return true;
      joining->steps += cost;
      if (follow_edges(joining, search, at)) return true;
      at = nodes[at].next;
    } while (at);
  }
  return false;
}

bool joining_try(Joining *joining, uint32_t leader, uint32_t member) {
  uint64_t size_so_far =
      (uint64_t)member + joining->clustering->nodes[member].edges_end;
  Search search = {.start = member,
                   .goal = leader,
                   .max_steps = size_so_far * STEPS_PER_OP_OR_EDGE};
  if (may_find_cycle(joining, search)) return false;
  int64_t below = joining->marks[leader].level - 1;
  for (size_t i = 0; i < joining->seen.size; i++)
    joining->marks[joining->seen.data[i]].level = below;
  holm_clustering_add(joining->clustering, leader, member);
  return true;
}
