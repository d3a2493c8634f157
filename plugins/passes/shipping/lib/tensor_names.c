#include "plugins/passes/shipping/lib/tensor_names.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/location_names.h"
#include "holm/strings.h"

static void add(TensorNames *names, HolmStr name, HolmValue *value) {
  const HolmAttr *key = holm_attr_string(holm_op_context(names->func), name);
  if (!name.size || holm_map_get(names->values, key)) return;
  holm_map_set(names->values, key, value);
  HOLM_PUSH(names->arena, &names->all, key);
}

HolmAttrList entry_names(HolmArena *arena, const HolmOp *func, const char *list,
                         size_t count) {
  const HolmAttr *given = holm_dict_get(
      holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR), holm_str(list));
  HolmStr rest = holm_attr_as_str(given);
  HolmAttrList names = {0};
  while (names.size < count)
    HOLM_PUSH(arena, &names,
              holm_attr_string(
                  holm_op_context(func),
                  rest.size ? holm_str_take_until(&rest, ',') : holm_str("")));
  return names;
}

static void add_key(TensorNames *names, const HolmAttr *attrs,
                    HolmValue *value) {
  HolmAttrList path =
      holm_attr_items(holm_dict_get(attrs, holm_str(INDEX_PATH_ATTR)));
  if (path.size == 1) add(names, holm_attr_as_str(path.data[0]), value);
}

static void add_ends(TensorNames *names, HolmValueList values, const char *side,
                     const char *list) {
  HolmAttrList dicts =
      holm_func_dicts(names->arena, names->func, side, values.size);
  HolmAttrList entries =
      entry_names(names->arena, names->func, list, values.size);
  for (size_t i = 0; i < values.size; i++) {
    add_key(names, dicts.data[i], values.data[i]);
    add(names, holm_attr_as_str(entries.data[i]), values.data[i]);
  }
}

// An op of TensorFlow Lite has a location for each result.
static void add_results(TensorNames *names, const HolmOp *op) {
  HolmStr node = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  HolmLoc loc = holm_op_loc(op);
  size_t count = holm_op_num_results(op);
  bool has_own = !node.size && count > 1 &&
                 holm_loc_kind(loc) == HOLM_LOC_FUSED &&
                 holm_loc_num_children(loc) == count;
  if (!node.size) node = holm_loc_node_name(names->arena, loc);
  for (size_t i = 0; i < count; i++) {
    HolmStr name =
        has_own ? holm_loc_node_name(names->arena, holm_loc_child(loc, i))
                : node;
    if (i && !has_own && node.size)
      name = holm_str(
          holm_arena_format(names->arena, "%.*s:%zu", HOLM_STR_ARG(node), i));
    add(names, name, holm_op_result(op, i));
  }
}

TensorNames tensor_names_read(HolmArena *arena, const HolmOp *func) {
  TensorNames names = {arena, func, holm_map_create(arena), {0}};
  const HolmBlock *body = holm_func_body(func);
  HolmValueList arguments = {0};
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    HOLM_PUSH(arena, &arguments, holm_block_arg(body, i));
    add(&names, holm_str(holm_arena_format(arena, "arg%zu", i)),
        arguments.data[i]);
  }
  add_ends(&names, arguments, HOLM_FUNC_ARG_ATTRS, "inputs");
  HOLM_WALK_PRE (op, (HolmOp *)func) {
    if (holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR) || holm_op_block(op) == body)
      add_results(&names, op);
  }
  add_ends(&names, holm_op_operands(arena, holm_block_last(body)),
           HOLM_FUNC_RESULT_ATTRS, "outputs");
  return names;
}

HolmValue *tensor_names_find(const TensorNames *names, HolmStr name) {
  HolmContext *context = holm_op_context(names->func);
  HolmValue *value =
      holm_map_get(names->values, holm_attr_string(context, name));
  if (value || !holm_str_ends_with(name, ":0")) return value;
  name.size -= strlen(":0");
  return holm_map_get(names->values, holm_attr_string(context, name));
}

HolmValue *tensor_names_require(const TensorNames *names, HolmStr name) {
  HolmValue *value = tensor_names_find(names, name);
  if (value) return value;
  HolmSuggestion suggestion = {.typed = name};
  for (size_t i = 0; i < names->all.size; i++)
    holm_suggestion_offer(&suggestion, holm_attr_as_str(names->all.data[i]));
  holm_error(holm_op_context(names->func), holm_op_loc(names->func),
             "the model has no tensor '%.*s'%s", HOLM_STR_ARG(name),
             holm_suggestion_hint(names->arena, &suggestion, ""));
  return NULL;
}
