#include "holm/sdk/cut.h"

#include <ctype.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/dtypes.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/sharing.h"
#include "holm/strings.h"

HolmOp *holm_module_entry(const HolmOp *module) {
  HolmOp *only = NULL;
  size_t count = 0;
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (!holm_op_is(op, HOLM_FUNC) || !holm_func_body(op)) continue;
    if (holm_str_is(holm_attr_as_str(holm_symbol_name(op)), "main")) return op;
    if (holm_symbol_is_public(op) && !count++) only = op;
  }
  if (count == 1) return only;
  holm_op_error(module, "needs a function @main, or just one that is public");
  return NULL;
}

static const HolmAttr *name_of_node(const HolmOp *node) {
  return holm_op_num_results(node) && !holm_op_is(node, HOLM_TF_EXECUTOR_SOURCE)
             ? holm_tf_string_attr(holm_node_op(node), HOLM_TF_NODE_NAME_ATTR)
             : NULL;
}

static void index_names(HolmNamedGraph *graph) {
  graph->body = holm_tf_executor_body(holm_tf_executor_graph_of(graph->func));
  graph->nodes = holm_map_create(graph->arena);
  HOLM_FOR_OPS (node, graph->body) {
    const HolmAttr *name = name_of_node(node);
    if (name && !holm_map_get(graph->nodes, name))
      holm_map_set(graph->nodes, name, node);
  }
}

bool holm_named_graph_read(HolmArena *arena, HolmOp *func,
                           HolmNamedGraph *graph) {
  const HolmOp *op = holm_tf_executor_graph_of(func);
  if (!op || !holm_graph_is_split(op) || holm_edges_are_remembered(func))
    return holm_op_error(func,
                         "is not a graph of nodes, as a model is when it has "
                         "just been read; run this pass before the others");
  const HolmOp *fetch = holm_tf_executor_terminator(op);
  for (size_t i = 0; i < holm_op_num_operands(fetch); i++) {
    if (!holm_value_op(holm_op_operand(fetch, i)))
      return holm_op_error(
          func, "gives an argument as its result #%zu, which so is no node", i);
  }
  *graph = (HolmNamedGraph){arena, holm_op_context(func), func, NULL, NULL};
  index_names(graph);
  return true;
}

static HolmOp *node_named(const HolmNamedGraph *graph, HolmStr name) {
  return holm_map_get(graph->nodes, holm_attr_string(graph->context, name));
}

HolmValue *holm_named_graph_find(const HolmNamedGraph *graph, HolmStr name) {
  bool is_control = holm_str_starts_with(name, "^");
  HolmStr port = holm_str_skip(name, is_control);
  const HolmOp *node = node_named(graph, holm_str_take_until(&port, ':'));
  int64_t index = 0;
  if (!node || (port.size && !holm_str_to_int(port, &index))) return NULL;
  size_t count = holm_op_num_results(node) - 1;
  if (is_control || (!count && !index)) return holm_tf_executor_control(node);
  return (uint64_t)index < count ? holm_op_result(node, (size_t)index) : NULL;
}

// A name may also be near one that has more scopes before it.
static const char *hint_for(const HolmNamedGraph *graph, HolmStr typed) {
  HolmSuggestion whole = {.typed = typed}, end = {.typed = typed};
  const char *meant = NULL;
  HOLM_FOR_OPS (node, graph->body) {
    HolmStr name = holm_attr_as_str(name_of_node(node));
    if (!name.size) continue;
    holm_suggestion_offer(&whole, name);
    HolmStr last = holm_str(holm_path_base(name.data));
    holm_suggestion_offer(&end, last);
    if (end.best.data == last.data) meant = name.data;
  }
  if (whole.best.size || !meant)
    return holm_suggestion_hint(graph->arena, &whole, "");
  return holm_arena_format(graph->arena, "; did you mean '%s'?", meant);
}

HolmValue *holm_named_graph_require(const HolmNamedGraph *graph, HolmStr name) {
  HolmValue *value = holm_named_graph_find(graph, name);
  if (value) return value;
  HolmStr port = holm_str_skip(name, holm_str_starts_with(name, "^"));
  HolmStr typed = holm_str_take_until(&port, ':');
  const HolmOp *node = node_named(graph, typed);
  if (node) {
    holm_op_error(holm_node_op(node),
                  "has no output '%.*s', as it has only %zu",
                  HOLM_STR_ARG(port), holm_op_num_results(node) - 1);
  } else {
    holm_error(graph->context, holm_op_loc(graph->func),
               "the graph has no node '%.*s'%s", HOLM_STR_ARG(typed),
               hint_for(graph, typed));
  }
  return NULL;
}

