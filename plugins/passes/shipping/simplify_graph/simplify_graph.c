// Removes the nodes and the edges of a graph that compute and order nothing:
//
//   %w = Const                             %w = Const
//   %r = Identity(%w)
//   %done = NoOp after %r           =>
//   %y = MatMul(%x, %r)                    %out = MatMul(%x, %w)
//   %out = Identity(%y) after %done
//
// A control edge from a pure node stands only for the effects behind that node.
// Graphs with Switch and Merge are left alone: there an edge also says whether
// a node runs.

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf_type.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/fetches.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/model_size.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"
#include "holm/strings.h"

// The ops whose results are their operands, once no gradient is taken.
#define COPIES \
  "tf.Identity tf.IdentityN tf.PreventGradient tf.Snapshot tf.StopGradient"

// A node with more effects than this behind it is itself waited for.
enum { MAX_INHERITED = 4 };

typedef struct Simplifier {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmOp *func;
  bool has_writes;    // Then an argument may come after one in the caller.
  HolmTable *behind;  // Of HolmValueList: what an edge from a node stands for.
} Simplifier;

static HolmValueList *behind(const Simplifier *self, const HolmOp *node) {
  return holm_table_op(self->behind, node);
}

static bool is_pure(const Simplifier *self, const HolmOp *op) {
  HolmFootprint footprint = holm_effects_of(self->effects, op);
  return footprint.level < HOLM_ACCESS_READ && !footprint.must_execute &&
         !holm_tf_takes_reference(op) && !holm_op_is(op, "tf.CheckNumerics") &&
         !holm_op_attr(op, HOLM_TF_LEGACY_REPLICATE_ATTR) &&
         !holm_op_attr(op, "_pivot_for_cluster");
}

// Gathers control edges, each once.
typedef struct Edges {
  HolmArena *arena;
  HolmValueList list;
  HolmMap *is_listed;  // Made once the list is too long to search.
} Edges;

static void add_edge(Edges *edges, HolmValue *edge) {
  if (!edges->is_listed && edges->list.size > MAX_INHERITED) {
    edges->is_listed = holm_map_create(edges->arena);
    for (size_t i = 0; i < edges->list.size; i++)
      holm_map_set(edges->is_listed, edges->list.data[i], edges);
  }
  if (edges->is_listed) {
    if (holm_map_get(edges->is_listed, edge)) return;
    holm_map_set(edges->is_listed, edge, edges);
  }
  for (size_t i = 0; !edges->is_listed && i < edges->list.size; i++) {
    if (edges->list.data[i] == edge) return;
  }
  HOLM_PUSH(edges->arena, &edges->list, edge);
}

static void add_behind(const Simplifier *self, Edges *edges,
                       const HolmValue *value) {
  const HolmOp *node = holm_value_op(value);
  HolmValueList list = node ? *behind(self, node) : (HolmValueList){0};
  for (size_t i = 0; i < list.size; i++) add_edge(edges, list.data[i]);
}

// A runtime may inline a call, a branch or a loop. Then each result waits only
// for its own part of that, and each part only for the inputs that it takes.
static bool may_come_apart(const HolmOp *node) {
  return holm_flow_has_callees(holm_node_op(node));
}

// Leaves `node` waiting only for effects that its inputs do not wait for.
static void thin_edges(const Simplifier *self, HolmOp *node) {
  const HolmOp *op = holm_node_op(node);
  Edges edges = {.arena = self->arena};
  bool stands_for_itself = !is_pure(self, op);
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmOp *source = holm_value_op(holm_op_operand(op, i));
    if (!source) {
      stands_for_itself |= self->has_writes;
    } else if (may_come_apart(node) || may_come_apart(source)) {
      stands_for_itself |= behind(self, source)->size > 0;
    } else {
      add_behind(self, &edges, holm_op_operand(op, i));
    }
  }
  size_t num_implied = edges.list.size;
  for (size_t i = 0; i < holm_op_num_operands(node); i++)
    add_behind(self, &edges, holm_op_operand(node, i));
  if (holm_op_num_operands(node)) {
    holm_op_set_operands(node, (HolmValueList){0});
    for (size_t i = num_implied; i < edges.list.size; i++)
      holm_op_add_operand(node, edges.list.data[i]);
  }
  if (stands_for_itself || edges.list.size > MAX_INHERITED) {
    edges.list = (HolmValueList){0};
    HOLM_PUSH(self->arena, &edges.list, holm_tf_executor_control(node));
  }
  *behind(self, node) = edges.list;
}

