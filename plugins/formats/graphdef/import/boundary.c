#include "plugins/formats/graphdef/import/boundary.h"

#include <stdlib.h>

#include "plugins/formats/graphdef/import/edges.h"
#include "plugins/formats/graphdef/import/feeds.h"
#include "plugins/formats/graphdef/import/nodes.h"
#include "plugins/formats/graphdef/import/order.h"
#include "plugins/formats/graphdef/import/tensors.h"
#include "plugins/formats/graphdef/import/types.h"

static bool dtype_of_port(const Graph *graph, const Port *port,
                          DataType *dtype) {
  *dtype = port->is_ref ? dtype_with_ref(port->dtype) : port->dtype;
  return element_type_of(&graph->importer->elements, *dtype) ||
         graph_error(graph, "needs a known data type for '%.200s'", port->name);
}

static Node *argument_at(const Graph *graph, HolmStr entry) {
  uint64_t index = wire_find(entry, HOLM_WIRE_ENTRY_KEY).value;
  return index < graph->arguments.size ? graph->arguments.data[index] : NULL;
}

static void read_argument_attrs(const Graph *graph) {
  HolmArena *arena = graph->arena;
  HolmStr message = graph->function->message;
  WIRE_FOR_EACH (entry, message, FUNCTION_ARG_ATTR) {
    Node *node = argument_at(graph, entry.bytes);
    if (!node) continue;
    node->has_attr_entry = true;
    entries_read(arena, &node->mold->attrs,
                 wire_bytes(entry.bytes, HOLM_WIRE_ENTRY_VALUE),
                 ARG_ATTRS_ATTR);
  }
  for (size_t i = 0; i < graph->arguments.size; i++)
    entries_settle(&graph->arguments.data[i]->mold->attrs);
  WIRE_FOR_EACH (entry, message, FUNCTION_RESOURCE_ARG_UNIQUE_ID) {
    Node *node = argument_at(graph, entry.bytes);
    if (!node || entries_find(node->mold->attrs, holm_str(RESOURCE_ID)))
      continue;
    HolmWireWriter id = {.arena = arena};
    holm_wire_put_int(&id, VALUE_I,
                      wire_int(entry.bytes, HOLM_WIRE_ENTRY_VALUE));
    entries_add(arena, &node->mold->attrs, holm_str(RESOURCE_ID),
                holm_wire_written(&id));
    entries_settle(&node->mold->attrs);
    HOLM_PUSH(arena, &node->mold->absent,
              importer_string(graph->importer, holm_str(RESOURCE_ID)));
  }
}

// The function's `_input_shapes` overrides what its arguments say.
static bool find_argument_types(Graph *graph) {
  const Importer *importer = graph->importer;
  Entries attrs = {0};
  entries_read(graph->arena, &attrs, graph->function->message, FUNCTION_ATTR);
  entries_settle(&attrs);
  bool has_shapes = entries_find(attrs, holm_str(INPUT_SHAPES)) != NULL;
  WireField shapes = {
      .rest = wire_bytes(entries_get(attrs, INPUT_SHAPES), VALUE_LIST)};
  size_t count = wire_count(shapes.rest, LIST_SHAPE);
  if (count && count != graph->arguments.size) {
    return graph_error(graph, "has %zu arguments, but %zu " INPUT_SHAPES,
                       graph->arguments.size, count);
  }
  for (size_t i = 0; i < graph->arguments.size; i++) {
    const Node *node = graph->arguments.data[i];
    HolmShape shape = {.is_unranked = true};
    if (wire_advance(&shapes, LIST_SHAPE))
      shape = import_shape(graph->arena, shapes.bytes);
    HOLM_PUSH(graph->arena, &graph->argument_types,
              has_shapes
                  ? holm_type_tensor(
                        importer->elements.of[node->mold->gives.dtypes.data[0]],
                        shape)
                  : output_types(graph, node).data[0]);
  }
  return true;
}

static bool add_arguments(Graph *graph) {
  Ports ports = graph->function->type.inputs;
  for (size_t i = 0; i < ports.size; i++) {
    DataType dtype = DT_INVALID;
    if (!dtype_of_port(graph, &ports.data[i], &dtype)) return false;
    Node *node =
        graph_add_node(graph, holm_str(ports.data[i].name), "_Arg", dtype);
    if (!nodes_enter(graph, node)) return false;
    HOLM_PUSH(graph->arena, &graph->arguments, node);
  }
  read_argument_attrs(graph);
  return find_argument_types(graph);
}

// The name of the node that takes a result has a part in TensorFlow's order.
static HolmStr retval_name(HolmArena *arena, const char *result) {
  char *name = holm_arena_format(arena, "%s_RetVal", result);
  for (size_t i = 0; result[i]; i++) {
    if (name[i] >= 'A' && name[i] <= 'Z') name[i] += 'a' - 'A';
  }
  return holm_str(name);
}

static Entries read_map(const Graph *graph, uint32_t field) {
  Entries entries = {0};
  entries_read(graph->arena, &entries, graph->function->message, field);
  entries_settle(&entries);
  return entries;
}

