// Puts the nodes of each isolated program in the place of its call. A NoOp with
// the call's name waits for all of them.
//
// Unlike other inlining, this lets a compilation start before what the call
// waited for, and gives its status to whoever asks without running the program.

#include "holm/sdk/edges.h"
#include "holm/sdk/effect_order.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/bridge/lib/order.h"
#include "plugins/passes/bridge/lib/programs.h"

static bool has_to_wait(const HolmEffects *effects, const HolmOp *op) {
  return !op_is_any(op, HOLM_TF_TPU_COMPILE " " TPU_COMPILE_ASSERT) &&
         holm_op_has_effects(effects, op);
}

// As in "cluster/program/TPUExecute_1".
static void give_name(HolmArena *arena, HolmTable *counts, HolmMap *firsts,
                      HolmOp *op, HolmStr scope) {
  HolmStr type = holm_str_skip(holm_op_name(op), holm_op_dialect(op).size + 1);
  const char *name = holm_arena_format(arena, "%.*s/%.*s", HOLM_STR_ARG(scope),
                                       HOLM_STR_ARG(type));
  const HolmAttr *key = text_attr(op, name);
  if (!holm_map_get(firsts, key)) holm_map_set(firsts, key, op);
  size_t *count = holm_table_op(counts, holm_map_get(firsts, key));
  forget_node(op);
  holm_op_set_attr(
      op, HOLM_TF_NODE_NAME_ATTR,
      *count ? text_attr(op, holm_arena_format(arena, "%s_%zu", name, *count))
             : key);
  ++*count;
}

static void inline_program(HolmArena *arena, const HolmEffects *effects,
                           HolmOp *node, HolmOp *func) {
  const HolmOp *call = holm_node_op(node);
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  for (size_t i = 0; i < holm_op_num_operands(call); i++)
    holm_value_replace_uses(holm_block_arg(holm_func_body(func), i),
                            holm_op_operand(call, i));
  HolmValueList awaited = holm_op_operands(arena, node);
  HolmValue *start = awaited.size ? holm_island_join(node, awaited) : NULL;
  HolmStr scope = holm_node_is_named(call)
                      ? string_of(call, HOLM_TF_NODE_NAME_ATTR)
                      : holm_attr_as_str(holm_symbol_name(func));
  HolmTable *counts = holm_table_create(arena, sizeof(size_t));
  HolmMap *firsts = holm_map_create(arena);
  if (awaited.size > 1)
    give_name(arena, counts, firsts, holm_node_op(holm_value_op(start)), scope);
  HolmOp *fetch = holm_tf_executor_terminator(graph);
  HOLM_FOR_OPS (inner, holm_tf_executor_body(graph)) {
    if (inner == fetch) break;
    if (start && has_to_wait(effects, holm_node_op(inner)))
      holm_op_add_operand(inner, start);
    give_name(arena, counts, firsts, holm_node_op(inner), scope);
    holm_op_move_before(inner, node);
  }

  HolmValueList results = holm_op_operands(arena, holm_op_next(graph));
  for (size_t i = 0; i < results.size; i++) {
    if (holm_value_op(results.data[i]) == graph)
      results.data[i] =
          holm_op_operand(fetch, holm_value_index(results.data[i]));
  }
  HolmValueList controls = {0};
  if (start) HOLM_PUSH(arena, &controls, start);
  for (size_t i = holm_op_num_results(graph); i < holm_op_num_operands(fetch);
       i++)
    HOLM_PUSH(arena, &controls, holm_op_operand(fetch, i));
  HolmOp *done = make_op(node, "tf.NoOp", NO_VALUES, NO_TYPES, NULL);
  holm_node_bequeath(call, done);
  HOLM_PUSH(arena, &results,
            holm_tf_executor_control(holm_island_wrap(done, node, controls)));
  holm_op_replace(node, results);
  holm_op_erase(func);
}

static bool check_form(const HolmCalls *calls, const HolmOp *call,
                       const HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (holm_node_op(holm_op_parent(call)) == call && graph &&
      holm_graph_is_split(graph) && holm_tf_executor_has_only_islands(graph) &&
      calls->num_references(calls, func) == 1 &&
      holm_func_around(call) != func && !holm_edges_are_remembered(func) &&
      holm_flow_is_regular(calls->symbols, call))
    return true;
  return holm_op_error(call,
                       "must be the one call of its program, and both must be "
                       "in graphs with an island for each op");
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOpList all =
      holm_ops_named(arena, module, HOLM_TF_STATEFUL_PARTITIONED_CALL);
  HolmOpList sites = {0};
  HolmOpList funcs = {0};
  for (size_t i = 0; i < all.size; i++) {
    HolmOp *func = holm_flow_function(symbols, all.data[i], 0);
    if (!func || !holm_op_attr(func, PROGRAM_ATTR)) continue;
    const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
    if (!calls || !check_form(calls, all.data[i], func)) return false;
    HOLM_PUSH(arena, &sites, holm_op_parent(all.data[i]));
    HOLM_PUSH(arena, &funcs, func);
    holm_pass_explain(pass, holm_op_loc(all.data[i]),
                      "the nodes of the program take the place of its call");
  }
  if (!sites.size) return true;
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  for (size_t i = 0; effects && i < sites.size; i++)
    inline_program(arena, effects, sites.data[i], funcs.data[i]);
  return effects != NULL;
}

HOLM_PASS_PLUGIN(.name = "inline-compiled-programs",
                 .summary =
                     "Put isolated programs back into the session's graph",
                 .anchor = HOLM_MODULE,
                 .needs = BRIDGE_NEEDS "dialect:tf_executor " ORDER_NEEDS,
                 .run = run, .liberties = HOLM_LIBERTY_MOVES_EFFECTS);
