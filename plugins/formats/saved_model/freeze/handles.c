#include "plugins/formats/saved_model/freeze/handles.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/builder.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/sharing.h"
#include "holm/sdk/signature.h"
#include "holm/sdk/union_find.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/model/restores.h"

#define READS                                                        \
  "tf.ReadVariableOp tf.ResourceGather tf.ResourceGatherNd "         \
  "tf.VariableShape tf.VarIsInitializedOp tf.IsVariableInitialized " \
  "tf.RefIdentity tf.DisableCopyOnRead"

typedef struct Handle {
  uint32_t number;  // From 1.
  bool has_source;  // It is a variable, or something flows into it.
} Handle;

typedef struct Finder {
  HolmArena *arena;
  HolmSymbols *symbols;
  HolmTable *handles;
  HolmValueList values;  // By number, from 0.
  HolmUnionFind webs;
  HolmMap *is_passed_on;  // Of uses.
  HolmMap *by_name;       // The first handle of each variable.
  HolmMap *is_fixed;  // The functions that an op names without running them.
} Finder;

static bool is_handle(const HolmValue *value) {
  return holm_tf_is_handle(value) ||
         holm_tf_type_is_ref(holm_value_type(value));
}

static Handle *handle_of(Finder *finder, HolmValue *value) {
  Handle *handle = holm_table_value(finder->handles, value);
  if (handle->number) return handle;
  handle->number =
      (uint32_t)holm_union_find_add(finder->arena, &finder->webs) + 1;
  HOLM_PUSH(finder->arena, &finder->values, value);
  return handle;
}

static void join(Finder *finder, HolmValue *from, HolmValue *to) {
  size_t first = handle_of(finder, from)->number - 1;
  handle_of(finder, to)->has_source = true;
  holm_union_find_join(&finder->webs, first, handle_of(finder, to)->number - 1);
}

static bool *passed_on(const Finder *finder, const HolmOp *user) {
  bool *flags = holm_map_get(finder->is_passed_on, user);
  if (!flags) {
    flags = HOLM_NEW(finder->arena, bool, holm_op_num_operands(user));
    holm_map_set(finder->is_passed_on, user, flags);
  }
  return flags;
}

static void follow(void *user, HolmFlowEdge edge) {
  Finder *finder = user;
  HolmValue *from = holm_op_operand(edge.user, edge.operand);
  if (!is_handle(from) || !is_handle(edge.target)) return;
  join(finder, from, edge.target);
  passed_on(finder, edge.user)[edge.operand] = true;
}

static void follow_route(Finder *finder, HolmOp *op) {
  size_t count =
      holm_op_is(op, HOLM_TF_EXECUTOR_MERGE) ? holm_op_num_operands(op) : 1;
  if (holm_op_is(op, HOLM_TF_EXECUTOR_SINK)) {
    follow(finder,
           (HolmFlowEdge){op, 1,
                          holm_op_result(holm_tf_executor_source_of(op), 0)});
    return;
  }
  for (size_t i = 0; i < count && i < holm_op_num_operands(op); i++) {
    for (size_t j = 0; j < holm_op_num_results(op); j++)
      follow(finder, (HolmFlowEdge){op, i, holm_op_result(op, j)});
  }
}

static void add_variable(Finder *finder, HolmOp *op) {
  HolmValue *value = holm_op_result(op, 0);
  handle_of(finder, value)->has_source = true;
  HolmStr name = variable_name(op);
  if (!name.size || holm_tf_is_anonymous(op)) return;
  const HolmAttr *key = holm_attr_string(
      holm_op_context(op),
      text_join(finder->arena, holm_attr_as_str(holm_op_attr(op, "container")),
                " ", name));
  HolmValue *first = holm_map_get(finder->by_name, key);
  if (first) {
    join(finder, first, value);
  } else {
    holm_map_set(finder->by_name, key, value);
  }
}

