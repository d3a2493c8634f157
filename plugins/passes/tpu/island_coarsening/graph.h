// What the steps of coarsening know about one graph.

#ifndef HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_GRAPH_H_
#define HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_GRAPH_H_

#include "holm/plugin.h"

// Which way to follow the data edges between single-op islands.
typedef enum Side { PRODUCERS, CONSUMERS, NUM_SIDES } Side;

typedef struct Node Node;
typedef HOLM_LIST(Node *) NodeList;

// The islands that are to become one.
typedef struct Cluster {
  const HolmAttr *key;
  Node *root;        // The first island that has the key.
  NodeList members;  // In block order. Empty until membership is settled.
} Cluster;

// An op directly in the graph.
struct Node {
  HolmOp *op;
  HolmOp *wrapped;             // NULL unless it is a single-op island.
  Cluster *cluster;            // NULL for a node that stays on the host.
  bool has_key;                // The wrapped op itself names that cluster.
  bool is_adopted;             // It is in that cluster as glue.
  bool is_checked[NUM_SIDES];  // Its keyed neighbours there are consistent...
  Cluster *neighbouring[NUM_SIDES];  // ...and all in this cluster, if any.
};

typedef struct Graph {
  HolmArena *arena;
  HolmOp *op;
  Node *nodes;  // In block order, the fetch last.
  size_t num_nodes;
  HolmTable *node_table;          // From each op to its Node *.
  HOLM_LIST(Cluster *) clusters;  // In order of their roots.
  HolmMap *clusters_by_key;
} Graph;

// The node of an op, or NULL if that is NULL or not directly in the graph.
static inline Node *graph_node(const Graph *graph, const HolmOp *op) {
  return op && holm_op_parent(op) == graph->op
             ? *(Node **)holm_table_op(graph->node_table, op)
             : NULL;
}

// The node that stands for `node` once the clusters are merged.
static inline Node *graph_leader(Node *node) {
  return node->cluster ? node->cluster->root : node;
}

#endif  // HOLM_PLUGINS_PASSES_TPU_ISLAND_COARSENING_GRAPH_H_
