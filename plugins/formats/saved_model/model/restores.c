#include "plugins/formats/saved_model/model/restores.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/nodes.h"
#include "holm/strings.h"

typedef struct Tracer {
  Restores restores;
  HolmSymbols *symbols;
  HolmTable *origins;  // Of HolmValue *: what a value is a copy of.
  HolmMap *is_entered;
  HolmOpList pending;  // Functions.
} Tracer;

static HolmValue **origin_slot(const Tracer *tracer, const HolmValue *value) {
  return holm_table_value(tracer->origins, value);
}

static HolmValue *origin_of(const Tracer *tracer, HolmValue *value) {
  HolmValue *origin = *origin_slot(tracer, value);
  return origin ? origin : value;
}

static void forward(const Tracer *tracer, const HolmOp *from,
                    const HolmOp *to) {
  for (size_t i = 0;
       i < holm_op_num_operands(from) && i < holm_op_num_results(to); i++)
    *origin_slot(tracer, holm_op_result(to, i)) =
        origin_of(tracer, holm_op_operand(from, i));
}

static bool string_at(const Tracer *tracer, const HolmOp *op, size_t operand,
                      size_t index, HolmStr *text) {
  const HolmOp *constant =
      holm_value_op(origin_of(tracer, holm_op_operand(op, operand)));
  const HolmAttr *value = holm_op_is(constant, HOLM_TF_CONST)
                              ? holm_op_attr(constant, "value")
                              : NULL;
  HolmAttrList strings = holm_attr_items(value);
  if (strings.size == 1) index = 0;
  if (holm_attr_kind(value) != HOLM_ATTR_DENSE_STRINGS || index >= strings.size)
    return false;
  *text = holm_attr_as_str(strings.data[index]);
  return true;
}

static bool read_saved(const Tracer *tracer, HolmValue *value, Saved *saved) {
  value = origin_of(tracer, value);
  const HolmOp *op = holm_value_op(value);
  saved->element = holm_type_element(holm_value_type(value));
  return holm_op_is(op, "tf.RestoreV2") && holm_op_num_operands(op) == 3 &&
         string_at(tracer, op, 1, holm_value_index(value), &saved->key) &&
         string_at(tracer, op, 2, holm_value_index(value), &saved->slice);
}

static void note_restore(const Tracer *tracer, const HolmOp *op) {
  HolmArena *arena = tracer->restores.arena;
  Restore found = {holm_op_name(op).data, holm_op_attrs(op), {0}};
  for (size_t i = 1; i < holm_op_num_operands(op); i++) {
    Saved saved;
    if (!read_saved(tracer, holm_op_operand(op, i), &saved)) return;
    HOLM_PUSH(arena, &found.tensors, saved);
  }
  const HolmOp *resource =
      holm_value_op(origin_of(tracer, holm_op_operand(op, 0)));
  Restore **slot =
      resource ? holm_table_op(tracer->restores.by_resource, resource) : NULL;
  if (!slot || *slot) return;
  *slot = HOLM_NEW(arena, Restore, 1);
  **slot = found;
}

static void enter(Tracer *tracer, const HolmOp *call) {
  HolmOp *callee = holm_flow_function(tracer->symbols, call, 0);
  const HolmBlock *body = holm_flow_block(tracer->symbols, call, 0);
  if (!callee || !body || holm_map_get(tracer->is_entered, callee)) return;
  holm_map_set(tracer->is_entered, callee, callee);
  HOLM_PUSH(tracer->restores.arena, &tracer->pending, callee);
  for (size_t i = 0; i < holm_flow_inputs(call).count; i++)
    *origin_slot(tracer, holm_flow_arg(call, body, i)) =
        origin_of(tracer, holm_flow_input(call, i));
}