static void visit(Finder *finder, HolmOp *op) {
  if (op_is_variable(op)) {
    add_variable(finder, op);
  } else if (holm_flow_kind(op) && !holm_flow_has(op, HOLM_FLOW_FIXED) &&
             holm_flow_is_regular(finder->symbols, op)) {
    holm_flow_visit_edges(finder->symbols, op, follow, finder);
  } else if (holm_op_is(op, "tf.RefIdentity") ||
             holm_op_is(op, HOLM_TF_IDENTITY) ||
             (holm_str_is(holm_op_dialect(op), "tf_executor") &&
              !holm_op_num_regions(op))) {
    follow_route(finder, op);
  } else if (holm_op_parent(op)) {
    HolmAttrList refs = holm_op_references(finder->arena, op);
    for (size_t i = 0; i < refs.size; i++) {
      const HolmOp *func =
          holm_symbols_resolve(finder->symbols, op, refs.data[i]);
      if (func) holm_map_set(finder->is_fixed, func, op);
    }
  }
}

// An op that does not ask for a reference is given the value.
static bool takes_value(const HolmOp *user, size_t operand) {
  if (!holm_tf_type_is_ref(holm_op_operand_type(user, operand))) return false;
  if (!holm_str_is(holm_op_dialect(user), "tf") || holm_flow_kind(user))
    return true;
  const HolmTfSignature *signature = holm_tf_signature(user);
  return signature && (operand >= signature->inputs.size ||
                       !signature->inputs.data[operand].is_ref);
}

static void add_value(const Finder *finder, Web *web, HolmValue *value) {
  HOLM_PUSH(finder->arena, &web->values, value);
  HolmOp *op = holm_value_op(value);
  const HolmOp *owner = op ? op : holm_block_parent(holm_value_block(value));
  if (op && op_is_variable(op)) HOLM_PUSH(finder->arena, &web->variables, op);
  if (!((Handle *)holm_table_value(finder->handles, value))->has_source)
    web->obstacle = owner;
  if (holm_map_get(finder->is_fixed, owner))
    web->obstacle = holm_map_get(finder->is_fixed, owner);
  HOLM_FOR_USES (use, value) {
    HolmOp *user = holm_use_op(use);
    size_t operand = holm_use_index(use);
    const bool *is_passed_on = holm_map_get(finder->is_passed_on, user);
    if (!operand && holm_words_contain(holm_str(READS), holm_op_name(user)) &&
        holm_attr_as_int(holm_op_attr(user, "batch_dims")) >= 0) {
      HOLM_PUSH(finder->arena, &web->reads, user);
    } else if (!(is_passed_on && is_passed_on[operand]) &&
               !takes_value(user, operand)) {
      web->obstacle = user;
    }
  }
}

Webs handles_find(HolmArena *arena, HolmOp *module) {
  Finder finder = {.arena = arena,
                   .symbols = holm_symbols_create(arena),
                   .handles = holm_table_create(arena, sizeof(Handle)),
                   .is_passed_on = holm_map_create(arena),
                   .by_name = holm_map_create(arena),
                   .is_fixed = holm_map_create(arena)};
  HOLM_WALK (op, module) visit(&finder, op);
  Web *by_root = HOLM_NEW(arena, Web, finder.values.size);
  Webs webs = {0};
  for (size_t i = 0; i < finder.values.size; i++) {
    Web *web = &by_root[holm_union_find_root(&finder.webs, i)];
    bool is_listed = web->variables.size > 0;
    add_value(&finder, web, finder.values.data[i]);
    if (!is_listed && web->variables.size) HOLM_PUSH(arena, &webs, web);
  }
  return webs;
}

// ## From handles to values

