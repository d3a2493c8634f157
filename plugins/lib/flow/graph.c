// Reads the nodes and edges of a graph.

#include "plugins/lib/flow/graph.h"

static const struct {
  const char *name;
  NodeKind kind;
} KINDS[] = {
    {HOLM_TF_EXECUTOR_FETCH, NODE_FETCH},
    {HOLM_TF_EXECUTOR_SWITCH, NODE_SWITCH},
    {HOLM_TF_EXECUTOR_SWITCH_N, NODE_SWITCH},
    {HOLM_TF_EXECUTOR_MERGE, NODE_MERGE},
    {HOLM_TF_EXECUTOR_ENTER, NODE_ENTER},
    {HOLM_TF_EXECUTOR_EXIT, NODE_EXIT},
    {HOLM_TF_EXECUTOR_LOOP_COND, NODE_LOOP_COND},
    {HOLM_TF_EXECUTOR_SOURCE, NODE_SOURCE},
    {HOLM_TF_EXECUTOR_SINK, NODE_SINK},
};

static NodeKind kind_of(const HolmOp *op) {
  if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) return NODE_ISLAND;
  for (size_t i = 0; i < HOLM_COUNT(KINDS); i++) {
    if (holm_op_is(op, KINDS[i].name)) return KINDS[i].kind;
  }
  return NODE_TRIGGER;
}

NodeId graph_producer(const Graph *graph, const HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  return op && holm_op_block(op) == graph->body
             ? *(NodeId *)holm_table_op(graph->ids, op)
             : NO_NODE;
}

static void read_operands(Graph *graph, HolmOp *user, bool is_nested) {
  size_t count = holm_op_num_operands(user);
  for (uint32_t i = 0; i < count; i++) {
    const HolmValue *value = holm_op_operand(user, i);
    NodeId id = graph_producer(graph, value);
    if (!id) continue;
    Node *producer = &graph->nodes[id];
    uint32_t result = (uint32_t)holm_value_index(value);
    bool is_control = result + 1 == holm_op_num_results(producer->op);
    HOLM_PUSH(graph->arena, &graph->edges,
              (Edge){user, i, result, id, is_control});
    producer->control_is_captured |= is_control && is_nested;
  }
}

Graph graph_read(HolmArena *arena, const HolmOp *graph_op) {
  Graph graph = {.arena = arena,
                 .body = holm_tf_executor_body(graph_op),
                 .ids = holm_table_create(arena, sizeof(NodeId))};
  HOLM_FOR_OPS (op, graph.body) graph.fetch++;
  graph.nodes = HOLM_NEW(arena, Node, (size_t)graph.fetch + 2);
  graph.edges.capacity = (size_t)graph.fetch * 2;
  graph.edges.data = HOLM_NEW(arena, Edge, graph.edges.capacity);

  NodeId id = 1;
  HOLM_FOR_OPS (op, graph.body) {
    graph.nodes[id].op = op;
    graph.nodes[id].kind = kind_of(op);
    HOLM_WALK (user, op) read_operands(&graph, user, user != op);
    *(NodeId *)holm_table_op(graph.ids, op) = id;
    graph.nodes[++id].first_input = (uint32_t)graph.edges.size;
  }
  return graph;
}

bool graph_node_has_effects(const Graph *graph, const HolmEffects *effects,
                            NodeId node) {
  if (graph->nodes[node].kind != NODE_ISLAND) return false;
  HOLM_FOR_OPS (op, holm_tf_executor_body(graph->nodes[node].op)) {
    if (holm_op_next(op) && !holm_effects_is_removable(effects, op))
      return true;
  }
  return false;
}