static void trace(Tracer *tracer, HolmOp *root) {
  HOLM_WALK (op, root) {
    if (holm_tf_is_identity(op)) {
      forward(tracer, op, op);
    } else if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) {
      forward(tracer, holm_tf_executor_terminator(op), op);
    } else if (holm_flow_kind(op) == HOLM_FLOW_CALL) {
      enter(tracer, op);
    } else if (holm_op_num_operands(op) > 1 &&
               (holm_tf_is_handle(holm_op_operand(op, 0)) ||
                holm_tf_type_is_ref(holm_op_operand_type(op, 0)))) {
      note_restore(tracer, op);
    }
  }
}

Restores restores_find(const HolmNamedGraph *graph, const Model *model) {
  HolmArena *arena = graph->arena;
  Tracer tracer = {
      .restores = {arena, holm_table_create(arena, sizeof(Restore *))},
      .symbols = holm_symbols_create(arena),
      .origins = holm_table_create(arena, sizeof(HolmValue *)),
      .is_entered = holm_map_create(arena)};
  const HolmValue *restorer = holm_named_graph_find(graph, model->restorer);
  HolmOp *root = restorer ? holm_value_op(restorer) : NULL;
  HolmTable *needed =
      holm_nodes_needed_by(arena, (HolmOpList){&root, root != NULL, 0});
  HOLM_FOR_OPS (node, graph->body) {
    if (!root || *(bool *)holm_table_op(needed, node)) trace(&tracer, node);
  }
  while (tracer.pending.size) trace(&tracer, HOLM_POP(&tracer.pending));
  return tracer.restores;
}

const Restore *restores_of(Restores restores, const HolmOp *op) {
  return *(Restore **)holm_table_op(restores.by_resource, op);
}

bool op_is_variable(const HolmOp *op) {
  return (holm_op_is(op, HOLM_TF_VAR_HANDLE) ||
          holm_op_is(op, "tf.VariableV2") || holm_op_is(op, "tf.Variable")) &&
         holm_op_num_results(op) == 1;
}

static HolmStr node_name(const HolmOp *op) {
  HolmStr name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  return holm_str_take_until(&name, '@');
}

HolmStr variable_name(const HolmOp *variable) {
  HolmStr name = holm_attr_as_str(holm_op_attr(variable, "shared_name"));
  return name.size ? name : node_name(variable);
}

const HolmType *variable_type(const HolmOp *variable) {
  const HolmType *type = holm_op_result_type(variable, 0);
  if (holm_tf_type_is_ref(type)) {
    const HolmDtypes *dtypes = holm_dtypes(holm_op_context(variable));
    const HolmType *element = dtypes->plain[holm_dtype_of(dtypes, type)];
    return element ? holm_type_tensor(element, holm_type_shape(type)) : NULL;
  }
  HolmAttrList subtypes = holm_type_params(holm_type_element(type));
  return subtypes.size == 1 ? holm_attr_type(subtypes.data[0]) : NULL;
}

Saved variable_source(Restores restores, const HolmOp *variable) {
  const Restore *restore = restores_of(restores, variable);
  if (restore) return restore->tensors.data[0];
  HolmStr name = node_name(variable);
  const HolmType *type = variable_type(variable);
  return (Saved){name.size ? name : variable_name(variable), holm_str(""),
                 type ? holm_type_element(type) : NULL};
}

const HolmAttr *variable_read(Checkpoint *checkpoint, const HolmOp *variable,
                              Saved source) {
  const HolmAttr *value = checkpoint_read(checkpoint, source.key, source.slice);
  const HolmType *wanted = variable_type(variable),
                 *found = holm_attr_type(value);
  if (!value || !wanted ||
      (holm_type_element(wanted) == holm_type_element(found) &&
       holm_shape_is_compatible(holm_type_shape(wanted),
                                holm_type_shape(found))))
    return value;
  holm_op_error(variable,
                "holds a %s, but '%.*s' in %s is a %s; that checkpoint is of "
                "another model",
                holm_type_text(wanted), HOLM_STR_ARG(source.key),
                checkpoint_path(checkpoint), holm_type_text(found));
  return NULL;
}
