// Reads the nodes and edges of a graph.

#include "holm/sdk/dataflow.h"

static const struct {
  const char *name;
  HolmNodeKind kind;
} KINDS[] = {
    {HOLM_TF_EXECUTOR_FETCH, HOLM_NODE_FETCH},
    {HOLM_TF_EXECUTOR_SWITCH, HOLM_NODE_SWITCH},
    {HOLM_TF_EXECUTOR_SWITCH_N, HOLM_NODE_SWITCH},
    {HOLM_TF_EXECUTOR_MERGE, HOLM_NODE_MERGE},
    {HOLM_TF_EXECUTOR_ENTER, HOLM_NODE_ENTER},
    {HOLM_TF_EXECUTOR_EXIT, HOLM_NODE_EXIT},
    {HOLM_TF_EXECUTOR_LOOP_COND, HOLM_NODE_LOOP_COND},
    {HOLM_TF_EXECUTOR_SOURCE, HOLM_NODE_SOURCE},
    {HOLM_TF_EXECUTOR_SINK, HOLM_NODE_SINK},
};

static HolmNodeKind kind_of(const HolmOp *op) {
  if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) return HOLM_NODE_ISLAND;
  for (size_t i = 0; i < HOLM_COUNT(KINDS); i++) {
    if (holm_op_is(op, KINDS[i].name)) return KINDS[i].kind;
  }
  return HOLM_NODE_TRIGGER;
}

HolmNodeId holm_dataflow_producer(const HolmDataflow *graph,
                                  const HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  return op && holm_op_block(op) == graph->body
             ? *(HolmNodeId *)holm_table_op(graph->ids, op)
             : HOLM_NO_NODE;
}

static void read_operands(HolmDataflow *graph, HolmOp *user, bool is_nested) {
  size_t count = holm_op_num_operands(user);
  for (uint32_t i = 0; i < count; i++) {
    const HolmValue *value = holm_op_operand(user, i);
    HolmNodeId id = holm_dataflow_producer(graph, value);
    if (!id) continue;
    HolmDataflowNode *producer = &graph->nodes[id];
    uint32_t result = (uint32_t)holm_value_index(value);
    bool is_control = result + 1 == holm_op_num_results(producer->op);
    HOLM_PUSH(graph->arena, &graph->edges,
              (HolmDataflowEdge){user, i, result, id, is_control});
    producer->control_is_captured |= is_control && is_nested;
  }
}

HolmDataflow holm_dataflow_read(HolmArena *arena, const HolmOp *graph_op) {
  HolmDataflow graph = {.arena = arena,
                        .body = holm_tf_executor_body(graph_op),
                        .ids = holm_table_create(arena, sizeof(HolmNodeId))};
  HOLM_FOR_OPS (op, graph.body) graph.fetch++;
  graph.nodes = HOLM_NEW(arena, HolmDataflowNode, (size_t)graph.fetch + 2);
  graph.edges.capacity = (size_t)graph.fetch * 2;
  graph.edges.data = HOLM_NEW(arena, HolmDataflowEdge, graph.edges.capacity);

  HolmNodeId id = 1;
  HOLM_FOR_OPS (op, graph.body) {
    graph.nodes[id].op = op;
    graph.nodes[id].kind = kind_of(op);
    HOLM_WALK (user, op) read_operands(&graph, user, user != op);
    *(HolmNodeId *)holm_table_op(graph.ids, op) = id;
    graph.nodes[++id].first_input = (uint32_t)graph.edges.size;
  }
  return graph;
}

bool holm_dataflow_has_effects(const HolmDataflow *graph,
                               const HolmEffects *effects, HolmNodeId node) {
  if (graph->nodes[node].kind != HOLM_NODE_ISLAND) return false;
  HOLM_FOR_OPS (op, holm_tf_executor_body(graph->nodes[node].op)) {
    if (holm_op_next(op) && !holm_effects_is_removable(effects, op))
      return true;
  }
  return false;
}
