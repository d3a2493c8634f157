#include "plugins/passes/control_flow/functionalize/outline.h"

#include <ctype.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/fetches.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"

// What says where a construct runs, and which cluster compiles it.
static const char *const PLACEMENT[] = {
    HOLM_TF_DEVICE_ATTR, HOLM_TF_LEGACY_REPLICATE_ATTR,
    HOLM_TF_REPLICATION_INFO_ATTR, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR,
    "_xla_outside_compilation"};

static const HolmAttr *string(const Round *round, const char *text) {
  return holm_attr_string(round->context, holm_str(text));
}

static HolmOp *graph_end(const Round *round) {
  return round_op(round, round->graph.fetch);
}

// ## References

// The op before `op` on the way of a reference, or NULL.
static HolmOp *referent_of(const HolmOp *op) {
  if (holm_op_is(op, HOLM_TF_EXECUTOR_MERGE) || !holm_op_num_operands(op) ||
      !holm_tf_type_is_ref(holm_op_operand_type(op, 0)))
    return NULL;
  const HolmOp *node = holm_value_op(holm_op_operand(op, 0));
  return node ? holm_node_op(node) : NULL;
}

HolmOp *variable_behind(const HolmValue *reference) {
  if (!holm_value_op(reference)) return NULL;
  HolmOp *op = holm_node_op(holm_value_op(reference));
  for (HolmOp *before; (before = referent_of(op));) op = before;
  bool has_name = holm_node_is_named(op) ||
                  holm_attr_as_str(holm_op_attr(op, "shared_name")).size;
  return has_name && (holm_op_is(op, "tf.VariableV2") ||
                      holm_op_is(op, "tf.Variable"))
             ? op
             : NULL;
}

const HolmType *type_without_ref(const HolmType *type) {
  if (!holm_tf_type_is_ref(type)) return type;
  const HolmDtypes *dtypes = holm_dtypes(holm_type_context(type));
  return holm_type_tensor(dtypes->plain[holm_dtype_of(dtypes, type)],
                          holm_type_shape(type));
}

bool check_read_only(const Round *round, HolmNodeId id,
                     const HolmValue *output) {
  if (!holm_tf_type_is_ref(holm_value_type(output))) return true;
  HOLM_FOR_USES (use, output) {
    const HolmOp *user = holm_use_op(use);
    if (!holm_use_index(use) && holm_op_num_results(user) &&
        holm_tf_type_is_ref(holm_op_result_type(user, 0)) &&
        !holm_op_is(user, HOLM_TF_EXECUTOR_MERGE))
      return round_refuse(round, id, "gives a reference that is passed on");
  }
  return true;
}

// ## The caller

Caller caller_start(Round *round, HolmNodeId model, HolmNodeId named) {
  HolmStr scope = node_name_of(holm_node_op(round_op(round, named)));
  while (scope.size && scope.data[scope.size - 1] != '/') scope.size--;
  Caller caller = {.round = round,
                   .model = model,
                   .scope = scope,
                   .is_awaited = holm_map_create(round->arena),
                   .attrs = holm_attr_dict(round->context, NULL, 0)};
  for (size_t i = 0; i < HOLM_COUNT(PLACEMENT); i++)
    caller_set(&caller, PLACEMENT[i],
               holm_op_attr(round_op(round, model), PLACEMENT[i]));
  return caller;
}

void caller_set(Caller *caller, const char *name, const HolmAttr *value) {
  caller->attrs = holm_dict_with(caller->attrs, holm_str(name), value);
}

void caller_await(Caller *caller, HolmValue *control) {
  if (holm_map_get(caller->is_awaited, control)) return;
  holm_map_set(caller->is_awaited, control, control);
  HOLM_PUSH(caller->round->arena, &caller->controls, control);
}

void caller_await_controls_of(Caller *caller, const HolmOp *node) {
  for (size_t i = holm_tf_executor_num_data_operands(node);
       i < holm_op_num_operands(node); i++)
    caller_await(caller, holm_op_operand(node, i));
}

void caller_await_reference(Caller *caller, HolmValue *reference) {
  const HolmOp *op = holm_node_op(holm_value_op(reference));
  while (op && !holm_str_is(holm_op_dialect(op), "tf")) op = referent_of(op);
  if (op && referent_of(op))
    caller_await(caller,
                 holm_island_control_for(reference, graph_end(caller->round)));
}

static const HolmAttr *name_in(const Round *round, HolmStr name,
                               const HolmOp *func) {
  if (holm_func_is_session_graph(func))
    return holm_attr_string(round->context, name);
  return string(
      round, holm_arena_format(round->arena, "%.*s@%s", HOLM_STR_ARG(name),
                               holm_attr_as_str(holm_symbol_name(func)).data));
}

