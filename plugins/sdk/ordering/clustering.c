// Gathering is a topological sort that always takes the ready cluster whose
// last member is earliest. A cluster that is not ready waits for one other at a
// time, and goes on from the same edge when that is placed, so each edge is
// looked at twice at most.

#include "holm/sdk/clustering.h"

#include "holm/dialects/tf_device.h"

bool holm_clustering_scope_init(HolmClusteringScope *scope,
                                const HolmPass *pass) {
  HolmArena *arena = holm_pass_arena(pass);
  *scope = (HolmClusteringScope){
      .arena = arena,
      .effects = holm_effects_get(holm_pass_analyses(pass)),
      .positions = holm_table_create(arena, sizeof(uint32_t))};
  return scope->effects != NULL;
}

static uint32_t *position_of(const HolmClusteringScope *scope,
                             const HolmOp *op) {
  return holm_table_op(scope->positions, op);
}

// Adds edges from the op at `user`, and returns where they end.
static uint32_t add_edges(const HolmClusteringScope *scope,
                          HolmClustering *clustering, uint32_t user,
                          HolmOpList targets) {
  for (size_t i = 0; i < targets.size; i++) {
    uint32_t target = *position_of(scope, targets.data[i]);
    if (target > user) clustering->early_user = clustering->nodes[user].op;
    HOLM_PUSH(scope->arena, &clustering->edges, target);
  }
  return (uint32_t)clustering->edges.size;
}

static HolmOpList producers_of(HolmClusteringScope *scope, HolmOp *op) {
  scope->producers.size = 0;
  holm_op_collect_producers(scope->arena, op, &scope->producers);
  return scope->producers;
}

HolmClustering *holm_clustering_create(HolmClusteringScope *scope,
                                       const HolmBlock *block,
                                       HolmClusteringWaits waits, void *state) {
  HolmClustering *clustering = HOLM_NEW(scope->arena, HolmClustering, 1);
  clustering->arena = scope->arena;
  HOLM_FOR_OPS (op, block) *position_of(scope, op) = clustering->size++;
  clustering->nodes =
      HOLM_NEW(scope->arena, HolmClusteringNode, clustering->size);

  uint32_t at = 0;
  HOLM_FOR_OPS (op, block) {
    HolmClusteringNode *node = &clustering->nodes[at];
    *node = (HolmClusteringNode){.op = op, .leader = at, .last = at};
    node->edges_start = (uint32_t)clustering->edges.size;
    node->values_end =
        add_edges(scope, clustering, at, producers_of(scope, op));
    node->edges_end = add_edges(scope, clustering, at, waits(state, op));
    at++;
  }
  return clustering;
}

void holm_clustering_add(HolmClustering *clustering, uint32_t leader,
                         uint32_t member) {
  HolmClusteringNode *nodes = clustering->nodes;
  if (member != leader) nodes[nodes[leader].last].next = member;
  nodes[leader].last = member;
  nodes[member].leader = leader;
  nodes[member].is_gathered = true;
}

// How far a cluster has come.
typedef struct Progress {
  uint32_t member;  // All edges before this one of this member are met.
  uint32_t edge;
  struct Progress *first_waiter;
  struct Progress *next_waiter;
  bool is_placed;
} Progress;

typedef struct Gathering {
  const HolmClustering *clustering;
  Progress *progress;      // By leader.
  HolmIndices candidates;  // A heap of the last members of clusters to try.
  HolmClusters clusters;
} Gathering;

// A cluster that the one of `leader` must still wait for, or NULL.
static Progress *find_blocker(const Gathering *gathering, uint32_t leader) {
  const HolmClustering *clustering = gathering->clustering;
  const HolmClusteringNode *nodes = clustering->nodes;
  Progress *own = &gathering->progress[leader];
  for (;;) {
    const HolmClusteringNode *node = &nodes[own->member];
    for (; own->edge < node->edges_end; own->edge++) {
      uint32_t target = clustering->edges.data[own->edge];
      Progress *other = &gathering->progress[nodes[target].leader];
      if (other != own && !other->is_placed) return other;
    }
    if (!node->next) return NULL;
    own->member = node->next;
    own->edge = nodes[node->next].edges_start;
  }
}

static HolmOpList members_of(const HolmClustering *clustering,
                             uint32_t leader) {
  const HolmClusteringNode *nodes = clustering->nodes;
  HolmOpList members = {.size = 1};
  for (uint32_t at = nodes[leader].next; at; at = nodes[at].next)
    members.size++;
  members.data = HOLM_NEW(clustering->arena, HolmOp *, members.size);
  for (uint32_t i = 0, at = leader; i < members.size; i++, at = nodes[at].next)
    members.data[i] = nodes[at].op;
  return members;
}

static void place(Gathering *gathering, uint32_t leader, HolmOp *anchor) {
  const HolmClustering *clustering = gathering->clustering;
  if (clustering->nodes[leader].is_gathered) {
    HolmOpList members = members_of(clustering, leader);
    for (size_t i = 0; i < members.size; i++)
      holm_op_move_before(members.data[i], anchor);
    HOLM_PUSH(clustering->arena, &gathering->clusters, members);
  } else {
    holm_op_move_before(clustering->nodes[leader].op, anchor);
  }

  gathering->progress[leader].is_placed = true;
  for (const Progress *waiter = gathering->progress[leader].first_waiter;
       waiter; waiter = waiter->next_waiter) {
    holm_indices_heap_push(
        clustering->arena, &gathering->candidates,
        clustering->nodes[waiter - gathering->progress].last);
  }
}

static void place_candidates(Gathering *gathering, HolmOp *anchor) {
  while (gathering->candidates.size) {
    uint32_t last = holm_indices_heap_pop_least(&gathering->candidates);
    uint32_t leader = gathering->clustering->nodes[last].leader;
    Progress *blocker = find_blocker(gathering, leader);
    if (blocker) {
      gathering->progress[leader].next_waiter = blocker->first_waiter;
      blocker->first_waiter = &gathering->progress[leader];
    } else {
      place(gathering, leader, anchor);
    }
  }
}

HolmClusters holm_clustering_gather(const HolmClustering *clustering) {
  const HolmClusteringNode *nodes = clustering->nodes;
  Gathering gathering = {
      .clustering = clustering,
      .progress = HOLM_NEW(clustering->arena, Progress, clustering->size)};
  for (uint32_t at = 0; at + 1 < clustering->size; at++) {
    gathering.progress[at].member = at;
    gathering.progress[at].edge = nodes[at].edges_start;
    if (nodes[at].next) continue;
    holm_indices_heap_push(clustering->arena, &gathering.candidates, at);
    place_candidates(&gathering, nodes[at + 1].op);
  }
  return gathering.clusters;
}

bool holm_clustering_is_launch(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_DEVICE_LAUNCH) ||
         holm_op_is(op, HOLM_TF_DEVICE_LAUNCH_FUNC);
}
