// Replaces TensorFlow 1 control flow with ops that call functions:
//
//   %f, %t = Switch %x, %p
//   %r = Merge A(%t), B(%f)         =>   %r = If %p (%x) @then @else
//
//   %m = Merge Enter(%x), %next
//   %f, %t = Switch %m, LoopCond(C(%m))
//   %next = NextIteration B(%t)     =>   %r = While (%x) @cond @body
//   %r = Exit %f
//
// Each round takes the constructs that are nested deepest. A Merge or an Exit
// leaves an Identity with its name. A round that meets something with no
// functional form changes nothing and warns, so the graph always still runs.

#include "holm/dialects/func.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/fetches.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/control_flow/functionalize/round.h"

// The top graph returns all that nothing uses, even from inside a construct.
static void unfetch_inner_nodes(const Round *round) {
  HolmFetches old = holm_fetches_of(round->arena, round->func), kept = {0};
  for (size_t i = 0; i < old.tensors.size; i++) {
    if (round_is_inner(round, old.tensors.data[i])) continue;
    HOLM_PUSH(round->arena, &kept.tensors, old.tensors.data[i]);
    HOLM_PUSH(round->arena, &kept.attrs, old.attrs.data[i]);
  }
  for (size_t i = 0; i < old.controls.size; i++) {
    if (!round_is_inner(round, old.controls.data[i]))
      HOLM_PUSH(round->arena, &kept.controls, old.controls.data[i]);
  }
  holm_fetches_set(round->arena, round->func, kept);
}

// What waits for a Switch, whichever way it goes, waits for its inputs.
static bool release_control(const Round *round, HolmOp *node) {
  HolmValue *control = holm_tf_executor_control(node);
  if (!holm_value_is_used(control)) return false;
  HolmValueList inputs = {0};
  for (size_t i = 0; i < holm_op_num_operands(node); i++) {
    HolmValue *input = holm_op_operand(node, i);
    if (holm_value_op(input))
      HOLM_PUSH(round->arena, &inputs, holm_island_control_for(input, node));
  }
  holm_value_replace_uses(control, holm_island_join(node, inputs));
  return true;
}

// Returns whether the graph has changed, and so has to be read again.
static bool release_controls(const Round *round) {
  bool has_changed = false;
  for (HolmNodeId id = 1; id < round->graph.fetch; id++) {
    if (round_is_fork(round, id))
      has_changed |= release_control(round, round->graph.nodes[id].op);
  }
  return has_changed;
}

static void convert(Round *round) {
  HolmOp *fetch = round->graph.nodes[round->graph.fetch].op;
  if (round->is_for_sessions) unfetch_inner_nodes(round);
  HolmOpList replaced = {0};
  for (size_t i = 0; i < round->order.size; i++) {
    HolmNodeId id = round->order.data[i];
    Construct *construct = round->nodes[id].construct;
    if (!construct) {
      holm_op_move_before(round->graph.nodes[id].op, fetch);
    } else if (construct->region->is_loop) {
      loop_convert(round, construct);
    } else {
      branch_convert(round, construct);
    }
  }
  for (HolmNodeId id = 1; id < round->graph.fetch; id++) {
    const Node *node = &round->nodes[id];
    if (node->construct || round_is_deepest(round, node->scope) ||
        round_is_fork(round, id))
      HOLM_PUSH(round->arena, &replaced, round->graph.nodes[id].op);
  }
  holm_nodes_erase(replaced);
  // A result may have become a value instead of a reference.
  holm_fetches_set(round->arena, round->func,
                   holm_fetches_of(round->arena, round->func));
}

// Returns whether it converted anything.
static bool take_round(HolmPass *pass, Round *round) {
  round->graph =
      holm_dataflow_read(round->arena, holm_tf_executor_graph_of(round->func));
  round->nodes = HOLM_NEW_BY_NODE(&round->graph, Node);
  if (!scopes_find(round) || !round->depth || !constructs_find(round))
    return false;
  if (release_controls(round)) return true;
  convert(round);
  for (size_t i = 0; i < round->constructs.size; i++) {
    holm_pass_add_statistic(
        pass, round->constructs.data[i]->region->is_loop ? "loops" : "branches",
        1);
  }
  return true;
}

static void functionalize(HolmPass *pass, HolmSymbols *symbols, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmUniquifier *names = holm_uniquifier_create(arena, holm_op_context(func));
  HOLM_WALK (op, func) {
    if (op == func || !holm_node_is_named(op)) continue;
    HolmStr name = node_name_of(op);
    if (!holm_uniquifier_has(names, name)) holm_uniquifier_take(names, name);
  }
  for (bool goes_on = true; goes_on;) {
    Round round = {.arena = holm_arena_create(),
                   .context = holm_op_context(func),
                   .func = func,
                   .symbols = symbols,
                   .names = names,
                   .is_for_sessions = holm_func_is_session_graph(func)};
    goes_on = take_round(pass, &round);
    holm_arena_destroy(round.arena);
  }
  holm_nodes_forget_lost_colocations(arena, func);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList funcs = {0};
  HOLM_WALK (op, module) {
    const HolmOp *graph =
        holm_op_is(op, HOLM_FUNC) ? holm_tf_executor_graph_of(op) : NULL;
    if (!graph || holm_tf_executor_has_only_islands(graph)) continue;
    if (holm_edges_are_remembered(op))
      return holm_op_error(op,
                           "has its control edges only in a list; run "
                           "--tf-executor-break-up-islands first");
    HOLM_PUSH(arena, &funcs, op);
  }
  HolmSymbols *symbols = holm_symbols_create(arena);
  for (size_t i = 0; i < funcs.size; i++)
    functionalize(pass, symbols, funcs.data[i]);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"branches", "If and Case ops that were made"},
    {"loops", "While ops that were made"},
};

HOLM_PASS_PLUGIN(.name = "functionalize-control-flow",
                 .summary = "Replace Switch and Merge with If, Case and While",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func dialect:tf dialect:tf_executor",
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run,
                 .statistics = HOLM_ROWS(STATISTICS));