HolmOp *caller_finish(Caller *caller, const char *type, HolmTypeList results) {
  Round *round = caller->round;
  const HolmOp *model = round_op(round, caller->model);
  if (holm_node_is_named(model)) {
    const HolmAttr *name = holm_uniquifier_take_joined(
        round->names,
        holm_str(holm_arena_format(round->arena, "%.*s%s",
                                   HOLM_STR_ARG(caller->scope), type)),
        "_", 1);
    caller_set(caller, HOLM_TF_NODE_NAME_ATTR,
               name_in(round, holm_attr_as_str(name), round->func));
  }
  caller_set(caller, "is_stateless",
             holm_attr_bool(round->context, !caller->is_stateful));
  caller_set(caller, "_lower_using_switch_merge",
             holm_attr_bool(round->context, true));
  HolmOp *op = holm_op_create(
      round->context,
      &(HolmOpSpec){.name = holm_arena_format(round->arena, "tf.%s", type),
                    .loc = holm_op_loc(model),
                    .operands = caller->operands,
                    .result_types = results,
                    .attrs = caller->attrs});
  return holm_island_wrap(op, graph_end(round), caller->controls);
}

// A Merge of references that now takes a value gives a value.
static void unref_merges(const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    if (!holm_op_is(holm_use_op(use), HOLM_TF_EXECUTOR_MERGE)) continue;
    HolmValue *merged = holm_op_result(holm_use_op(use), 0);
    holm_value_set_type(merged, type_without_ref(holm_value_type(merged)));
  }
}

void caller_replace(const Caller *caller, HolmOp *node, HolmValue *output) {
  HolmOp *end = graph_end(caller->round);
  HolmOp *island = holm_value_op(output);
  if (holm_node_is_named(node)) {
    HolmOp *alias = holm_value_op(holm_tf_identity_before(end, output));
    holm_op_set_loc(alias, holm_op_loc(node));
    holm_node_bequeath(node, alias);
    for (size_t i = 0; i < HOLM_COUNT(PLACEMENT); i++)
      holm_op_set_attr(alias, PLACEMENT[i], holm_op_attr(node, PLACEMENT[i]));
    island = holm_island_wrap(alias, end, (HolmValueList){0});
    output = holm_op_result(island, 0);
  }
  holm_value_replace_uses(holm_op_result(node, 0), output);
  holm_value_replace_uses(holm_tf_executor_control(node),
                          holm_tf_executor_control(island));
  unref_merges(output);
}

// ## Its functions

Body body_start(Caller *caller, const char *role) {
  Round *round = caller->round;
  char *name = holm_arena_format(round->arena, "%.*s%s",
                                 HOLM_STR_ARG(caller->scope), role);
  while (!isalpha((unsigned char)*name)) name++;
  for (char *c = name; *c; c++) {
    if (!isalnum((unsigned char)*c)) *c = '_';
  }
  const HolmOp *module = holm_symbol_table_around(round->func);
  HolmLoc loc = holm_op_loc(round_op(round, caller->model));
  HolmOp *func = holm_func_add(
      holm_op_body(module, 0), loc,
      holm_symbols_fresh_name(round->symbols, module, holm_str(name)),
      holm_type_function(round->context, (HolmTypeList){0}, (HolmTypeList){0}),
      "private");
  HolmOp *end =
      holm_block_add_op(holm_region_add_block(holm_op_region(func, 0)),
                        &(HolmOpSpec){.name = HOLM_FUNC_RETURN, .loc = loc});
  const HolmOp *graph = holm_op_create_with_body(
      end, &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_GRAPH, .loc = loc},
      &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_FETCH, .loc = loc});
  return (Body){.caller = caller,
                .func = func,
                .fetch = holm_tf_executor_terminator(graph),
                .values = holm_map_create(round->arena)};
}

HolmValue *body_add_argument(Body *body, const HolmType *type) {
  return holm_block_add_arg(holm_func_body(body->func), type_without_ref(type),
                            holm_op_loc(body->func));
}

static HolmValue *add_node(Body *body, HolmOp *op) {
  const HolmOp *island = holm_island_wrap(op, body->fetch, (HolmValueList){0});
  return holm_op_result(island, 0);
}

HolmValue *body_add_source(Body *body, const char *name, const HolmType *type,
                           const HolmAttr *attrs) {
  return add_node(body,
                  holm_op_create(body->caller->round->context,
                                 &(HolmOpSpec){.name = name,
                                               .loc = holm_op_loc(body->func),
                                               .result_types = {&type, 1, 0},
                                               .attrs = attrs}));
}

