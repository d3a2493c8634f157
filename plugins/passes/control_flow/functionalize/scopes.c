// Finds the loops and the branches that each node runs in.

#include "holm/dialects/tf_type.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/control_flow/functionalize/round.h"

typedef struct Finder {
  Round *round;
  HolmMap *outermost;  // The children of the graph itself.
  bool has_moved_loop;
} Finder;

bool round_refuse(const Round *round, HolmNodeId id, const char *reason) {
  holm_report(round->context, HOLM_SEVERITY_WARNING,
              holm_op_loc(round_op(round, id)),
              "Switch and Merge stay in this graph, as this node %s", reason);
  return false;
}

Scope *round_scope_of(const Round *round, const HolmValue *value) {
  const Node *node =
      &round->nodes[holm_dataflow_producer(&round->graph, value)];
  return node->opens && !holm_tf_executor_is_control(value)
             ? &node->opens->scopes[holm_value_index(value)]
             : node->scope;
}

bool round_is_inner(const Round *round, const HolmValue *value) {
  return round_is_deepest(round, round_scope_of(round, value));
}

HolmValueList round_arguments_of(const Round *round, HolmNodeId id) {
  HolmValueList arguments = {0};
  HOLM_WALK (op, round_op(round, id)) {
    for (size_t i = 0; i < holm_op_num_operands(op); i++) {
      HolmValue *input = holm_op_operand(op, i);
      if (holm_block_parent(holm_value_block(input)) == round->func)
        HOLM_PUSH(round->arena, &arguments, input);
    }
  }
  return arguments;
}

static size_t depth_of(const Scope *scope) {
  return scope ? scope->region->depth : 0;
}

static bool encloses(const Scope *outer, const Scope *inner) {
  while (inner && depth_of(inner) > depth_of(outer))
    inner = inner->region->parent;
  return inner == outer;
}

static Scope *frame_around(Scope *scope) {
  while (scope && !scope->region->is_loop) scope = scope->region->parent;
  return scope;
}

// Makes `*scope` the inner one of itself and `other`.
static bool narrow(Scope **scope, Scope *other) {
  if (encloses(other, *scope)) return true;
  if (!encloses(*scope, other)) return false;
  *scope = other;
  return true;
}

static Region *region_in(Finder *finder, Scope *owner, const void *key,
                         size_t num_scopes) {
  HolmArena *arena = finder->round->arena;
  HolmMap **children = owner ? &owner->children : &finder->outermost;
  if (!*children) *children = holm_map_create(arena);
  Region *region = holm_map_get(*children, key);
  if (region) return region;
  region = HOLM_NEW(arena, Region, 1);
  *region = (Region){.parent = owner,
                     .scopes = HOLM_NEW(arena, Scope, num_scopes),
                     .num_scopes = num_scopes};
  for (size_t i = 0; i < num_scopes; i++) region->scopes[i].region = region;
  holm_map_set(*children, key, region);
  return region;
}

static void set_depth(Round *round, Region *region) {
  region->depth = depth_of(region->parent) + 1;
  if (region->depth > round->depth) round->depth = region->depth;
}

static HolmValue *original_of(const Round *round, HolmValue *value) {
  HolmValue *original =
      round->nodes[holm_dataflow_producer(&round->graph, value)].copies;
  return original ? original : value;
}

static void note_copy(Round *round, HolmNodeId id) {
  const HolmOp *op = holm_node_op(round_op(round, id));
  if (!holm_op_is(op, HOLM_TF_IDENTITY) && !holm_tf_executor_is_switch(op))
    return;
  if (!holm_node_is_fed(op) &&
      !holm_tf_type_is_ref(holm_op_operand_type(op, 0)))
    round->nodes[id].copies = original_of(round, holm_op_operand(op, 0));
}

static bool open_branch(Finder *finder, HolmNodeId id) {
  Round *round = finder->round;
  const HolmOp *op = round_op(round, id);
  Node *node = &round->nodes[id];
  size_t count = holm_op_num_results(op) - 1;
  node->opens = region_in(finder, node->scope,
                          original_of(round, holm_op_operand(op, 1)), count);
  set_depth(round, node->opens);
  return node->opens->num_scopes == count ||
         round_refuse(round, id, "has other outputs than a Switch beside it");
}

// A loop is in a branch if any of its inputs is, even one that comes later.
static bool enter_loop(Finder *finder, HolmNodeId id) {
  Round *round = finder->round;
  Node *node = &round->nodes[id];
  Region *loop = region_in(finder, frame_around(node->scope),
                           holm_op_attr(round_op(round, id), "frame_name"), 1);
  const Scope *before = loop->parent;
  if (!narrow(&loop->parent, node->scope))
    return round_refuse(round, id, "enters its loop from another branch");
  for (const Scope *outer = loop->parent; outer;
       outer = outer->region->parent) {
    if (outer->region == loop)
      return round_refuse(round, id, "enters a loop that it is already in");
  }
  finder->has_moved_loop |= loop->is_loop && before != loop->parent;
  loop->is_loop = true;
  set_depth(round, loop);
  node->scope = loop->scopes;
  return true;
}