// In a graph that was cut, a default that no input replaces is the value.
static bool is_copy(const Simplifier *self, const HolmOp *op) {
  if (holm_op_num_operands(op) != holm_op_num_results(op) ||
      holm_tf_takes_reference(op) || holm_op_attr(op, HOLM_TF_FED_ATTR) ||
      holm_op_attr(op, HOLM_TF_LEGACY_REPLICATE_ATTR))
    return false;
  if (holm_op_is(op, "tf.PlaceholderWithDefault"))
    return holm_op_attr(self->func, HOLM_TF_ENTRY_FUNCTION_ATTR) != NULL;
  if (!holm_op_is(op, "tf.EnsureShape"))
    return holm_words_contain(holm_str(COPIES), holm_op_name(op));
  HolmShape known = holm_value_shape(holm_op_operand(op, 0));
  HolmShape wanted = holm_shape_of_attr(self->arena, holm_op_attr(op, "shape"));
  return holm_shape_is_compatible(known, wanted) &&
         holm_shape_equal(known, holm_shape_meet(self->arena, known, wanted));
}

// A function's results keep their types, as its callers rely on those.
static void bypass(HolmOp *node) {
  const HolmOp *op = holm_node_op(node);
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValue *input = holm_op_operand(op, i),
              *output = holm_op_result(node, i);
    bool is_alike = holm_value_type(input) == holm_value_type(output);
    HOLM_FOR_USES (use, output) {
      HolmOp *user = holm_use_op(use);
      if (holm_op_next(user)
              ? is_alike || holm_str_is(holm_op_dialect(user), "tf")
              : is_alike && !holm_node_is_addressed(op))
        holm_op_set_operand(user, holm_use_index(use), input);
    }
  }
}

// The node that computes an output can have its name. A call would pass it on
// to all that is inlined.
static void take_name(HolmOp *node) {
  HolmOp *alias = holm_node_op(node);
  HolmValue *input = holm_op_operand(alias, 0);
  HolmOp *source = holm_value_op(input);
  HolmOp *op = source ? holm_node_op(source) : NULL;
  if (!op || holm_op_num_results(op) != 1 || holm_node_is_addressed(op) ||
      holm_op_attr(op, "shared_name") || holm_node_is_fed(op) ||
      holm_flow_kind(op) == HOLM_FLOW_CALL ||
      holm_value_type(input) != holm_op_result_type(alias, 0))
    return;
  holm_node_bequeath(alias, op);
  holm_value_replace_uses(holm_op_result(node, 0), input);
  holm_value_replace_uses(holm_tf_executor_control(node),
                          holm_tf_executor_control(source));
  holm_op_set_attr(alias, HOLM_TF_PINNED_ATTR, NULL);
}

static void simplify_node(const Simplifier *self, HolmOp *node) {
  thin_edges(self, node);
  HolmOp *op = holm_node_op(node);
  if (holm_op_num_operands(node) || !is_copy(self, op)) return;
  bypass(node);
  if (holm_op_attr(op, HOLM_TF_PINNED_ATTR) && holm_op_num_results(op) == 1)
    take_name(node);
}

static bool must_stay(const HolmOp *node) {
  const HolmOp *op = holm_node_op(node);
  return holm_node_is_addressed(op) ||
         holm_op_has_trait(op, HOLM_TRAIT_MUST_EXECUTE);
}