static void replace_read(HolmArena *arena, HolmOp *read) {
  HolmBuilder builder = holm_builder_at(arena, read);
  HolmValueList operands = holm_op_operands(arena, read);
  const char *name = HOLM_TF_IDENTITY;
  const HolmAttr *attrs = NULL;
  if (holm_op_is(read, "tf.ResourceGather")) {
    int64_t axis = holm_attr_as_int(holm_op_attr(read, "batch_dims"));
    HOLM_PUSH(arena, &operands,
              holm_build_ints(&builder, 32, HOLM_SCALAR, &axis));
    name = "tf.GatherV2";
    attrs = holm_attrs_from(NULL, read, "batch_dims");
  } else if (holm_op_is(read, "tf.ResourceGatherNd")) {
    name = "tf.GatherNd";
  } else if (holm_op_is(read, "tf.VariableShape")) {
    name = "tf.Shape";
  } else if (!holm_op_num_results(read)) {
    name = "tf.NoOp";
    operands.size = 0;
  } else if (holm_str_ends_with(holm_op_name(read), "Initialized") ||
             holm_op_is(read, HOLM_TF_VAR_IS_INITIALIZED)) {
    operands.data[0] = holm_build_splat(
        &builder, holm_value_element(holm_op_result(read, 0)), HOLM_SCALAR, 1);
  }
  holm_replace_with_op(
      &builder,
      holm_build_typed(&builder, name, operands, attrs,
                       holm_value_types(arena, holm_op_results(arena, read))));
}

// What a model says of a handle would be wrong of the value.
static const HolmAttr *without_handle_data(const HolmAttr *attrs) {
  static const char *const STALE[] = {KEPT_REST,
                                      KEPT_ATTRS,
                                      KEPT_ABSENT,
                                      TF_PREFIX OUTPUT_SHAPES,
                                      TF_PREFIX HANDLE_DTYPES,
                                      TF_PREFIX HANDLE_SHAPES,
                                      TF_PREFIX RESOURCE_ID};
  for (size_t i = 0; i < HOLM_COUNT(STALE); i++)
    attrs = holm_dict_with(attrs, holm_str(STALE[i]), NULL);
  return attrs;
}

void handles_dissolve(HolmArena *arena, const Web *web, const HolmType *type) {
  for (size_t i = 0; i < web->values.size; i++) {
    HolmValue *value = web->values.data[i];
    holm_value_set_type(value, type);
    HolmOp *op = holm_value_op(value);
    if (op && !op_is_variable(op)) {
      holm_op_set_attr(op, OUTPUT_SHAPES, NULL);
      holm_op_set_attr(op, KEPT_REST, NULL);
      if (holm_attr_kind(holm_op_attr(op, "T")) == HOLM_ATTR_TYPE)
        holm_op_set_attr(op, "T", holm_attr_of_type(holm_type_element(type)));
    }
    HOLM_FOR_USES (use, value)
      holm_op_set_attr(holm_use_op(use), HOLM_TF_READ_ONLY_INPUTS_ATTR, NULL);
  }
  for (size_t i = 0; i < web->reads.size; i++)
    replace_read(arena, web->reads.data[i]);
}

static void settle_side(HolmArena *arena, HolmOp *func, const char *side,
                        HolmTypeList before, HolmTypeList after) {
  HolmAttrList dicts = holm_func_dicts(arena, func, side, after.size);
  for (size_t i = 0; i < after.size; i++) {
    if (before.data[i] != after.data[i])
      dicts.data[i] = without_handle_data(dicts.data[i]);
  }
  holm_func_set_dicts(func, side, dicts);
}

static void settle_function(HolmArena *arena, HolmOp *func) {
  const HolmType *before = holm_func_type(func);
  const HolmType *after = holm_func_type_of_body(arena, holm_func_body(func));
  if (before == after) return;
  settle_side(arena, func, HOLM_FUNC_ARG_ATTRS, holm_type_inputs(before),
              holm_type_inputs(after));
  settle_side(arena, func, HOLM_FUNC_RESULT_ATTRS, holm_type_results(before),
              holm_type_results(after));
  holm_op_set_attr(func, TF_PREFIX INPUT_SHAPES, NULL);
  holm_func_set_type(func, after);
}

void handles_settle_types(HolmArena *arena, HolmOp *module) {
  HOLM_WALK (op, module) {
    if (holm_op_is(op, HOLM_FUNC) && holm_func_body(op) &&
        !holm_block_next(holm_func_body(op)))
      settle_function(arena, op);
    if (!holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND) &&
        !holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH))
      continue;
    const HolmOp *end = holm_tf_executor_terminator(op);
    for (size_t i = 0;
         i < holm_op_num_results(op) && i < holm_op_num_operands(end); i++)
      holm_value_set_type(holm_op_result(op, i), holm_op_operand_type(end, i));
  }
}