static bool add_retvals(Graph *graph) {
  HolmArena *arena = graph->arena;
  Ports ports = graph->function->type.outputs;
  Entries rets = read_map(graph, FUNCTION_RET);
  for (size_t i = 0; i < ports.size; i++) {
    const char *name = ports.data[i].name;
    const Entry *ret = entries_find(rets, holm_str(name));
    if (!ret) return graph_error(graph, "has no 'ret' for '%.200s'", name);
    Node *node =
        graph_add_node(graph, retval_name(arena, name), "_Retval", DT_INVALID);
    DataType dtype = DT_INVALID;
    if (!dtype_of_port(graph, &ports.data[i], &dtype) ||
        !edges_add_input(graph, node, ret->value))
      return false;
    HOLM_PUSH(arena, &node->mold->takes.dtypes, dtype);
    HOLM_PUSH(arena, &graph->retvals, node);
  }
  return true;
}

static int compare_ids(const void *a, const void *b) {
  return (*(Node *const *)a)->id < (*(Node *const *)b)->id ? -1 : 1;
}

static bool add_control_result(Graph *graph, const Entry *ret) {
  Node *node = graph_find(graph, ret->value);
  if (!node) {
    return graph_error(graph, "has the control output '%.*s', but no such node",
                       NAME_ARG(ret->value));
  }
  if (node->control_output || node->kind->role == ROLE_ARG) return true;
  node->control_output = &ret->key;
  HOLM_PUSH(graph->arena, &graph->control_results, node);
  return true;
}

static bool add_control_results(Graph *graph) {
  Entries rets = read_map(graph, FUNCTION_CONTROL_RET);
  HolmStr signature = wire_bytes(graph->function->message, FUNCTION_SIGNATURE);
  WIRE_FOR_EACH (name, signature, SIGNATURE_CONTROL_OUTPUT) {
    const Entry *ret = entries_find(rets, name.bytes);
    if (ret && !add_control_result(graph, ret)) return false;
  }
  for (size_t i = 0; i < rets.size; i++) {
    if (!add_control_result(graph, &rets.data[i])) return false;
  }
  Nodes nodes = graph->control_results;
  if (nodes.size && !graph->importer->is_lossless)
    qsort(nodes.data, nodes.size, sizeof(Node *), compare_ids);
  return true;
}

static void take_results_from_retvals(Graph *graph) {
  for (size_t i = 0; i < graph->retvals.size; i++) {
    Node *node = graph->retvals.data[i];
    node->is_retval = true;
    HOLM_PUSH(graph->arena, &graph->results, node->inputs.data[0]);
  }
}

bool boundary_read_function(Graph *graph) {
  if (!add_arguments(graph) ||
      !nodes_read(graph, graph->function->message, FUNCTION_NODE_DEF) ||
      !add_retvals(graph) || !edges_connect(graph) || !order_as_read(graph) ||
      !add_control_results(graph))
    return false;
  take_results_from_retvals(graph);
  if (!graph->importer->is_lossless) order_by_device(graph);
  return true;
}

// A session may ask for any node. Those that nothing uses are surely there for
// that, so they are results, and passes keep them.
static void fetch_unused_nodes(Graph *graph) {
  HolmArena *arena = graph->arena;
  for (size_t i = 0; i < graph->nodes.size; i++) {
    Node *node = graph->nodes.data[i];
    if (node->has_data_users) continue;
    for (uint32_t j = 0; j < node->mold->gives.dtypes.size; j++)
      HOLM_PUSH(arena, &graph->results, (Output){node, j});
    if (!node->mold->gives.dtypes.size && !node->has_users)
      HOLM_PUSH(arena, &graph->control_results, node);
  }
}

// Lists the nodes that have `role` by their attribute `index`.
static bool list_by_index(const Graph *graph, Role role, Nodes *list) {
  size_t count = 0;
  for (size_t i = 0; i < graph->nodes.size; i++)
    count += graph->nodes.data[i]->kind->role == role;
  *list = (Nodes){HOLM_NEW(graph->arena, Node *, count), count, count};
  for (size_t i = 0; i < graph->nodes.size; i++) {
    Node *node = graph->nodes.data[i];
    if (node->kind->role != role) continue;
    WireField index = wire_find(node_attr(node, "index"), VALUE_I);
    if (!index.number || index.value >= count || list->data[index.value]) {
      return node_error(graph, node,
                        "needs an 'index' below %zu that no other %.*s has",
                        count, NAME_ARG(node->kind->name));
    }
    list->data[index.value] = node;
  }
  return true;
}

static bool read_as_function(Graph *graph) {
  if (!list_by_index(graph, ROLE_ARG, &graph->arguments) ||
      !list_by_index(graph, ROLE_RETVAL, &graph->retvals))
    return false;
  for (size_t i = 0; i < graph->arguments.size; i++) {
    HOLM_PUSH(graph->arena, &graph->argument_types,
              output_types(graph, graph->arguments.data[i]).data[0]);
  }
  take_results_from_retvals(graph);
  return true;
}

bool boundary_read_main(Graph *graph, HolmStr message) {
  if (!nodes_read(graph, message, GRAPH_NODE) || !edges_connect(graph) ||
      !order_as_read(graph))
    return false;
  const ImportOptions *options = graph->importer->options;
  if ((options->is_function && !read_as_function(graph)) || !feeds_apply(graph))
    return false;
  if (options->is_as_tensorflow) {
    order_by_device(graph);
  } else if (!options->is_function && !options->outputs.size &&
             !options->control_outputs.size) {
    fetch_unused_nodes(graph);
  }
  return true;
}
