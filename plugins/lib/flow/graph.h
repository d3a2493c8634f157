// A tf_executor.graph as dense arrays of nodes and edges.

#ifndef HOLM_PLUGINS_LIB_FLOW_GRAPH_H_
#define HOLM_PLUGINS_LIB_FLOW_GRAPH_H_

#include "holm/analyses/effects.h"
#include "holm/dialects/tf_executor.h"

// The position of a node in its graph, from 1. The fetch is the last.
typedef uint32_t NodeId;

enum { NO_NODE = 0 };

typedef enum NodeKind {
  NODE_ISLAND,
  NODE_FETCH,
  NODE_SWITCH,  // Also _SwitchN.
  NODE_MERGE,
  NODE_ENTER,
  NODE_EXIT,
  NODE_LOOP_COND,
  NODE_SOURCE,
  NODE_SINK,
  NODE_TRIGGER,
} NodeKind;

// A use, by a node or by an op inside it, of another node's result.
typedef struct Edge {
  HolmOp *user;
  uint32_t operand;
  uint32_t result;
  NodeId producer;
  bool is_control;
} Edge;

typedef struct Node {
  HolmOp *op;
  uint32_t first_input;  // Into `edges`. The next node's ends the range.
  NodeKind kind : 8;
  // An op inside another node uses this one's control, which therefore cannot
  // be absorbed into an island.
  bool control_is_captured;
} Node;

typedef struct Graph {
  HolmArena *arena;
  HolmBlock *body;
  HolmTable *ids;  // Of NodeId, by op.
  Node *nodes;     // By NodeId.
  NodeId fetch;
  HOLM_LIST(Edge) edges;
} Graph;

// Visits the edges that lead into a node.
#define FOR_INPUTS(edge, graph, node)                                       \
  for (const Edge *                                                         \
           edge = (graph)->edges.data + (graph)->nodes[node].first_input,   \
          *edge##_end_ =                                                    \
              (graph)->edges.data + (graph)->nodes[(node) + 1].first_input; \
       (edge) != edge##_end_; (edge)++)

Graph graph_read(HolmArena *arena, const HolmOp *graph_op);

// The node whose result `value` is, or NO_NODE.
NodeId graph_producer(const Graph *graph, const HolmValue *value);

// Whether `node` is an island that matters even if its outputs are unused.
bool graph_node_has_effects(const Graph *graph, const HolmEffects *effects,
                            NodeId node);

// Returns a zeroed array of `type`, indexed by NodeId.
#define NEW_BY_NODE(graph, type) \
  HOLM_NEW((graph)->arena, type, (size_t)(graph)->fetch + 1)

#endif  // HOLM_PLUGINS_LIB_FLOW_GRAPH_H_
