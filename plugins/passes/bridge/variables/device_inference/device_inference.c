// Follows handles from their variables, and from arguments with a `tf.device`,
// through identities, control flow and calls. The identities and the arguments
// that they reach get that device.

#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/lib/spread.h"

typedef struct Inference {
  HolmArena *arena;
  HolmSymbols *symbols;
  Spread devices;
  HolmFlowEdgeList to_callees;
} Inference;

static bool is_parameter(const HolmValue *value) {
  return !holm_value_op(value) &&
         holm_op_is(holm_block_parent(holm_value_block(value)), HOLM_FUNC);
}

// What a branch or a loop yields depends on the path that is taken.
static void follow_edges(Inference *self, HolmOp *op) {
  HolmFlowKind kind = holm_flow_kind(op);
  for (size_t i = 0; holm_tf_is_identity(op) && i < holm_op_num_results(op);
       i++) {
    if (holm_tf_is_handle(holm_op_result(op, i)))
      spread_add_edge(&self->devices, holm_op_operand(op, i),
                      holm_op_result(op, i));
  }
  if (!kind || kind == HOLM_FLOW_IDENTITY || kind == HOLM_FLOW_REPLICATE ||
      !holm_flow_is_regular(self->symbols, op))
    return;
  HolmFlowEdgeList edges = {0};
  holm_flow_collect_edges(self->arena, self->symbols, op, &edges);
  for (size_t i = 0; i < edges.size; i++) {
    HolmFlowEdge edge = edges.data[i];
    if (!holm_tf_is_handle(edge.target) ||
        (edge.user != op && kind != HOLM_FLOW_CALL &&
         kind != HOLM_FLOW_WRAPPER))
      continue;
    spread_add_edge(&self->devices, holm_op_operand(edge.user, edge.operand),
                    edge.target);
    if (is_parameter(edge.target))
      HOLM_PUSH(self->arena, &self->to_callees, edge);
  }
}

static void seed(Inference *self, const HolmOp *near, HolmValue *value) {
  HolmStr device = value_device(value);
  if (device.size && holm_tf_is_handle(value))
    spread_seed(&self->devices, value,
                holm_attr_string(holm_op_context(near), device));
}

static bool check_callers(const Inference *self) {
  HolmMap *given = holm_map_create(self->arena);
  for (size_t i = 0; i < self->to_callees.size; i++) {
    HolmFlowEdge edge = self->to_callees.data[i];
    const HolmAttr *device =
        spread_label(&self->devices, holm_op_operand(edge.user, edge.operand));
    const HolmAttr *earlier = holm_map_get(given, edge.target);
    if (device && earlier && device != earlier)
      return holm_op_error(edge.user,
                           "passes a resource on %s to an argument that "
                           "another caller gives one on %s",
                           holm_attr_text(device), holm_attr_text(earlier));
    if (device) holm_map_set(given, edge.target, (void *)device);
  }
  return true;
}

static void place_args(const Inference *self, HolmOp *func) {
  Dicts dicts = dicts_of(self->arena, func, HOLM_FUNC_ARG_ATTRS);
  bool has_changed = false;
  for (size_t i = 0; i < dicts.all.size; i++) {
    const HolmValue *arg = holm_block_arg(holm_func_body(func), i);
    const HolmAttr *device = spread_label(&self->devices, arg);
    if (!device || value_device(arg).size) continue;
    dicts_set(dicts, i, HOLM_TF_VALUE_DEVICE_ATTR, device);
    has_changed = true;
  }
  if (has_changed) dicts_commit(dicts);
}

static bool is_defined_func(const HolmOp *op) {
  return holm_op_is(op, HOLM_FUNC) && holm_func_body(op);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Inference self = {
      arena, holm_symbols_create(arena), spread_create(arena), {0}};
  HOLM_WALK (op, module) {
    follow_edges(&self, op);
    if (holm_op_is(op, HOLM_TF_VAR_HANDLE))
      seed(&self, op, holm_op_result(op, 0));
    if (!is_defined_func(op)) continue;
    for (size_t i = 0; i < holm_block_num_args(holm_func_body(op)); i++)
      seed(&self, op, holm_block_arg(holm_func_body(op), i));
  }
  if (!self.devices.queue.size) return true;
  spread_run(&self.devices);
  if (!check_callers(&self)) return false;
  HOLM_WALK (op, module) {
    if (is_defined_func(op)) place_args(&self, op);
    if (!holm_op_is(op, HOLM_TF_IDENTITY) || holm_tf_device_of(op).size)
      continue;
    const HolmAttr *device = spread_label(&self.devices, holm_op_result(op, 0));
    if (!device) continue;
    holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, device);
    holm_pass_explain(pass, holm_op_loc(op),
                      "goes to %s, where its variable is",
                      holm_attr_text(device));
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-resource-device-inference",
                 .summary = "Give handles the devices of their variables",
                 .anchor = HOLM_MODULE, .run = run);
