// Divides the deepest regions into the constructs that each become one op.
//
// A loop is one. The guarded nodes that are connected are one too, unless that
// op would wait for itself, as when a gradient uses values from inside the
// branch that it is the gradient of. Then each node goes with the earliest
// Merge that needs it.

#include "holm/dialects/func.h"
#include "holm/sdk/fetches.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/union_find.h"
#include "plugins/passes/control_flow/functionalize/round.h"

// The deepest region that a node is in or leads out of, or NULL.
static Region *region_of(const Round *round, HolmNodeId id) {
  const Node *node = &round->nodes[id];
  if (node->closes && node->closes->depth == round->depth) return node->closes;
  return round_is_deepest(round, node->scope) ? node->scope->region : NULL;
}

static bool check_fetches(const Round *round) {
  HolmFetches fetches = holm_fetches_of(round->arena, round->func);
  for (size_t i = 0; i < fetches.tensors.size; i++) {
    const HolmValue *tensor = fetches.tensors.data[i];
    if (round_is_inner(round, tensor) &&
        (!round->is_for_sessions || holm_dict_size(fetches.attrs.data[i]) ||
         holm_op_attr(round->func, HOLM_TF_ENTRY_FUNCTION_ATTR)))
      return round_refuse(round, holm_dataflow_producer(&round->graph, tensor),
                          "is fetched from inside a branch or a loop");
  }
  for (HolmNodeId id = 1; id < round->graph.fetch; id++) {
    if (region_of(round, id) &&
        holm_node_is_fed(holm_node_op(round_op(round, id))) &&
        !round->nodes[id].closes)
      return round_refuse(round, id, "is fed inside a branch or a loop");
    if (round_is_fork(round, id) && !round->nodes[id].opens->is_merged)
      return round_refuse(round, id, "starts a branch that no Merge ends");
  }
  return true;
}

// For each guarded node, how many Merges come before the first that needs it,
// plus one. It is 0 if nothing outside needs the node.
static const uint32_t *find_stages(const Round *round) {
  const HolmDataflow *graph = &round->graph;
  uint32_t *before = HOLM_NEW_BY_NODE(graph, uint32_t);
  uint32_t *stages = HOLM_NEW_BY_NODE(graph, uint32_t);
  for (HolmNodeId id = 1; id <= graph->fetch; id++) {
    HOLM_FOR_INPUTS(edge, graph, id) {
      if (before[edge->producer] > before[id])
        before[id] = before[edge->producer];
    }
    before[id] += round->nodes[id].closes || id == graph->fetch ||
                  round_kind(round, id) == HOLM_NODE_TRIGGER;
  }
  for (HolmNodeId id = graph->fetch - round->is_for_sessions; id; id--) {
    if (!round_is_deepest(round, round->nodes[id].scope))
      stages[id] = before[id];
    HOLM_FOR_INPUTS(edge, graph, id) {
      uint32_t *stage = &stages[edge->producer];
      if (stages[id] && (!*stage || stages[id] < *stage)) *stage = stages[id];
    }
  }
  return stages;
}

// The Switches of one tf.cond share an Identity of their predicate.
static HolmUnionFind connect(const Round *round) {
  const HolmDataflow *graph = &round->graph;
  HolmUnionFind parts = holm_union_find_create(round->arena, graph->fetch);
  HolmNodeId *first_forks = HOLM_NEW_BY_NODE(graph, HolmNodeId);
  for (HolmNodeId id = 1; id < graph->fetch; id++) {
    HolmNodeId predicate =
        round_is_fork(round, id) ? round_input(round, id, 1) : 0;
    if (round->nodes[predicate].copies) {
      if (!first_forks[predicate]) first_forks[predicate] = id;
      holm_union_find_join(&parts, first_forks[predicate], id);
    }
    if (!region_of(round, id)) continue;
    HOLM_FOR_INPUTS(edge, graph, id) {
      if (round_is_inner(round, holm_op_operand(edge->user, edge->operand)))
        holm_union_find_join(&parts, edge->producer, id);
    }
  }
  return parts;
}

static void gather(Round *round, const uint32_t *stages, bool by_stage) {
  HolmUnionFind parts = connect(round);
  HolmMap *constructs = holm_map_create(round->arena);
  round->constructs.size = 0;
  for (HolmNodeId id = 1; id < round->graph.fetch; id++) {
    Region *region = region_of(round, id);
    if (!region || (!region->is_loop && !stages[id])) continue;
    uint64_t key = holm_hash_add_pointer(0, region);
    if (!region->is_loop)
      key = holm_hash_add(holm_hash_add(key, holm_union_find_root(&parts, id)),
                          by_stage ? stages[id] : 0);
    Construct *construct = holm_map_get(constructs, holm_hash_key(key));
    if (!construct) {
      construct = HOLM_NEW(round->arena, Construct, 1);
      construct->region = region;
      holm_map_set(constructs, holm_hash_key(key), construct);
      HOLM_PUSH(round->arena, &round->constructs, construct);
    }
    HOLM_PUSH(round->arena, &construct->nodes, id);
    round->nodes[id].construct = construct;
  }
}

static HolmNodeId leader_of(const Round *round, HolmNodeId id) {
  const Construct *construct = round->nodes[id].construct;
  return construct ? construct->nodes.data[0] : id;
}

// Orders the graph with each construct as one node. Returns a node that waits
// for a cycle, or HOLM_NO_NODE.
static HolmNodeId schedule(Round *round) {
  const HolmDataflow *graph = &round->graph;
  HolmIndices *users = HOLM_NEW_BY_NODE(graph, HolmIndices);
  uint32_t *num_awaited = HOLM_NEW_BY_NODE(graph, uint32_t);
  for (HolmNodeId id = 1; id < graph->fetch; id++) {
    HOLM_FOR_INPUTS(edge, graph, id) {
      HolmNodeId from = leader_of(round, edge->producer);
      HolmNodeId to = leader_of(round, id);
      // An edge back into the same construct is a cycle of its own.
      if (!from || (from == to && !round->nodes[edge->producer].closes))
        continue;
      HOLM_PUSH(round->arena, &users[from], to);
      num_awaited[to]++;
    }
  }
  HolmIndices ready = {0};
  for (HolmNodeId id = 1; id < graph->fetch; id++) {
    if (!num_awaited[id] && leader_of(round, id) == id)
      holm_indices_heap_push(round->arena, &ready, id);
  }
  round->order.size = 0;
  while (ready.size) {
    HolmNodeId id = holm_indices_heap_pop_least(&ready);
    HOLM_PUSH(round->arena, &round->order, id);
    for (size_t i = 0; i < users[id].size; i++) {
      if (!--num_awaited[users[id].data[i]])
        holm_indices_heap_push(round->arena, &ready, users[id].data[i]);
    }
  }
  for (HolmNodeId id = 1; id < graph->fetch; id++) {
    if (num_awaited[id]) return id;
  }
  return HOLM_NO_NODE;
}

bool constructs_find(Round *round) {
  if (!check_fetches(round)) return false;
  const uint32_t *stages = find_stages(round);
  gather(round, stages, false);
  if (schedule(round)) {
    gather(round, stages, true);
    HolmNodeId stuck = schedule(round);
    if (stuck)
      return round_refuse(round, stuck, "is part of a loop that feeds itself");
  }
  for (size_t i = 0; i < round->constructs.size; i++) {
    const Construct *construct = round->constructs.data[i];
    if (!(construct->region->is_loop ? loop_check(round, construct)
                                     : branch_check(round, construct)))
      return false;
  }
  return true;
}
