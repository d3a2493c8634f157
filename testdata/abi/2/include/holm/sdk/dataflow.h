// A tf_executor.graph as dense arrays of nodes and edges.

#ifndef HOLM_SDK_DATAFLOW_H_
#define HOLM_SDK_DATAFLOW_H_

#include "holm/analyses/effects.h"
#include "holm/dialects/tf_executor.h"

HOLM_BEGIN_DECLS

// The position of a node in its graph, from 1. The fetch is the last.
typedef uint32_t HolmNodeId;

// What stands for no node.
enum { HOLM_NO_NODE = 0 };

// Which op of tf_executor a node is.
typedef enum HolmNodeKind {
  HOLM_NODE_ISLAND,
  HOLM_NODE_FETCH,
  HOLM_NODE_SWITCH,  // Also _SwitchN.
  HOLM_NODE_MERGE,
  HOLM_NODE_ENTER,
  HOLM_NODE_EXIT,
  HOLM_NODE_LOOP_COND,
  HOLM_NODE_SOURCE,
  HOLM_NODE_SINK,
  HOLM_NODE_TRIGGER,
} HolmNodeKind;

// A use, by a node or by an op inside it, of another node's result.
typedef struct HolmDataflowEdge {
  HolmOp *user;
  uint32_t operand;
  uint32_t result;
  HolmNodeId producer;
  bool is_control;
} HolmDataflowEdge;

// An op directly in the graph.
typedef struct HolmDataflowNode {
  HolmOp *op;
  uint32_t first_input;  // Into `edges`. The next node's ends the range.
  HolmNodeKind kind : 8;
  // An op inside another node uses this one's control, which therefore cannot
  // be absorbed into an island.
  bool control_is_captured;
} HolmDataflowNode;

// The nodes and edges of one graph.
typedef struct HolmDataflow {
  HolmArena *arena;
  HolmBlock *body;
  HolmTable *ids;           // Of NodeId, by op.
  HolmDataflowNode *nodes;  // By NodeId.
  HolmNodeId fetch;
  HOLM_LIST(HolmDataflowEdge) edges;
} HolmDataflow;

// Visits the edges that lead into a node.
#define HOLM_FOR_INPUTS(edge, graph, node)                                  \
  for (const HolmDataflowEdge *                                             \
           edge = (graph)->edges.data + (graph)->nodes[node].first_input,   \
          *edge##_end_ =                                                    \
              (graph)->edges.data + (graph)->nodes[(node) + 1].first_input; \
       (edge) != edge##_end_; (edge)++)

// Reads a graph, in linear time.
HolmDataflow holm_dataflow_read(HolmArena *arena, const HolmOp *graph_op);

// The node whose result `value` is, or HOLM_NO_NODE.
HolmNodeId holm_dataflow_producer(const HolmDataflow *graph,
                                  const HolmValue *value);

// Whether `node` is an island that matters even if its outputs are unused.
bool holm_dataflow_has_effects(const HolmDataflow *graph,
                               const HolmEffects *effects, HolmNodeId node);

// Returns a zeroed array of `type`, indexed by NodeId.
#define HOLM_NEW_BY_NODE(graph, type) \
  HOLM_NEW((graph)->arena, type, (size_t)(graph)->fetch + 1)

HOLM_END_DECLS

#endif  // HOLM_SDK_DATAFLOW_H_
