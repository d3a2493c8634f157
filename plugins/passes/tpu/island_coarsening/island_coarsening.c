// Gathers the islands of each TPU cluster into one, ready to be outlined:
//
//   %i = island wraps ReplicatedInput(%x)       %h = island wraps Host
//   %a = island wraps A(%i) {cluster}           %o = island {
//   %h = island wraps Host                 =>     %i = ReplicatedInput(%x)
//   %b = island wraps B(%a, %h) {cluster}         %a = A(%i); %b = B(%a, %h)
//   %o = island wraps ReplicatedOutput(%b)        yield ReplicatedOutput(%b)
//                                               }
//
// membership.h says what goes into each cluster, and schedule.h where it then
// stands. Both are settled for a whole graph before any of it changes.

#include "holm/analyses/calls.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/outlined.h"
#include "plugins/passes/tpu/island_coarsening/membership.h"
#include "plugins/passes/tpu/island_coarsening/schedule.h"

#define CLUSTERS_FORMED "clusters-formed"
#define ISLANDS_MERGED "islands-merged"

typedef struct Coarsener {
  HolmPass *pass;
  KeyIndex keys;
  bool has_warned;
} Coarsener;

// The root's controls, then once each those that only other members wait for.
static HolmValueList outside_controls(const Graph *graph,
                                      const Cluster *cluster,
                                      HolmTable *last_waiter) {
  HolmValueList controls = {0};
  for (size_t i = 0; i <= cluster->members.size; i++) {
    const Node *member = i ? cluster->members.data[i - 1] : cluster->root;
    for (size_t j = 0; j < holm_op_num_operands(member->op); j++) {
      HolmValue *control = holm_op_operand(member->op, j);
      const Node *producer = graph_node(graph, holm_value_op(control));
      const Cluster **waiter = holm_table_value(last_waiter, control);
      if ((producer && producer->cluster == cluster) ||
          (i && *waiter == cluster))
        continue;
      *waiter = cluster;
      HOLM_PUSH(graph->arena, &controls, control);
    }
  }
  return controls;
}

// Makes the users of an island use the op in it, which is left alone there.
static HolmOp *unwrap(const Node *member) {
  holm_op_erase(holm_op_next(member->wrapped));
  for (size_t i = 0; i < holm_op_num_results(member->wrapped); i++) {
    holm_value_replace_uses(holm_op_result(member->op, i),
                            holm_op_result(member->wrapped, i));
  }
  return member->wrapped;
}

// The root then stands for the new island.
static bool merge(const Graph *graph, const Cluster *cluster,
                  HolmTable *last_waiter) {
  Node *root = cluster->root;
  HolmWrapper wrapper = {
      .name = HOLM_TF_EXECUTOR_ISLAND,
      .terminator = HOLM_TF_EXECUTOR_YIELD,
      .loc = holm_op_loc(root->op),
      .operands = outside_controls(graph, cluster, last_waiter),
      .token_type = holm_value_type(holm_tf_executor_control(root->op))};
  HolmOpList ops = {0};
  for (size_t i = 0; i < cluster->members.size; i++)
    HOLM_PUSH(graph->arena, &ops, unwrap(cluster->members.data[i]));
  HolmOp *island = holm_ops_wrap(ops, root->op, &wrapper);
  if (!island) return false;
  for (size_t i = 0; i < cluster->members.size; i++) {
    HolmOp *husk = cluster->members.data[i]->op;
    holm_value_replace_uses(holm_tf_executor_control(husk),
                            holm_tf_executor_control(island));
    holm_op_erase(husk);
  }
  root->op = island;
  root->wrapped = NULL;
  return true;
}

// Whether `op` is an Identity that says nothing but "pass this on". In a
// cluster the device is the cluster's, whatever the op says.
static bool is_idle_identity(const HolmOp *op, bool is_in_cluster) {
  return holm_op_is(op, HOLM_TF_IDENTITY) && !key_of(op) &&
         !holm_node_is_addressed(op) &&
         holm_op_operand_type(op, 0) == holm_op_result_type(op, 0) &&
         (is_in_cluster || !holm_tf_device_of(op).size);
}

static void drop_identities(const Node *node) {
  if (node->wrapped || !holm_op_is(node->op, HOLM_TF_EXECUTOR_ISLAND)) return;
  HOLM_FOR_OPS (op, holm_tf_executor_body(node->op)) {
    if (!is_idle_identity(op, node->cluster != NULL)) continue;
    HolmValue *input = holm_op_operand(op, 0);
    holm_op_replace(op, (HolmValueList){&input, 1, 0});
  }
}

static bool report_cycle(const Graph *graph, Schedule schedule) {
  holm_op_error(graph->op,
                "cannot make one island of TPU cluster %s, because a path "
                "leaves the cluster and comes back",
                holm_attr_text(schedule.cyclic->key));
  holm_report(holm_op_context(graph->op), HOLM_SEVERITY_NOTE,
              holm_op_loc(schedule.detour->op),
              "the path comes back from this node, or from its cluster");
  return false;
}

// In one island, a member could no longer name the control of another.
static bool check_controls_are_not_data(const Graph *graph,
                                        const Node *member) {
  HOLM_FOR_USES (use, holm_tf_executor_control(member->op)) {
    const HolmOp *user = holm_use_op(use);
    const Node *node =
        graph_node(graph, holm_op_ancestor_in(user, holm_op_block(member->op)));
    if (node->op != user && node->cluster == member->cluster) {
      return holm_op_error(user,
                           "takes a control of its own TPU cluster as an "
                           "operand; give it to the island instead");
    }
  }
  return true;
}

