// Gives each op an island of its own, and keeps all order with control edges:
//
//   %x, %c = island(%in) {          %a     = island(%in) wraps assign(%v)
//     assign(%v)                    %x, %r = island(%a) wraps read(%v)
//     %x = read(%v)          =>     %p     = island(%r) wraps print()
//     print()                       fetch %x, %p
//     yield %x
//   }
//   fetch %x
//
// What waited for an island, or used its results, waits for all that was in it.
// A function that lists the edges of its model gets those back instead.

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/effect_order.h"
#include "holm/sdk/export_form.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/ordering/break_up_islands/guard.h"

// An op of the island that is being broken up.
typedef struct Part {
  HolmOp *op;
  size_t first_awaited;  // Its ops end where the next part's start.
  bool has_operand_inside;
} Part;

typedef struct Note {
  bool is_awaited;  // For an op: another in its island waits for it.
  bool is_used;     // Another there takes one of its results.
  // For a node: the last one that was seen to wait for it.
  const HolmOp *follower;
  HolmValueList *exits;  // Those that it is to wait for, the latest first.
} Note;

typedef struct Breaker {
  HolmArena *arena;
  const HolmEffects *effects;

  HolmTable *notes;
  bool has_only_islands;  // The current graph.
  Guard guard;
  HOLM_LIST(Part) parts;
  HolmOpList awaited;
  HolmValueList controls;
  HolmValueList sinks;
} Breaker;

static Note *note_of(const Breaker *breaker, const HolmOp *op) {
  return holm_table_op(breaker->notes, op);
}

// TensorFlow's runtime lowers these, and then runs only those of their effects
// that a control edge asks for.
static bool is_stateful_control_flow(const HolmOp *op) {
  return holm_flow_has_callees(op) && holm_flow_kind(op) != HOLM_FLOW_CALL &&
         !holm_attr_is_true(holm_op_attr(op, "is_stateless"));
}

// The same holds for a call that it inlines, and a data edge from that waits
// only for the ops that compute the value.
static bool needs_own_edges(const Breaker *breaker, const HolmOp *op) {
  return is_stateful_control_flow(op) ||
         (holm_op_may_be_inlined(op) &&
          holm_op_has_effects(breaker->effects, op));
}

static void find_parts(Breaker *breaker, const HolmBlock *body) {
  const HolmEffects *effects = breaker->effects;
  // TensorFlow's conventions leave out what its older graphs depend on, such as
  // the reading of a reference.
  HolmSequence *sequence = effects->sequence(
      effects, breaker->arena,
      breaker->has_only_islands ? HOLM_ORDER_CUSTOMARY : HOLM_ORDER_ACTUAL);
  breaker->parts.size = breaker->awaited.size = 0;
  HOLM_FOR_OPS (op, body) {
    Part part = {.op = op, .first_awaited = breaker->awaited.size};
    bool is_yield = !holm_op_next(op);
    HolmOpList awaited =
        is_yield ? (HolmOpList){0} : effects->append(sequence, op);
    for (size_t i = 0; i < awaited.size; i++) {
      HOLM_PUSH(breaker->arena, &breaker->awaited, awaited.data[i]);
      note_of(breaker, awaited.data[i])->is_awaited = true;
    }
    for (size_t i = 0; !is_yield && i < holm_op_num_operands(op); i++) {
      const HolmOp *producer = holm_value_op(holm_op_operand(op, i));
      if (!producer || holm_op_block(producer) != body) continue;
      part.has_operand_inside = true;
      note_of(breaker, producer)->is_used = true;
    }
    HOLM_PUSH(breaker->arena, &breaker->parts, part);
  }
}

// The edge that the first ops of an island wait for, or NULL.
static HolmValue *join_entries(Breaker *breaker, HolmOp *island) {
  HolmValueList entries = holm_op_operands(breaker->arena, island);
  const HolmOp *yield = holm_tf_executor_terminator(island);
  for (size_t i = 0; i < holm_op_num_operands(yield); i++) {
    const HolmOp *node = holm_value_op(holm_op_operand(yield, i));
    if (node && holm_op_block(node) == holm_op_block(island))
      HOLM_PUSH(breaker->arena, &entries, holm_tf_executor_control(node));
  }
  return entries.size ? holm_island_join(island, entries) : NULL;
}

static void move_out(Breaker *breaker, const Part *part, HolmOp *island,
                     HolmValue *entry) {
  HolmValueList *controls = &breaker->controls;
  controls->size = 0;
  for (size_t i = part->first_awaited; i < part[1].first_awaited; i++) {
    const HolmOp *earlier = holm_op_parent(breaker->awaited.data[i]);
    HOLM_PUSH(breaker->arena, controls, holm_tf_executor_control(earlier));
  }
  bool needs_edges = needs_own_edges(breaker, part->op);
  bool is_first = !controls->size && !part->has_operand_inside;
  if (entry && (is_first || (needs_edges && !controls->size)))
    HOLM_PUSH(breaker->arena, controls, entry);
  HolmValue *guard = is_first && !breaker->has_only_islands
                         ? guard_edge_for(&breaker->guard, part->op)
                         : NULL;
  if (guard) HOLM_PUSH(breaker->arena, controls, guard);

  const HolmOp *own = holm_island_wrap(part->op, island, *controls);
  const Note *note = note_of(breaker, part->op);
  if (!note->is_awaited && (needs_edges || !note->is_used))
    HOLM_PUSH(breaker->arena, &breaker->sinks, holm_tf_executor_control(own));
}

