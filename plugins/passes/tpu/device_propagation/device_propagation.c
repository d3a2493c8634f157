// Places an op that only passes values on where those values already are, if
// that is one TPU:
//
//   func(%x {tf.device = TPU:0}) {      func(%x {...}) -> {tf.device = TPU:0} {
//     %y = Identity(%x)            =>     %y = Identity(%x) {device = TPU:0}
//     fetch %y                            fetch %y
//   }                                   }
//
// Each such op counts the inputs whose device is not yet known. A value is
// visited once, when its device becomes known, so loops need no second sweep.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/device_name.h"

#define OPS_PLACED "ops-placed"

typedef struct Entry {
  // Of a value, its TPU. Of an op, the TPU of the inputs seen so far.
  const HolmAttr *device;
  // Zero for an op that is not, or no longer, to be placed.
  size_t unknown_inputs;
} Entry;

typedef struct Propagator {
  HolmArena *arena;
  HolmTable *entries;
  HolmValueList on_tpu;  // The values whose device is known.
  size_t ops_placed;
} Propagator;

static Entry *value_entry(Propagator *propagator, const HolmValue *value) {
  return holm_table_value(propagator->entries, value);
}

static bool is_tpu(const HolmAttr *device) {
  return holm_device_name_has_type(holm_attr_as_str(device), "TPU");
}

static void learn(Propagator *propagator, HolmValue *value,
                  const HolmAttr *device) {
  value_entry(propagator, value)->device = device;
  HOLM_PUSH(propagator->arena, &propagator->on_tpu, value);
}

// `op` is a node of the graph, or the op that one wraps.
static void learn_results(Propagator *propagator, const HolmOp *op,
                          const HolmAttr *device) {
  const HolmOp *parent = holm_op_parent(op);
  const HolmOp *node = holm_op_is(parent, HOLM_TF_EXECUTOR_GRAPH) ? op : parent;
  for (size_t i = 0; i + 1 < holm_op_num_results(node); i++)
    learn(propagator, holm_op_result(node, i), device);
}

// Whether the device of an operand has a say in that of its op.
static bool is_input(const HolmOp *op, const HolmValue *operand) {
  if (holm_tf_executor_is_control(operand) ||
      holm_type_is(holm_value_type(operand), HOLM_TF_EXECUTOR_TOKEN))
    return false;
  // One LoopCond steers the Switches of a loop, wherever each of them is.
  return !holm_op_is(op, HOLM_TF_EXECUTOR_SWITCH) ||
         !holm_op_is(holm_value_op(operand), HOLM_TF_EXECUTOR_LOOP_COND);
}

static void await_inputs(Propagator *propagator, const HolmOp *op) {
  Entry *entry = holm_table_op(propagator->entries, op);
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    entry->unknown_inputs += is_input(op, holm_op_operand(op, i));
}

static bool routes_values(const HolmOp *node) {
  return holm_op_is(node, HOLM_TF_EXECUTOR_ENTER) ||
         holm_op_is(node, HOLM_TF_EXECUTOR_EXIT) ||
         holm_op_is(node, HOLM_TF_EXECUTOR_MERGE) ||
         holm_op_is(node, HOLM_TF_EXECUTOR_SWITCH);
}

static bool follows_inputs(const HolmOp *wrapped) {
  return holm_op_is(wrapped, HOLM_TF_IDENTITY) ||
         holm_op_is(wrapped, HOLM_TF_IDENTITY_N) ||
         holm_op_is(wrapped, "tf.Shape");
}

// A Sink stands for its back edge, unless the two halves disagree.
static bool is_sound_back_edge(const HolmOp *node) {
  return holm_op_is(node, HOLM_TF_EXECUTOR_SINK) &&
         holm_tf_string_attr(node, HOLM_TF_DEVICE_ATTR) ==
             holm_tf_string_attr(holm_tf_executor_source_of(node),
                                 HOLM_TF_DEVICE_ATTR);
}