HolmStr holm_named_graph_name_of(const HolmNamedGraph *graph,
                                 const HolmValue *value) {
  HolmStr name = holm_attr_as_str(name_of_node(holm_value_op(value)));
  if (holm_tf_executor_is_control(value)) return name;
  return holm_str(holm_arena_format(
      graph->arena, "%.*s:%zu", HOLM_STR_ARG(name), holm_value_index(value)));
}

static HolmStr legal_name(HolmArena *arena, HolmStr name) {
  bool starts_well = name.size && (isalnum((unsigned char)name.data[0]) ||
                                   name.data[0] == '.');
  char *text = holm_arena_format(arena, "%s%.*s", starts_well ? "" : "x",
                                 HOLM_STR_ARG(name));
  for (char *c = text; *c; c++) {
    if (!isalnum((unsigned char)*c) && !strchr("./->", *c)) *c = '_';
  }
  return holm_str(text);
}

static void give_free_name(HolmNamedGraph *graph, HolmOp *node, HolmStr stem) {
  HolmStr name = stem;
  for (size_t i = 1; node_named(graph, name); i++)
    name = holm_str(
        holm_arena_format(graph->arena, "%.*s_%zu", HOLM_STR_ARG(stem), i));
  const HolmAttr *attr = holm_attr_string(graph->context, name);
  holm_op_set_attr(holm_node_op(node), HOLM_TF_NODE_NAME_ATTR, attr);
  holm_map_set(graph->nodes, attr, node);
}

// A resource without a shared name goes by that of its node.
static void keep_resource_name(HolmOp *op) {
  const HolmAttr *shared = holm_tf_string_attr(op, "shared_name");
  if (shared && !holm_attr_as_str(shared).size &&
      holm_op_num_results(op) == 1 &&
      (holm_op_is(op, HOLM_TF_VAR_HANDLE) || holm_op_is(op, "tf.VariableV2")))
    holm_op_set_attr(op, "shared_name",
                     holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
}

void holm_named_graph_rename(HolmNamedGraph *graph, HolmOp *node,
                             HolmStr name) {
  name = legal_name(graph->arena, name);
  HolmOp *holder = node_named(graph, name);
  if (holder == node) return;
  if (node_named(graph, holm_attr_as_str(name_of_node(node))) == node)
    holm_map_set(graph->nodes, name_of_node(node), NULL);
  if (holder && !holm_op_attr(holm_node_op(holder), HOLM_TF_PINNED_ATTR)) {
    keep_resource_name(holm_node_op(holder));
    give_free_name(graph, holder, name);
    holm_map_set(graph->nodes, holm_attr_string(graph->context, name), NULL);
  }
  give_free_name(graph, node, name);
}

HolmOp *holm_named_graph_add(HolmNamedGraph *graph, HolmOp *anchor,
                             HolmStr name, const HolmOpSpec *spec) {
  HolmOp *node = holm_island_wrap(holm_op_create(graph->context, spec), anchor,
                                  (HolmValueList){0});
  give_free_name(graph, node, legal_name(graph->arena, name));
  return node;
}

HolmValue *holm_named_graph_feed(HolmNamedGraph *graph, HolmValue *tensor) {
  HolmOp *node = holm_value_op(tensor);
  if (holm_op_is(holm_node_op(node), "tf.Placeholder")) return tensor;
  const HolmType *type = holm_value_type(tensor);
  const HolmDtypes *dtypes = holm_dtypes(graph->context);
  if (holm_tf_type_is_ref(type))
    type = holm_type_tensor(dtypes->plain[holm_dtype_of(dtypes, type)],
                            holm_type_shape(type));
  HolmNamedAttr shape = holm_named_attr(
      graph->context, "shape",
      holm_tf_shape_attr(graph->context, holm_type_shape(type)));
  HolmStr name = holm_named_graph_name_of(graph, tensor);
  if (!holm_value_index(tensor)) name.size -= strlen(":0");
  HolmOp *input = holm_named_graph_add(
      graph, node, name,
      &(HolmOpSpec){.name = "tf.Placeholder",
                    .loc = holm_op_loc(node),
                    .result_types = {&type, 1, 0},
                    .attrs = holm_attr_dict(graph->context, &shape, 1)});
  holm_op_set_attr(holm_node_op(node), HOLM_TF_PINNED_ATTR, NULL);
  holm_named_graph_rename(graph, input, name);
  holm_value_replace_uses(tensor, holm_op_result(input, 0));
  // As in a session, what waited for a node that is fed waits no more.
  if (holm_op_num_results(node) == 2)
    holm_value_replace_uses(holm_tf_executor_control(node),
                            holm_tf_executor_control(input));
  return holm_op_result(input, 0);
}

static void mark(const HolmValue *value, const char *name) {
  HolmOp *op = holm_node_op(holm_value_op(value));
  holm_op_set_attr(op, name, holm_attr_unit(holm_op_context(op)));
}

// The names are on the nodes, so these lists are empty.
static void mark_as_cut(HolmOp *func) {
  HolmContext *context = holm_op_context(func);
  const HolmAttr *none = holm_attr_string(context, holm_str(""));
  HolmNamedAttr lists[] = {holm_named_attr(context, "control_outputs", none),
                           holm_named_attr(context, "inputs", none),
                           holm_named_attr(context, "outputs", none)};
  const HolmAttr *old = holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR);
  if (holm_dict_get(old, holm_str("inputs")))
    lists[1].value = holm_dict_get(old, holm_str("inputs"));
  holm_op_set_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR,
                   holm_attr_dict(context, lists, HOLM_COUNT(lists)));
}

