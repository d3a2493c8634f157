// Gathering ops that are scattered over a block into clusters.
//
// A cluster comes together where its last member is. The ops before that which
// depend on it, through values or effects, move to just after it:
//
//   A1; x(A1); y; A2; z   =>   y; A1; A2; x(A1); z
//
// That is possible unless a cluster depends on itself by way of other ops. Each
// pass has its own way to rule that out.

#ifndef HOLM_SDK_CLUSTERING_H_
#define HOLM_SDK_CLUSTERING_H_

#include "holm/analyses/effects.h"
#include "holm/sdk/indices.h"

HOLM_BEGIN_DECLS

// An op, which is known by its position in the block. One that has joined no
// cluster counts as a cluster of its own.
typedef struct HolmClusteringNode {
  HolmOp *op;
  // Its edges. Those for values come first, and those for effects after them.
  uint32_t edges_start;
  uint32_t values_end;
  uint32_t edges_end;
  uint32_t leader;  // The first member of its cluster.
  uint32_t next;    // The next member, or 0 after the last.
  uint32_t last;    // The last member. Only a leader has it.
  bool is_gathered;
} HolmClusteringNode;

// The ops of a block, what they depend on, and their clusters.
typedef struct HolmClustering {
  HolmArena *arena;
  HolmClusteringNode *nodes;
  uint32_t size;
  HolmIndices edges;  // Each is the earlier op that a node depends on.
  // An op that uses a later one's result, or NULL. Unreachable blocks and
  // unknown ops may hold such an op, and then nothing may be gathered.
  HolmOp *early_user;
} HolmClustering;

// What the clusterings of one pass share.
typedef struct HolmClusteringScope {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmTable *positions;
  HolmOpList producers;
} HolmClusteringScope;

// Returns false after a diagnostic. Call it before changing anything.
bool holm_clustering_scope_init(HolmClusteringScope *scope,
                                const HolmPass *pass);

// Is given the ops of a block in order, and returns for each those up to it
// whose effects it waits for.
typedef HolmOpList (*HolmClusteringWaits)(void *state, HolmOp *op);

// Returns a clustering of `block` without clusters.
HolmClustering *holm_clustering_create(HolmClusteringScope *scope,
                                       const HolmBlock *block,
                                       HolmClusteringWaits waits, void *state);

// Makes `member` the last of the cluster of `leader`, or starts a cluster if
// they are the same. It must not be the op that ends the block.
void holm_clustering_add(HolmClustering *clustering, uint32_t leader,
                         uint32_t member);

// The members of each cluster.
typedef HOLM_LIST(HolmOpList) HolmClusters;

// Reorders the block so that the members of each cluster are neighbours, and
// returns the clusters in their new order.
HolmClusters holm_clustering_gather(const HolmClustering *clustering);

// Whether an op runs other code on its `device`, and cannot be without one.
bool holm_clustering_is_launch(const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_SDK_CLUSTERING_H_
