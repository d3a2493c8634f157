#include "plugins/passes/tpu/island_coarsening/membership.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"

static void join_by_key(Graph *graph, Node *node, const HolmAttr *key) {
  Cluster *cluster = holm_map_get(graph->clusters_by_key, key);
  if (!cluster) {
    cluster = HOLM_NEW(graph->arena, Cluster, 1);
    *cluster = (Cluster){.key = key, .root = node};
    holm_map_set(graph->clusters_by_key, key, cluster);
    HOLM_PUSH(graph->arena, &graph->clusters, cluster);
  }
  node->cluster = cluster;
  node->has_key = true;
}

Graph read_graph(HolmArena *arena, HolmOp *op) {
  Graph graph = {.arena = arena,
                 .op = op,
                 .node_table = holm_table_create(arena, sizeof(Node *)),
                 .clusters_by_key = holm_map_create(arena)};
  const HolmBlock *body = holm_tf_executor_body(op);
  HOLM_FOR_OPS (child, body) graph.num_nodes++;
  Node *node = graph.nodes = HOLM_NEW(arena, Node, graph.num_nodes);
  HOLM_FOR_OPS (child, body) {
    node->op = child;
    node->wrapped = holm_tf_executor_wrapped_op(child);
    *(Node **)holm_table_op(graph.node_table, child) = node;
    const HolmAttr *key = node->wrapped ? key_of(node->wrapped) : NULL;
    if (key) join_by_key(&graph, node, key);
    node++;
  }
  return graph;
}

// Appends the single-op islands that share a data edge with `node` on one side.
static void add_neighbours(const Graph *graph, const Node *node, Side side,
                           NodeList *list) {
  if (side == PRODUCERS) {
    for (size_t i = 0; i < holm_op_num_operands(node->wrapped); i++) {
      Node *producer =
          graph_node(graph, holm_value_op(holm_op_operand(node->wrapped, i)));
      if (producer && producer->wrapped)
        HOLM_PUSH(graph->arena, list, producer);
    }
    return;
  }
  for (size_t i = 0; i < holm_op_num_results(node->wrapped); i++) {
    HOLM_FOR_USES (use, holm_op_result(node->op, i)) {
      Node *consumer = graph_node(graph, holm_op_parent(holm_use_op(use)));
      if (consumer && consumer->wrapped)
        HOLM_PUSH(graph->arena, list, consumer);
    }
  }
}

static Side opposite(Side side) {
  return side == PRODUCERS ? CONSUMERS : PRODUCERS;
}

// Whether `op` carries values into a cluster, or out of one, without a key.
static bool is_glue(const HolmOp *op, Side side) {
  if (holm_op_is(op, HOLM_TF_IDENTITY)) return true;
  return side == PRODUCERS ? holm_op_is(op, "tf.TPUReplicatedInput") ||
                                 holm_op_is(op, "tf.TPUPartitionedInput") ||
                                 holm_op_is(op, "tf.TPUPartitionedInputV2")
                           : holm_op_is(op, "tf.TPUReplicatedOutput") ||
                                 holm_op_is(op, "tf.TPUPartitionedOutput") ||
                                 holm_op_is(op, "tf.TPUPartitionedOutputV2");
}

static bool report_shared_glue(const Graph *graph, const Node *glue,
                               const Cluster *one, const Cluster *other) {
  HolmContext *context = holm_op_context(graph->op);
  holm_op_error(graph->op,
                "has a '%s' that serves both TPU clusters %s and %s; give each "
                "cluster its own",
                holm_op_name(glue->wrapped).data, holm_attr_text(one->key),
                holm_attr_text(other->key));
  holm_report(context, HOLM_SEVERITY_NOTE, holm_op_loc(glue->op),
              "this is the op");
  return false;
}