// The nodes that have to stay, and all that they wait for by control edges.
static HolmTable *find_awaited(const Simplifier *self, const HolmOp *fetch) {
  HolmTable *is_awaited = holm_table_create(self->arena, sizeof(bool));
  for (HolmOp *node = holm_op_prev(fetch); node; node = holm_op_prev(node)) {
    bool *mark = holm_table_op(is_awaited, node);
    if (!*mark && !must_stay(node)) continue;
    *mark = true;
    for (size_t i = 0; i < holm_op_num_operands(node); i++) {
      const HolmOp *source = holm_value_op(holm_op_operand(node, i));
      if (source) *(bool *)holm_table_op(is_awaited, source) = true;
    }
  }
  return is_awaited;
}

// The fetch goes on waiting for the nodes that have to stay, and for the
// effects that those do not wait for.
static void thin_fetch(const Simplifier *self, const HolmOp *graph) {
  HolmOp *fetch = holm_tf_executor_terminator(graph);
  HolmValueList operands = holm_op_operands(self->arena, fetch);
  operands.size = holm_op_num_results(graph);
  Edges edges = {.arena = self->arena};
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (node == fetch || !must_stay(node)) continue;
    HOLM_PUSH(self->arena, &operands, holm_tf_executor_control(node));
    add_behind(self, &edges, holm_tf_executor_control(node));
  }
  size_t num_implied = edges.list.size;
  for (size_t i = holm_op_num_results(graph); i < holm_op_num_operands(fetch);
       i++)
    add_behind(self, &edges, holm_op_operand(fetch, i));
  HolmTable *is_awaited = find_awaited(self, fetch);
  for (size_t i = num_implied; i < edges.list.size; i++) {
    if (!*(bool *)holm_table_op(is_awaited, holm_value_op(edges.list.data[i])))
      HOLM_PUSH(self->arena, &operands, edges.list.data[i]);
  }
  holm_op_set_operands(fetch, operands);
}

static size_t simplify(const Simplifier *self, const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_op_next(node)) simplify_node(self, node);
  }
  thin_fetch(self, graph);
  size_t count = holm_nodes_erase_unfetched(self->arena, self->func);
  holm_nodes_forget_lost_colocations(self->arena, self->func);
  return count;
}

static size_t count_writes(const HolmEffects *effects, HolmOp *module) {
  size_t count = 0;
  HOLM_WALK (op, module) {
    count += holm_op_is_node(op) &&
             holm_effects_of(effects, op).level == HOLM_ACCESS_WRITE;
  }
  return count;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Simplifier self = {.arena = arena,
                     .effects = holm_effects_get(holm_pass_analyses(pass)),
                     .behind = holm_table_create(arena, sizeof(HolmValueList))};
  if (!self.effects) return false;
  size_t num_writes = count_writes(self.effects, module);
  self.has_writes = num_writes > 0;
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    const HolmOp *graph =
        holm_op_is(func, HOLM_FUNC) ? holm_tf_executor_graph_of(func) : NULL;
    if (!graph || !holm_tf_executor_has_only_islands(graph) ||
        !holm_graph_is_split(graph) || holm_edges_are_remembered(func))
      continue;
    self.func = func;
    holm_pass_add_statistic(pass, "nodes-erased", simplify(&self, graph));
  }
  // A call may have lost its last write too.
  if (num_writes && count_writes(self.effects, module) < num_writes)
    holm_pass_repeat(pass);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"nodes-erased", "Identities, NoOps and unneeded nodes that were erased"}};

HOLM_PASS_PLUGIN(.name = "simplify-graph",
                 .summary =
                     "Remove identities, and control edges that order nothing",
                 .anchor = HOLM_MODULE,
                 .needs =
                     "dialect:func dialect:tf dialect:tf_executor "
                     "analysis:" HOLM_EFFECTS,
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES, .run = run,
                 .statistics = HOLM_ROWS(STATISTICS));