static bool merges_back_edge(const Round *round, HolmNodeId id) {
  HOLM_FOR_INPUTS(edge, &round->graph, id) {
    if (round_kind(round, edge->producer) == HOLM_NODE_SOURCE) return true;
  }
  return false;
}

static bool close_branch(Round *round, HolmNodeId id) {
  const HolmOp *op = round_op(round, id);
  size_t count = holm_tf_executor_num_data_operands(op);
  const Scope *first = round_scope_of(round, holm_op_operand(op, 0));
  Region *region = first ? first->region : NULL;
  bool fits = region && !region->is_loop && region->num_scopes == count;
  bool *is_seen = HOLM_NEW(round->arena, bool, count);
  for (size_t i = 0; fits && i < holm_op_num_operands(op); i++) {
    const Scope *scope = round_scope_of(round, holm_op_operand(op, i));
    if (i >= count) {
      fits = encloses(scope, region->parent);
      continue;
    }
    fits = scope && scope->region == region && !is_seen[scope - region->scopes];
    if (fits) is_seen[scope - region->scopes] = true;
  }
  if (!fits)
    return round_refuse(round, id,
                        "does not take one value from each arm of a branch");
  region->is_merged = true;
  round->nodes[id].closes = region;
  round->nodes[id].scope = region->parent;
  return true;
}

// A ControlTrigger runs whether or not its inputs do.
static bool join_inputs(Round *round, HolmNodeId id) {
  bool is_trigger = round_kind(round, id) == HOLM_NODE_TRIGGER;
  HOLM_FOR_INPUTS(edge, &round->graph, id) {
    Scope *scope =
        round_scope_of(round, holm_op_operand(edge->user, edge->operand));
    if (is_trigger && scope) scope->region->is_merged = true;
    if (!narrow(&round->nodes[id].scope,
                is_trigger ? frame_around(scope) : scope))
      return round_refuse(round, id, "has inputs from unrelated branches");
  }
  return true;
}

static bool place(Finder *finder, HolmNodeId id) {
  Round *round = finder->round;
  Node *node = &round->nodes[id];
  HolmNodeKind kind = round_kind(round, id);
  *node = (Node){0};
  if (kind == HOLM_NODE_MERGE && !merges_back_edge(round, id))
    return close_branch(round, id);
  if (!join_inputs(round, id)) return false;
  note_copy(round, id);
  if (kind == HOLM_NODE_ENTER) return enter_loop(finder, id);
  if (kind == HOLM_NODE_SWITCH &&
      round_kind(round, round_input(round, id, 1)) != HOLM_NODE_LOOP_COND)
    return open_branch(finder, id);
  if (kind == HOLM_NODE_ISLAND || kind == HOLM_NODE_TRIGGER ||
      kind == HOLM_NODE_SOURCE)
    return true;
  if (!node->scope || !node->scope->region->is_loop)
    return round_refuse(round, id, "is not directly in a loop");
  if (kind == HOLM_NODE_EXIT) {
    node->closes = node->scope->region;
    node->scope = node->closes->parent;
  }
  return true;
}

// A Source comes before the nodes that tell which loop it is in.
static bool place_sources(Round *round) {
  for (HolmNodeId id = 1; id < round->graph.fetch; id++) {
    if (round_kind(round, id) != HOLM_NODE_SINK) continue;
    HolmNodeId source = round_input(round, id, 0);
    if (!source) return round_refuse(round, id, "leads into another graph");
    round->nodes[source].scope = round->nodes[id].scope;
  }
  return true;
}

// So its users have been placed as if it were in none.
static bool check_back_edges(const Round *round) {
  for (HolmNodeId id = 1; id < round->graph.fetch; id++) {
    HolmNodeKind kind = round_kind(round, id);
    HOLM_FOR_INPUTS(edge, &round->graph, id) {
      if (round_kind(round, edge->producer) == HOLM_NODE_SOURCE &&
          ((kind != HOLM_NODE_MERGE && kind != HOLM_NODE_SINK) ||
           round->nodes[edge->producer].scope != round->nodes[id].scope))
        return round_refuse(round, id,
                            "takes a back edge, but is no Merge of its loop");
    }
  }
  return true;
}

// An edge can be led to a call, but an operand could not be passed to one.
static bool check_controls(const Round *round) {
  for (HolmNodeId id = 1; round->depth && id < round->graph.fetch; id++) {
    if (round->graph.nodes[id].control_is_captured)
      return round_refuse(round, id,
                          "gives its control to an op as an operand");
  }
  return true;
}

bool scopes_find(Round *round) {
  Finder finder = {.round = round, .has_moved_loop = true};
  while (finder.has_moved_loop) {
    finder.has_moved_loop = false;
    round->depth = 0;
    for (HolmNodeId id = 1; id < round->graph.fetch && !finder.has_moved_loop;
         id++) {
      if (!place(&finder, id)) return false;
    }
  }
  return place_sources(round) && check_back_edges(round) &&
         check_controls(round);
}
