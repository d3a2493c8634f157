#include "plugins/formats/saved_model/pins.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/fetches.h"
#include "holm/sdk/nodes.h"
#include "plugins/formats/graphdef/message/names.h"

static HolmOp *find_main(const HolmOp *module) {
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (holm_str_is(holm_attr_as_str(holm_symbol_name(op)), MAIN)) return op;
  }
  return NULL;
}

static void mark(HolmOp *op, const char *name) {
  holm_op_set_attr(op, name, holm_attr_unit(holm_op_context(op)));
}

// ## Functions

// A function's symbol is its name, unless that is taken by the graph.
static const HolmAttr *library_name(const HolmOp *func) {
  const HolmAttr *name = holm_op_attr(func, HOLM_TF_NODE_NAME_ATTR);
  return name ? name : holm_symbol_name(func);
}

const HolmMap *pins_add_functions(HolmArena *arena, HolmOp *module,
                                  References references) {
  HolmMap *names = holm_map_create(arena);
  for (size_t i = 0; i < references.functions.size; i++) {
    HolmStr name = references.functions.data[i];
    holm_map_set(names, holm_attr_string(holm_op_context(module), name),
                 module);
  }
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (holm_func_body(func) && holm_map_get(names, library_name(func)))
      holm_op_set_attr(func, HOLM_SYMBOL_VISIBILITY, NULL);
  }
  return names;
}

// ## Nodes

static const HolmAttr *name_of_node(const HolmOp *node) {
  return holm_op_attr(holm_node_op(node), HOLM_TF_NODE_NAME_ATTR);
}

// What the graph of @main is to fetch.
typedef struct Fetches {
  HolmArena *arena;
  HolmTable *is_fetched;
  HolmTable *names;  // Of the tensors that have one, as string attributes.
  HolmValueList tensors;
  HolmValueList controls;
} Fetches;

static void fetch(Fetches *fetches, HolmValue *value) {
  bool *is_fetched = holm_table_value(fetches->is_fetched, value);
  HolmValueList *list = holm_tf_executor_is_control(value) ? &fetches->controls
                                                           : &fetches->tensors;
  if (!*is_fetched) HOLM_PUSH(fetches->arena, list, value);
  *is_fetched = true;
}

static void pin_node(Fetches *fetches, const HolmOp *node, uint64_t index) {
  size_t num_outputs = holm_op_num_results(node) - 1;
  if (index >= num_outputs) {
    fetch(fetches, holm_tf_executor_control(node));
    return;
  }
  HolmValue *tensor = holm_op_result(node, index);
  fetch(fetches, tensor);
  const char *name = holm_arena_format(
      fetches->arena, "%.*s:%zu",
      HOLM_STR_ARG(holm_attr_as_str(name_of_node(node))), (size_t)index);
  *(const HolmAttr **)holm_table_value(fetches->names, tensor) =
      holm_attr_string(holm_op_context(node), holm_str(name));
}

static HolmAttrList result_attrs(const Fetches *fetches, HolmContext *context) {
  const HolmAttr *empty = holm_attr_dict(context, NULL, 0);
  HolmAttrList dicts = {0};
  for (size_t i = 0; i < fetches->tensors.size; i++) {
    const HolmAttr **name =
        holm_table_value(fetches->names, fetches->tensors.data[i]);
    HOLM_PUSH(fetches->arena, &dicts,
              holm_dict_with(empty, holm_str(HOLM_TF_TENSOR_NAME_ATTR), *name));
  }
  return dicts;
}

void pins_add_nodes(HolmArena *arena, HolmOp *module,
                    ReferenceList references) {
  HolmOp *func = find_main(module);
  const HolmBlock *body =
      holm_tf_executor_body(holm_tf_executor_graph_of(func));
  HolmMap *nodes = holm_map_create(arena);
  HOLM_FOR_OPS (node, body) {
    if (holm_op_num_results(node) && name_of_node(node) &&
        !holm_op_is(node, HOLM_TF_EXECUTOR_SOURCE))
      holm_map_set(nodes, name_of_node(node), node);
  }
  Fetches fetches = {.arena = arena,
                     .is_fetched = holm_table_create(arena, sizeof(bool)),
                     .names = holm_table_create(arena, sizeof(HolmAttr *))};
  const HolmOp *end = holm_block_last(body);
  for (size_t i = 0; i < holm_op_num_operands(end); i++)
    fetch(&fetches, holm_op_operand(end, i));
  for (size_t i = 0; i < references.size; i++) {
    uint64_t index;
    HolmStr name = name_of_tensor(references.data[i].name, &index);
    const HolmOp *node =
        holm_map_get(nodes, holm_attr_string(holm_op_context(module), name));
    if (!node || references.data[i].purpose == PURPOSE_RECORD) continue;
    pin_node(&fetches, node, index);
    if (references.data[i].purpose == PURPOSE_FEED)
      mark(holm_node_op(node), HOLM_TF_FED_ATTR);
  }
  holm_fetches_set(arena, func,
                   (HolmFetches){fetches.tensors,
                                 result_attrs(&fetches, holm_op_context(func)),
                                 fetches.controls});
}