// That the keyed neighbours of `glue` on one side are all in `cluster`.
static bool check_glue(const Graph *graph, Node *glue, Side side,
                       const Cluster *cluster, NodeList *scratch) {
  if (!glue->is_checked[side]) {
    glue->is_checked[side] = true;
    scratch->size = 0;
    add_neighbours(graph, glue, side, scratch);
    for (size_t i = 0; i < scratch->size; i++) {
      if (!scratch->data[i]->has_key) continue;
      glue->neighbouring[side] = scratch->data[i]->cluster;
      if (glue->neighbouring[side] != cluster) break;
    }
  }
  const Cluster *found = glue->neighbouring[side];
  return !found || found == cluster ||
         report_shared_glue(graph, glue, cluster, found);
}

static bool adopt_glue(const Graph *graph) {
  NodeList reached = {0};
  NodeList scratch = {0};
  for (size_t i = 0; i < graph->num_nodes; i++) {
    const Node *start = &graph->nodes[i];
    for (Side side = 0; start->has_key && side < NUM_SIDES; side++) {
      add_neighbours(graph, start, side, &reached);
      while (reached.size) {
        Node *node = HOLM_POP(&reached);
        if (!is_glue(node->wrapped, side)) continue;
        if (!check_glue(graph, node, opposite(side), start->cluster, &scratch))
          return false;
        if (node->cluster ||
            holm_tf_string_attr(node->wrapped, HOLM_TF_REPLICATION_INFO_ATTR))
          continue;
        node->cluster = start->cluster;
        node->is_adopted = true;
        add_neighbours(graph, node, side, &reached);
      }
    }
  }
  return true;
}

static bool is_adopted_identity(const Node *node) {
  return node->is_adopted && holm_op_is(node->wrapped, HOLM_TF_IDENTITY);
}

static void release(Node *node) {
  node->cluster = NULL;
  node->is_adopted = false;
}

// Gives back each adopted Identity that is unused or has a neighbour outside
// its cluster on one side. Those neighbours are visited before it.
static void release_outer_identities(const Graph *graph, Side side) {
  NodeList neighbours = {0};
  for (size_t i = 0; i < graph->num_nodes; i++) {
    Node *node =
        &graph->nodes[side == PRODUCERS ? i : graph->num_nodes - 1 - i];
    if (!is_adopted_identity(node)) continue;
    bool stays = holm_value_is_used(holm_op_result(node->op, 0));
    neighbours.size = 0;
    add_neighbours(graph, node, side, &neighbours);
    for (size_t j = 0; stays && j < neighbours.size; j++)
      stays = neighbours.data[j]->cluster == node->cluster;
    if (!stays) release(node);
  }
}

static void list_members(const Graph *graph) {
  for (size_t i = 0; i < graph->clusters.size; i++)
    graph->clusters.data[i]->members.size = 0;
  for (size_t i = 0; i < graph->num_nodes; i++) {
    Node *node = &graph->nodes[i];
    if (node->cluster) HOLM_PUSH(graph->arena, &node->cluster->members, node);
  }
}

bool choose_members(Graph *graph, KeyIndex *keys) {
  if (!adopt_glue(graph)) return false;
  release_outer_identities(graph, CONSUMERS);
  release_outer_identities(graph, PRODUCERS);
  for (size_t i = 0; i < graph->num_nodes; i++) {
    Node *node = &graph->nodes[i];
    if (!node->wrapped || node->cluster) continue;
    Cluster *called = first_cluster_called(keys, graph, node->wrapped);
    if (called && called->root < node) node->cluster = called;
  }
  list_members(graph);
  return true;
}

static bool waits_for_outsider(const Graph *graph, const Node *node) {
  for (size_t i = 0; i < holm_op_num_operands(node->op); i++) {
    const Node *awaited =
        graph_node(graph, holm_value_op(holm_op_operand(node->op, i)));
    if (awaited && awaited->cluster != node->cluster) return true;
  }
  return false;
}

bool release_waiting_identities(Graph *graph) {
  bool any = false;
  for (size_t i = 0; i < graph->num_nodes; i++) {
    Node *node = &graph->nodes[i];
    if (!is_adopted_identity(node) || !waits_for_outsider(graph, node))
      continue;
    release(node);
    any = true;
  }
  if (!any) return false;
  release_outer_identities(graph, PRODUCERS);
  list_members(graph);
  return true;
}
