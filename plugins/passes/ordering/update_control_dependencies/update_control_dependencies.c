// Replaces the control edges of a graph with those that its effects need, in
// the order of its text:
//
//   %a = island wraps assign(%v)           %a = island wraps assign(%v)
//   %x, %n = island(%a) wraps neg()   =>   %x, %n = island wraps neg()
//   %y, %r = island wraps read(%v)         %y, %r = island(%a) wraps read(%v)
//   fetch %y                               fetch %y, %r
//
// In a graph with TensorFlow 1 control flow, edges also say what runs at all.
// There the old ones stay, and new ones make no island dead and cross no frame.
//
// The edges of a model stay too, as its author may know of an order that no op
// declares. Its top graph gains none: they would make a session run more.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/deadness.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/effect_order.h"
#include "holm/sdk/export_form.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"

typedef struct Note {
  HolmValue *trigger;      // Follows the node even if that is dead.
  const HolmOp *follower;  // The last node that was seen to wait for it.
} Note;

typedef struct Updater {
  HolmPass *pass;
  HolmArena *arena;
  const HolmEffects *effects;
  HolmDataflow nodes;
  HolmDeadness *liveness;  // NULL if the graph has only islands.
  HolmTable *notes;
  HolmValueList operands;
} Updater;

static Note *note_of(const Updater *updater, const HolmOp *node) {
  return holm_table_op(updater->notes, node);
}

static HolmRunState state_of(const Updater *updater, const HolmOp *node) {
  return holm_op_next(node) ? holm_deadness_of(updater->liveness,
                                               holm_tf_executor_control(node))
                            : (HolmRunState){.condition = HOLM_ALWAYS};
}

// An edge from `island` that cannot keep `node` from running.
static HolmValue *edge_between(const Updater *updater, HolmOp *island,
                               const HolmOp *node) {
  HolmValue *control = holm_tf_executor_control(island);
  if (holm_deadness_implies(updater->liveness, state_of(updater, node),
                            state_of(updater, island)))
    return control;
  Note *note = note_of(updater, island);
  if (note->trigger) return note->trigger;
  const HolmType *type = holm_value_type(control);
  const HolmOp *trigger = holm_op_create_before(
      holm_op_next(island),
      &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_CONTROL_TRIGGER,
                    .loc = holm_op_loc(island),
                    .operands = {&control, 1, 0},
                    .result_types = {&type, 1, 0}});
  note->trigger = holm_op_result(trigger, 0);
  return note->trigger;
}

static void note_old_edges(const Updater *updater, const HolmOp *node) {
  for (size_t i = holm_tf_executor_num_data_operands(node);
       i < holm_op_num_operands(node); i++) {
    const HolmOp *source = holm_value_op(holm_op_operand(node, i));
    if (holm_op_is(source, HOLM_TF_EXECUTOR_CONTROL_TRIGGER) &&
        holm_op_num_operands(source) == 1)
      source = holm_value_op(holm_op_operand(source, 0));
    if (source) note_of(updater, source)->follower = node;
  }
}

static void add_edges(const Updater *updater, HolmOp *node,
                      HolmOpList awaited) {
  note_old_edges(updater, node);
  for (size_t i = 0; i < awaited.size; i++) {
    if (note_of(updater, awaited.data[i])->follower != node)
      holm_op_add_operand(node, edge_between(updater, awaited.data[i], node));
  }
}

static void replace_edges(Updater *updater, HolmOp *node, HolmOpList awaited) {
  HolmValueList *operands = &updater->operands;
  operands->size = 0;
  size_t num_data = holm_tf_executor_num_data_operands(node);
  if (!awaited.size && num_data == holm_op_num_operands(node)) return;
  for (size_t i = 0; i < num_data; i++)
    HOLM_PUSH(updater->arena, operands, holm_op_operand(node, i));
  for (size_t i = 0; i < awaited.size; i++)
    HOLM_PUSH(updater->arena, operands,
              holm_tf_executor_control(awaited.data[i]));
  holm_op_set_operands(node, *operands);
}

// TensorFlow's conventions give no edge to an op such as tf.CheckNumerics,
// which touches nothing, yet must run.
static void fetch_checks(const Updater *updater, const HolmOp *graph) {
  HolmOp *fetch = holm_tf_executor_terminator(graph);
  HolmTable *is_reached = holm_table_create(updater->arena, sizeof(bool));
  HolmOpList producers = {0};
  for (HolmOp *node = fetch; node; node = holm_op_prev(node)) {
    if (node != fetch && !*(bool *)holm_table_op(is_reached, node)) {
      if (holm_effects_is_removable(updater->effects, node)) continue;
      holm_op_add_operand(fetch, holm_tf_executor_control(node));
    }
    holm_op_collect_producers(updater->arena, node, &producers);
    while (producers.size)
      *(bool *)holm_table_op(is_reached, HOLM_POP(&producers)) = true;
  }
}

static bool update_graph(Updater *updater, const HolmOp *graph) {
  HolmArena *arena = updater->arena;
  HolmNodeSequence sequence =
      holm_node_sequence_create(arena, updater->effects, HOLM_ORDER_CUSTOMARY);
  updater->liveness = NULL;
  if (!holm_tf_executor_has_only_islands(graph)) {
    updater->nodes = holm_dataflow_read(arena, graph);
    updater->liveness = holm_deadness_compute(&updater->nodes);
  }
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (updater->liveness && holm_op_next(node) &&
        (!holm_tf_executor_wrapped_op(node) ||
         state_of(updater, node).frame != HOLM_ROOT_FRAME))
      continue;
    HolmOpList awaited = {0};
    if (!holm_node_sequence_append(&sequence, node, &awaited)) return false;
    if (updater->liveness) {
      add_edges(updater, node, awaited);
    } else {
      replace_edges(updater, node, awaited);
    }
  }
  if (!updater->liveness) fetch_checks(updater, graph);
  return true;
}

static bool update_function(Updater *updater, HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  bool is_of_model =
      holm_func_has_named_nodes(func) || holm_func_is_session_graph(func);
  if (!is_of_model && holm_graph_is_split(graph)) {
    holm_edges_forget(func);
    return update_graph(updater, graph);
  }
  if (holm_edges_are_remembered(func) &&
      !holm_edges_restore(updater->effects, func))
    return false;
  if (holm_func_is_session_graph(func) ||
      !holm_tf_executor_has_only_islands(graph))
    return true;
  if (!holm_graph_order_effects(updater->arena, updater->effects, graph))
    return false;
  holm_graph_fetch_effects(updater->arena, updater->effects, graph);
  if (!is_of_model && holm_graph_is_split(graph))
    holm_pass_repeat(updater->pass);
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  Updater updater = {pass, .arena = holm_pass_arena(pass)};
  updater.notes = holm_table_create(updater.arena, sizeof(Note));
  HolmOpList graphs = {0};
  if (!holm_export_form_find_graphs(updater.arena, module, &graphs))
    return false;
  updater.effects = holm_effects_get(holm_pass_analyses(pass));
  if (!updater.effects) return false;
  for (size_t i = 0; i < graphs.size; i++) {
    if (!update_function(&updater, holm_op_parent(graphs.data[i])))
      return false;
  }
  return true;
}

HOLM_PASS_PLUGIN(
        .name = "tf-executor-update-control-dependencies",
        .summary = "Give a graph the control edges that its effects need",
        .anchor = HOLM_MODULE,
        .needs = "dialect:tf dialect:tf_executor analysis:" HOLM_EFFECTS,
        .liberties = HOLM_LIBERTY_REPLACES_EDGES, .run = run);
