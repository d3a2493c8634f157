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

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "plugins/lib/export_form.h"
#include "plugins/passes/ordering/update_control_dependencies/branches.h"

// What TensorFlow 1 control flow does to a node.
typedef struct Flow {
  uint32_t num_frames;
  bool may_be_dead;
  HolmValue *trigger;      // Follows the node even if that is dead.
  const HolmOp *follower;  // The last node that was seen to wait for it.
} Flow;

typedef struct Updater {
  HolmArena *arena;
  const HolmEffects *effects;
  HolmTable *flows;  // NULL if the graph has only islands.
  HolmOpList producers;
  HolmValueList operands;
} Updater;

static Flow *flow_of(const Updater *updater, const HolmOp *node) {
  return holm_table_op(updater->flows, node);
}

static bool has_only_islands(const HolmBlock *graph) {
  HOLM_FOR_OPS (node, graph) {
    if (holm_op_next(node) && !holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND))
      return false;
  }
  return true;
}

static void trace_flow(Updater *updater, HolmOp *node) {
  Flow *flow = flow_of(updater, node);
  updater->producers.size = 0;
  holm_op_collect_producers(updater->arena, node, &updater->producers);
  for (size_t i = 0; i < updater->producers.size; i++) {
    const Flow *input = flow_of(updater, updater->producers.data[i]);
    if (input->num_frames > flow->num_frames)
      flow->num_frames = input->num_frames;
    flow->may_be_dead |= input->may_be_dead;
  }
  flow->may_be_dead |= holm_op_is(node, HOLM_TF_EXECUTOR_SWITCH) ||
                       holm_op_is(node, HOLM_TF_EXECUTOR_SWITCH_N);
  flow->num_frames += holm_op_is(node, HOLM_TF_EXECUTOR_ENTER);
  flow->num_frames -=
      flow->num_frames && holm_op_is(node, HOLM_TF_EXECUTOR_EXIT);
}

// An edge that is live once `island` has run or is known not to.
static HolmValue *live_control(const Updater *updater, HolmOp *island) {
  HolmValue *control = holm_tf_executor_control(island);
  Flow *flow = flow_of(updater, island);
  if (!flow->may_be_dead) return control;
  if (flow->trigger) return flow->trigger;
  const HolmType *type = holm_value_type(control);
  const HolmOp *trigger = holm_op_create_before(
      holm_op_next(island),
      &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_CONTROL_TRIGGER,
                    .loc = holm_op_loc(island),
                    .operands = {&control, 1, 0},
                    .result_types = {&type, 1, 0}});
  flow->trigger = holm_op_result(trigger, 0);
  return flow->trigger;
}

static void note_old_edges(const Updater *updater, const HolmOp *node) {
  for (size_t i = holm_tf_executor_num_data_operands(node);
       i < holm_op_num_operands(node); i++) {
    const HolmOp *source = holm_value_op(holm_op_operand(node, i));
    if (holm_op_is(source, HOLM_TF_EXECUTOR_CONTROL_TRIGGER) &&
        holm_op_num_operands(source) == 1)
      source = holm_value_op(holm_op_operand(source, 0));
    if (source) flow_of(updater, source)->follower = node;
  }
}

static void add_edges(const Updater *updater, HolmOp *node,
                      HolmOpList awaited) {
  note_old_edges(updater, node);
  for (size_t i = 0; i < awaited.size; i++) {
    if (flow_of(updater, awaited.data[i])->follower != node)
      holm_op_add_operand(node, live_control(updater, awaited.data[i]));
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

static bool update_graph(Updater *updater, const HolmBlock *graph) {
  const HolmEffects *effects = updater->effects;
  HolmArena *arena = updater->arena;
  HolmSequence *sequence =
      effects->sequence(effects, arena, HOLM_ORDER_CUSTOMARY);
  updater->flows =
      has_only_islands(graph) ? NULL : holm_table_create(arena, sizeof(Flow));
  Branches last = {0};
  Branches spare = {0};
  HOLM_FOR_OPS (node, graph) {
    const HolmOp *op = holm_tf_executor_wrapped_op(node);
    bool is_fetch = !holm_op_next(node);
    if (updater->flows && !is_fetch) {
      trace_flow(updater, node);
      if (!op || flow_of(updater, node)->num_frames) continue;
    }
    Branches branches = {spare.data, 0, spare.capacity};
    if (op && !branches_read(arena, op, &branches)) return false;
    branches_move(effects, sequence, last, branches);
    spare = last;
    last = branches;

    HolmOpList awaited = effects->append(sequence, node);
    if (updater->flows) {
      add_edges(updater, node, awaited);
    } else {
      replace_edges(updater, node, awaited);
    }
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  Updater updater = {.arena = holm_pass_arena(pass)};
  HolmOpList graphs = {0};
  if (!export_form_find_graphs(updater.arena, module, &graphs)) return false;
  updater.effects = holm_effects_get(pass);
  if (!updater.effects) return false;
  for (size_t i = 0; i < graphs.size; i++) {
    if (!update_graph(&updater, holm_tf_executor_body(graphs.data[i])))
      return false;
  }
  return true;
}

HOLM_PASS_PLUGIN(
        .name = "tf-executor-update-control-dependencies",
        .summary = "Give a graph the control edges that its effects need",
        .anchor = HOLM_MODULE,
        .needs = "dialect:tf_executor analysis:" HOLM_EFFECTS, .run = run);