static void move_name(const Body *body, HolmOp *op) {
  if (holm_node_is_named(op))
    holm_op_set_attr(
        op, HOLM_TF_NODE_NAME_ATTR,
        name_in(body->caller->round, node_name_of(op), body->func));
  holm_op_set_attr(op, HOLM_TF_PINNED_ATTR, NULL);
  holm_op_set_attr(op, "graphdef.after", NULL);
  holm_op_set_attr(op, "graphdef.control_output", NULL);
}

HolmValue *body_open_variable(Body *body, const HolmValue *reference) {
  const HolmOp *variable = variable_behind(reference);
  HolmValue *opened = holm_map_get(body->values, variable);
  if (opened) return opened;
  HolmOp *copy = holm_op_clone(variable, NULL);
  if (!holm_attr_as_str(holm_op_attr(copy, "shared_name")).size)
    holm_op_set_attr(
        copy, "shared_name",
        holm_attr_string(holm_op_context(copy), node_name_of(variable)));
  move_name(body, copy);
  body->caller->is_stateful = true;
  opened = add_node(body, copy);
  holm_map_set(body->values, variable, opened);
  return opened;
}

// In a function no input is dead, so a ControlTrigger is a NoOp.
static HolmOp *copy_trigger(Body *body, const HolmOp *trigger) {
  const Round *round = body->caller->round;
  HolmOp *op = holm_op_create(round->context,
                              &(HolmOpSpec){.name = "tf.NoOp",
                                            .loc = holm_op_loc(trigger),
                                            .attrs = holm_op_attrs(trigger)});
  HolmOp *island = holm_island_wrap(op, body->fetch, (HolmValueList){0});
  for (size_t i = 0; i < holm_op_num_operands(trigger); i++) {
    HolmValue *control =
        holm_map_get(body->values, holm_op_operand(trigger, i));
    if (control) holm_op_add_operand(island, control);
  }
  holm_map_set(body->values, holm_op_result(trigger, 0),
               holm_tf_executor_control(island));
  return island;
}

// An argument has the type of what a Switch takes, and not of what it gives.
static void follow_yield(const HolmOp *island) {
  const HolmOp *yield = holm_tf_executor_terminator(island);
  for (size_t i = 0; i < holm_op_num_operands(yield); i++)
    holm_value_set_type(holm_op_result(island, i),
                        holm_op_operand_type(yield, i));
}

void body_copy(Body *body, HolmNodeId id) {
  const Round *round = body->caller->round;
  HolmOp *island = round_kind(round, id) == HOLM_NODE_TRIGGER
                       ? copy_trigger(body, round_op(round, id))
                       : holm_op_clone(round_op(round, id), body->values);
  holm_op_move_before(island, body->fetch);
  bool *is_outer = HOLM_NEW(round->arena, bool, holm_op_num_operands(island));
  for (size_t i = 0; i < holm_op_num_operands(island); i++)
    is_outer[i] =
        holm_value_block(holm_op_operand(island, i)) != holm_op_block(island);
  holm_op_erase_operands(island, is_outer);
  follow_yield(island);
  HOLM_FOR_OPS (op, holm_tf_executor_body(island)) {
    if (!holm_op_next(op)) break;
    move_name(body, op);
    if (!holm_edges_may_have_effects(op) ||
        holm_attr_is_true(holm_op_attr(op, "is_stateless")))
      continue;
    body->caller->is_stateful = true;
    body_await(body, holm_tf_executor_control(round_op(round, id)));
  }
}

void body_return(Body *body, HolmValue *own_value) {
  const HolmType *type = holm_value_type(own_value);
  if (holm_tf_type_is_ref(type)) {
    HolmValue *read = holm_tf_identity_before(body->fetch, own_value);
    holm_value_set_type(read, type_without_ref(type));
    own_value = add_node(body, holm_value_op(read));
  }
  HOLM_PUSH(body->caller->round->arena, &body->results, own_value);
}

void body_await(Body *body, const HolmValue *control) {
  HolmValue *own = holm_map_get(body->values, control);
  if (!own || holm_map_get(body->values, own)) return;
  holm_map_set(body->values, own, own);
  HOLM_PUSH(body->caller->round->arena, &body->controls, own);
}

const HolmAttr *body_finish(Body *body) {
  HolmArena *arena = body->caller->round->arena;
  holm_fetches_set(
      arena, body->func,
      (HolmFetches){.tensors = body->results, .controls = body->controls});
  holm_nodes_forget_lost_colocations(arena, body->func);
  if (body->caller->is_stateful)
    holm_op_set_attr(body->func, "tf.signature.is_stateful",
                     holm_attr_unit(holm_op_context(body->func)));
  return holm_attr_symbol(holm_symbol_name(body->func));
}