// The value inside the graph that `func` returns at `position`.
static const HolmValue *fetched_value(const HolmOp *func, size_t position) {
  const HolmValue *value =
      holm_op_operand(holm_block_last(holm_func_body(func)), position);
  const HolmOp *graph = holm_value_op(value);
  return graph ? holm_op_operand(holm_block_last(holm_tf_executor_body(graph)),
                                 holm_value_index(value))
               : value;
}

const char *pins_check(HolmArena *arena, const HolmOp *module) {
  const HolmOp *func = find_main(module);
  HolmAttrList dicts = holm_attr_items(holm_op_attr(func, "res_attrs"));
  for (size_t i = 0; i < dicts.size; i++) {
    const HolmAttr *tensor =
        holm_dict_get(dicts.data[i], holm_str(HOLM_TF_TENSOR_NAME_ATTR));
    if (!tensor) continue;
    uint64_t index;
    HolmStr name = name_of_tensor(holm_attr_as_str(tensor), &index);
    const HolmValue *value = fetched_value(func, i);
    const HolmOp *node = holm_value_op(value);
    if (node && holm_value_index(value) == index &&
        holm_str_equal(holm_attr_as_str(name_of_node(node)), name))
      continue;
    return holm_arena_format(
        arena, "the model names the tensor %s, whose value is now elsewhere",
        holm_attr_text(tensor));
  }
  return NULL;
}

// ## Captured tensors

// The op of each captured tensor, in the function that the model expects it in.
// Has NULL for an argument, and for a node that is gone.
static HolmOp **find_captures(HolmArena *arena, const HolmOp *module,
                              References references) {
  HolmContext *context = holm_op_context(module);
  HolmMap *ops = holm_map_create(arena);
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!references.captures.size) break;
    HOLM_WALK (op, func) {
      const HolmAttr *name = holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR);
      HolmStr home = holm_attr_as_str(name);
      text_take_until(&home, '@');
      if (name && holm_str_equal(home, holm_attr_as_str(library_name(func))))
        holm_map_set(ops, name, op);
    }
  }
  HolmOp **found = HOLM_NEW(arena, HolmOp *, references.captures.size);
  for (size_t i = 0; i < references.captures.size; i++) {
    Capture capture = references.captures.data[i];
    uint64_t index;
    HolmStr name = text_join(arena, name_of_tensor(capture.tensor, &index), "@",
                             capture.function);
    HolmOp *op = holm_map_get(ops, holm_attr_string(context, name));
    if (op && index < holm_op_num_results(op)) found[i] = op;
  }
  return found;
}

void pins_add_captures(HolmArena *arena, HolmOp *module,
                       References references) {
  HolmContext *context = holm_op_context(module);
  HolmOp **ops = find_captures(arena, module, references);
  size_t count = 0;
  for (size_t i = 0; i < references.captures.size; i++) {
    if (ops[i]) mark(ops[i], HOLM_TF_PINNED_ATTR);
    count += ops[i] != NULL;
  }
  if (count)
    holm_op_set_attr(module, CAPTURES_ATTR,
                     holm_attr_i64(context, (int64_t)count));
}

const char *pins_check_captures(HolmArena *arena, const HolmOp *module,
                                References references) {
  HolmOp **ops = find_captures(arena, module, references);
  int64_t num_lost = holm_attr_as_int(holm_op_attr(module, CAPTURES_ATTR));
  for (size_t i = 0; i < references.captures.size; i++)
    num_lost -= ops[i] != NULL;
  return num_lost > 0 ? "a tensor that a custom gradient captures is gone"
                      : NULL;
}