size_t holm_named_graph_cut(HolmNamedGraph *graph, HolmValueList inputs,
                            HolmValueList outputs) {
  HolmArena *arena = graph->arena;
  HOLM_FOR_OPS (node, graph->body) {
    holm_op_set_attr(holm_node_op(node), HOLM_TF_PINNED_ATTR, NULL);
    holm_op_set_attr(holm_node_op(node), HOLM_TF_FED_ATTR, NULL);
  }
  HolmFetches fetches = {0};
  for (size_t i = 0; i < outputs.size; i++) {
    HolmValue *output = outputs.data[i];
    mark(output, HOLM_TF_PINNED_ATTR);
    if (holm_tf_executor_is_control(output)) {
      HOLM_PUSH(arena, &fetches.controls, output);
      continue;
    }
    HolmNamedAttr name = holm_named_attr(
        graph->context, HOLM_TF_TENSOR_NAME_ATTR,
        holm_attr_string(graph->context,
                         holm_named_graph_name_of(graph, output)));
    HOLM_PUSH(arena, &fetches.tensors, output);
    HOLM_PUSH(arena, &fetches.attrs, holm_attr_dict(graph->context, &name, 1));
  }
  for (size_t i = 0; i < inputs.size; i++) {
    mark(inputs.data[i], HOLM_TF_FED_ATTR);
    HOLM_PUSH(arena, &fetches.controls,
              holm_tf_executor_control(holm_value_op(inputs.data[i])));
  }
  holm_fetches_set(arena, graph->func, fetches);
  mark_as_cut(graph->func);
  size_t num_erased = holm_nodes_erase_unfetched(arena, graph->func);
  holm_nodes_forget_lost_colocations(arena, graph->func);
  index_names(graph);
  return num_erased;
}

void holm_module_keep_reachable(HolmArena *arena, HolmOp *entry) {
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmMap *is_reached = holm_map_create(arena);
  HolmOpList pending = {0};
  HOLM_PUSH(arena, &pending, entry);
  while (pending.size) {
    HolmOp *symbol = HOLM_POP(&pending);
    if (!symbol || holm_map_get(is_reached, symbol)) continue;
    holm_map_set(is_reached, symbol, symbol);
    HOLM_WALK (op, symbol) {
      HolmAttrList refs = holm_op_references(arena, op);
      for (size_t i = 0; i < refs.size; i++)
        HOLM_PUSH(arena, &pending,
                  holm_symbols_resolve(symbols, op, refs.data[i]));
    }
  }
  const HolmAttr *hidden =
      holm_attr_string(holm_op_context(entry), holm_str("private"));
  HOLM_FOR_OPS (op, holm_op_block(entry)) {
    if (op == entry || !holm_op_is(op, HOLM_FUNC)) continue;
    if (holm_map_get(is_reached, op)) {
      holm_op_set_attr(op, HOLM_SYMBOL_VISIBILITY, hidden);
    } else {
      holm_op_erase(op);
    }
  }
}