static void make_consumers_wait(Breaker *breaker, const HolmOp *island,
                                HolmValue *exit) {
  for (size_t i = 0; i + 1 < holm_op_num_results(island); i++) {
    HOLM_FOR_USES (use, holm_op_result(island, i)) {
      Note *note = note_of(breaker, holm_op_ancestor_in(holm_use_op(use),
                                                        holm_op_block(island)));
      if (!note->exits)
        note->exits = HOLM_NEW(breaker->arena, HolmValueList, 1);
      HOLM_PUSH(breaker->arena, note->exits, exit);
    }
  }
}

static void break_up(Breaker *breaker, HolmOp *island) {
  const HolmBlock *body = holm_tf_executor_body(island);
  if (!breaker->has_only_islands) guard_island(&breaker->guard, island);
  find_parts(breaker, body);
  HolmValue *entry = join_entries(breaker, island);
  breaker->sinks.size = 0;
  for (size_t i = 0; i + 1 < breaker->parts.size; i++)
    move_out(breaker, &breaker->parts.data[i], island, entry);

  HolmValue *exit = holm_island_join(island, breaker->sinks);
  holm_value_replace_uses(holm_tf_executor_control(island), exit);
  make_consumers_wait(breaker, island, exit);
  holm_op_replace(island,
                  holm_op_operands(breaker->arena, holm_block_last(body)));
}

// Notes that `node` follows the producer of `value`, and returns whether that
// is news.
static bool follow(const Breaker *breaker, const HolmOp *node,
                   const HolmValue *value) {
  const HolmOp *producer = holm_value_op(value);
  Note *note = producer ? note_of(breaker, producer) : NULL;
  if (!note || note->follower == node) return false;
  note->follower = node;
  return true;
}

static void add_exits(const Breaker *breaker, HolmOp *node) {
  HolmValueList *exits = note_of(breaker, node)->exits;
  if (!exits) return;
  for (size_t i = 0; i < holm_op_num_operands(node); i++)
    follow(breaker, node, holm_op_operand(node, i));
  while (exits->size) {
    HolmValue *exit = HOLM_POP(exits);
    if (follow(breaker, node, exit)) holm_op_add_operand(node, exit);
  }
}

static bool is_fetched(const HolmValue *control, const HolmOp *fetch) {
  HOLM_FOR_USES (use, control) {
    if (holm_use_op(use) == fetch) return true;
  }
  return false;
}

static bool break_up_graph(HolmPass *pass, Breaker *breaker, HolmBlock *graph) {
  HolmOp *fetch = holm_block_last(graph);
  // Backwards, so that the consumers of an island are in their final form.
  for (HolmOp *node = holm_op_prev(fetch), *previous; node; node = previous) {
    previous = holm_op_prev(node);
    if (holm_island_needs_split(node)) {
      if (!holm_island_check_split(node)) return false;
      break_up(breaker, node);
      holm_pass_add_statistic(pass, "islands-broken-up", 1);
    } else if (holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND) &&
               holm_island_is_empty(node)) {
      holm_island_fill(breaker->arena, node);
    }
  }

  HolmValueList stateful = {0};
  HOLM_FOR_OPS (node, graph) {
    add_exits(breaker, node);
    const HolmOp *op = holm_tf_executor_wrapped_op(node);
    if (is_stateful_control_flow(op) ||
        (breaker->has_only_islands && needs_own_edges(breaker, op) &&
         !holm_value_is_used(holm_tf_executor_control(node)) &&
         holm_op_is_used(node)))
      HOLM_PUSH(breaker->arena, &stateful, holm_tf_executor_control(node));
  }
  for (size_t i = 0; i < stateful.size; i++) {
    if (!is_fetched(stateful.data[i], fetch))
      holm_op_add_operand(fetch, stateful.data[i]);
  }
  return true;
}

static bool split_and_restore(HolmPass *pass, const HolmEffects *effects,
                              HolmOp *func) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(holm_tf_executor_graph_of(func)))
    holm_pass_add_statistic(pass, "islands-broken-up",
                            holm_island_needs_split(node));
  return holm_edges_restore(effects, func);
}

// Whether a graph is still just the nodes of a model, with their edges.
static bool is_as_read(const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_op_next(node) && !holm_node_is_named(holm_node_op(node)))
      return false;
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList graphs = {0};
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!holm_op_is(func, HOLM_FUNC) || !holm_func_body(func)) continue;
    // A new graph gets the edges that it needs, and then the customary ones.
    if (!holm_tf_executor_graph_of(func)) holm_pass_repeat(pass);
    HolmOp *graph = holm_export_form_graph(func);
    if (!graph) return false;
    HOLM_PUSH(arena, &graphs, graph);
  }
  Breaker breaker = {.arena = arena,
                     .effects = holm_effects_get(holm_pass_analyses(pass)),
                     .notes = holm_table_create(arena, sizeof(Note)),
                     .guard = guard_create(arena)};
  if (!breaker.effects) return false;
  for (size_t i = 0; i < graphs.size; i++) {
    HolmOp *func = holm_op_parent(graphs.data[i]);
    if (holm_edges_are_remembered(func)) {
      if (!split_and_restore(pass, breaker.effects, func)) return false;
      continue;
    }
    if (is_as_read(graphs.data[i])) continue;
    breaker.has_only_islands =
        holm_tf_executor_has_only_islands(graphs.data[i]);
    if (!break_up_graph(pass, &breaker, holm_tf_executor_body(graphs.data[i])))
      return false;
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"islands-broken-up", "Islands that were replaced by one for each op"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-executor-break-up-islands",
        .summary = "Give each op an island, keeping order with control edges",
        .anchor = HOLM_MODULE,
        .needs = "dialect:tf dialect:tf_executor analysis:" HOLM_EFFECTS,
        .liberties = HOLM_LIBERTY_REPLACES_EDGES, .run = run,
        .statistics = HOLM_ROWS(STATISTICS));