static void survey(Propagator *propagator, const HolmOp *node) {
  const HolmOp *wrapped = holm_tf_executor_wrapped_op(node);
  bool is_back_edge = !wrapped && is_sound_back_edge(node);
  if (!wrapped && !is_back_edge && !routes_values(node)) return;

  const HolmOp *op = wrapped ? wrapped : node;
  const HolmAttr *device = holm_op_attr(op, HOLM_TF_DEVICE_ATTR);
  if (!holm_attr_as_str(device).size) {
    if (!wrapped || follows_inputs(wrapped)) await_inputs(propagator, op);
  } else if (is_tpu(device)) {
    learn_results(propagator,
                  is_back_edge ? holm_tf_executor_source_of(op) : op, device);
  }
}

static void place(Propagator *propagator, HolmOp *op, const HolmAttr *device) {
  if (holm_op_is(op, HOLM_TF_EXECUTOR_SINK)) {
    holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, device);
    op = holm_tf_executor_source_of(op);
  }
  holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, device);
  learn_results(propagator, op, device);
  propagator->ops_placed++;
}

static void visit(Propagator *propagator, const HolmValue *value) {
  const HolmAttr *device = value_entry(propagator, value)->device;
  HOLM_FOR_USES (use, value) {
    HolmOp *user = holm_use_op(use);
    Entry *entry = holm_table_op(propagator->entries, user);
    if (!entry->unknown_inputs || !is_input(user, value)) continue;
    if (entry->device && entry->device != device) {
      entry->unknown_inputs = 0;
      continue;
    }
    entry->device = device;
    if (!--entry->unknown_inputs) place(propagator, user, device);
  }
}

static void place_results(Propagator *propagator, HolmOp *func,
                          const HolmOp *fetch) {
  HolmStr name = holm_str(HOLM_TF_VALUE_DEVICE_ATTR);
  HolmAttrList dicts =
      holm_func_dicts(propagator->arena, func, HOLM_FUNC_RESULT_ATTRS,
                      holm_tf_executor_num_data_operands(fetch));
  bool is_changed = false;
  for (size_t i = 0; i < dicts.size; i++) {
    const HolmAttr *device =
        value_entry(propagator, holm_op_operand(fetch, i))->device;
    if (!device || holm_attr_as_str(holm_dict_get(dicts.data[i], name)).size)
      continue;
    dicts.data[i] = holm_dict_with(dicts.data[i], name, device);
    is_changed = true;
  }
  if (is_changed) holm_func_set_dicts(func, HOLM_FUNC_RESULT_ATTRS, dicts);
}

static bool is_returned_whole(const HolmOp *graph) {
  const HolmOp *terminator = holm_op_next(graph);
  if (!holm_op_is(terminator, HOLM_FUNC_RETURN) ||
      holm_op_num_operands(terminator) != holm_op_num_results(graph))
    return false;
  for (size_t i = 0; i < holm_op_num_results(graph); i++) {
    if (holm_op_operand(terminator, i) != holm_op_result(graph, i))
      return false;
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (!graph || !is_returned_whole(graph)) return true;

  HolmArena *arena = holm_pass_arena(pass);
  Propagator propagator = {.arena = arena,
                           .entries = holm_table_create(arena, sizeof(Entry))};
  const HolmBlock *body = holm_func_body(func);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    const HolmAttr *device =
        holm_func_arg_attr(func, i, HOLM_TF_VALUE_DEVICE_ATTR);
    if (is_tpu(device)) learn(&propagator, holm_block_arg(body, i), device);
  }
  const HolmBlock *nodes = holm_tf_executor_body(graph);
  HOLM_FOR_OPS (node, nodes) survey(&propagator, node);
  // In order of discovery, which is close to that of memory.
  for (size_t i = 0; i < propagator.on_tpu.size; i++)
    visit(&propagator, propagator.on_tpu.data[i]);
  place_results(&propagator, func, holm_block_last(nodes));
  holm_pass_add_statistic(pass, OPS_PLACED, propagator.ops_placed);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {OPS_PLACED, "Ops and back edges that were given a device"},
};

HOLM_PASS_PLUGIN(.name = "tf-tpu-device-propagation",
                 .summary = "Place forwarding ops on the TPU of their inputs",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:func dialect:tf dialect:tf_executor",
                 .run = run, .statistics = HOLM_ROWS(STATISTICS));