static bool merge_clusters(Coarsener *coarsener, Graph *graph) {
  if (!choose_members(graph, &coarsener->keys)) return false;
  Schedule schedule = schedule_graph(graph);
  if (schedule.cyclic && release_waiting_identities(graph))
    schedule = schedule_graph(graph);
  if (schedule.cyclic) return report_cycle(graph, schedule);
  for (size_t i = 0; i < graph->num_nodes; i++) {
    const Node *node = &graph->nodes[i];
    if (node->cluster && !check_controls_are_not_data(graph, node))
      return false;
  }

  HolmOp *fetch = graph->nodes[graph->num_nodes - 1].op;
  HolmTable *last_waiter = holm_table_create(graph->arena, sizeof(Cluster *));
  for (size_t i = 0; i < schedule.order.size; i++) {
    const Node *leader = schedule.order.data[i];
    size_t size = leader->cluster ? leader->cluster->members.size : 1;
    if (size > 1) {
      if (!merge(graph, leader->cluster, last_waiter)) return false;
      holm_pass_add_statistic(coarsener->pass, CLUSTERS_FORMED, 1);
      holm_pass_add_statistic(coarsener->pass, ISLANDS_MERGED, size);
    }
    holm_op_move_before(leader->op, fetch);
  }
  return true;
}

static void warn_of_legacy_marks(Coarsener *coarsener, const Graph *graph) {
  for (size_t i = 0; i < graph->num_nodes && !coarsener->has_warned; i++) {
    const Node *node = &graph->nodes[i];
    if (!node->wrapped || node->has_key ||
        !holm_op_attr(node->wrapped, HOLM_TF_LEGACY_REPLICATE_ATTR))
      continue;
    holm_report(holm_op_context(graph->op), HOLM_SEVERITY_WARNING,
                holm_op_loc(node->wrapped),
                "ops that are marked only by '" HOLM_TF_LEGACY_REPLICATE_ATTR
                "' are not merged; run "
                "--tf-canonicalize-compile-and-replicate-attributes first, or "
                "use --outline-tpu-v1");
    coarsener->has_warned = true;
  }
}

static bool coarsen(Coarsener *coarsener, HolmArena *arena, HolmOp *op) {
  Graph graph = read_graph(arena, op);
  warn_of_legacy_marks(coarsener, &graph);
  if (graph.clusters.size) holm_edges_remember(holm_op_parent(op));
  if (graph.clusters.size && !merge_clusters(coarsener, &graph)) return false;
  for (size_t i = 0; i < graph.num_nodes; i++) {
    Node *node = &graph.nodes[i];
    if (graph_leader(node) == node) drop_identities(node);
  }
  return true;
}

// The runtime rewrites what a tf.TPUPartitionedCall reaches, and expects to
// find it as it was imported. Marks those functions, and returns them as a set.
static HolmMap *exempt_callees(HolmArena *arena, const HolmCalls *calls,
                               HolmOpList pending) {
  HolmMap *exempt = holm_map_create(arena);
  while (pending.size) {
    HolmOp *func = HOLM_POP(&pending);
    if (!func || holm_map_get(exempt, func)) continue;
    holm_map_set(exempt, func, func);
    holm_op_set_attr(func, HOLM_SKIP_OUTLINING_ATTR,
                     holm_attr_bool(holm_op_context(func), true));
    HOLM_WALK (op, func)
      HOLM_PUSH_ALL(arena, &pending, calls->callees(calls, op));
  }
  return exempt;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  const HolmBlock *members = holm_op_body(module, 0);
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  if (!calls) return false;
  HolmOpList callees = {0};
  HolmOpList graphs = {0};
  HOLM_FOR_OPS (func, members) {
    if (!holm_op_is(func, HOLM_FUNC)) continue;
    HOLM_WALK (op, func) {
      if (holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH)) HOLM_PUSH(arena, &graphs, op);
      if (holm_op_is(op, HOLM_TF_TPU_PARTITIONED_CALL))
        HOLM_PUSH_ALL(arena, &callees, calls->callees(calls, op));
    }
  }
  const HolmMap *exempt = exempt_callees(arena, calls, callees);
  Coarsener coarsener = {
      .pass = pass, .keys = {arena, calls->symbols, holm_map_create(arena)}};
  for (size_t i = 0; i < graphs.size; i++) {
    HolmOp *graph = graphs.data[i];
    if (holm_map_get(exempt, holm_op_ancestor_in(graph, members))) continue;
    // A module of many small graphs then needs only the memory of one.
    HolmArena *scratch = holm_arena_create();
    bool is_done = coarsen(&coarsener, scratch, graph);
    holm_arena_destroy(scratch);
    if (!is_done) return false;
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {CLUSTERS_FORMED, "Islands that were made for clusters"},
    {ISLANDS_MERGED, "Islands that went into those"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-executor-tpu-v1-island-coarsening",
        .summary = "Merge the islands of each TPU cluster into one",
        .anchor = HOLM_MODULE,
        .needs =
            "dialect:func dialect:tf dialect:tf_executor analysis:" HOLM_CALLS,
        .run = run, .statistics = HOLM_ROWS(STATISTICS));
