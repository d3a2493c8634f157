#include "plugins/formats/graphdef/import/edges.h"

enum { OUTPUT_COST = 256 };

// The type of an output of a custom op, when no user tells another.
enum { DT_OPAQUE = DT_VARIANT };

static bool is_custom(const Node *node) { return !node->kind->type; }

static bool grow_outputs(Importer *importer, Node *node, uint64_t count) {
  DataTypes *dtypes = &node->mold->gives.dtypes;
  if (count <= dtypes->size) return true;
  if (count > UINT32_MAX ||
      !importer_spend(importer, (count - dtypes->size) * OUTPUT_COST))
    return false;
  while (dtypes->size < count) HOLM_PUSH(importer->arena, dtypes, DT_INVALID);
  return true;
}

static bool add_edge(const Graph *graph, Node *node, Node *from,
                     uint64_t index) {
  if (is_custom(from) ? !grow_outputs(graph->importer, from, index + 1)
                      : index >= from->mold->gives.dtypes.size)
    return false;
  from->has_users = from->has_data_users = true;
  HOLM_PUSH(graph->arena, &node->inputs, (Output){from, (uint32_t)index});
  return true;
}

// A custom op has an output for each way in which it is named.
static uint64_t slot_of(const Importer *importer, Node *from, HolmStr output) {
  if (!from->mold->output_slots)
    from->mold->output_slots = holm_map_create(importer->arena);
  const HolmAttr *key = importer_string(importer, output);
  uintptr_t slot = (uintptr_t)holm_map_get(from->mold->output_slots, key);
  if (slot) return slot - 1;
  HOLM_PUSH(importer->arena, &from->mold->output_names, key);
  holm_map_set(from->mold->output_slots, key,
               (void *)from->mold->output_names.size);
  return from->mold->output_names.size - 1;
}

static const Port *output_port(const Importer *importer, Kind *kind,
                               HolmStr name) {
  Ports ports = kind->type->outputs;
  if (ports.size == 1)
    return holm_str_is(name, ports.data[0].name) ? ports.data : NULL;
  if (!kind->output_ports) {
    kind->output_ports = holm_map_create(importer->arena);
    for (size_t i = 0; i < ports.size; i++) {
      const Port *port = &ports.data[i];
      holm_map_set(kind->output_ports,
                   importer_string(importer, holm_str(port->name)),
                   (void *)port);
    }
  }
  return holm_map_get(kind->output_ports, importer_string(importer, name));
}

// `output` is "port:index", or "port" for all of that port's outputs.
static bool add_port_edges(const Graph *graph, Node *node, Node *from,
                           HolmStr output) {
  if (!from->mold->gives.starts && !is_custom(from))
    return !output.size && add_edge(graph, node, from, 0);
  if (!output.size) return false;
  if (is_custom(from))
    return add_edge(graph, node, from, slot_of(graph->importer, from, output));
  const Port *port =
      output_port(graph->importer, from->kind, text_take_until(&output, ':'));
  if (!port) return false;
  const uint32_t *range =
      from->mold->gives.starts + (port - from->kind->type->outputs.data);
  uint64_t index = 0;
  if (output.size) {
    return text_to_number(output, &index) && index < range[1] - range[0] &&
           add_edge(graph, node, from, range[0] + index);
  }
  if (!importer_spend(graph->importer, (range[1] - range[0]) * sizeof(Output)))
    return false;
  for (index = range[0]; index < range[1]; index++)
    add_edge(graph, node, from, index);
  return true;
}

static bool missing_node(const Graph *graph, const Node *node, HolmStr text) {
  return node_error(graph, node,
                    "has the input '%.*s', but there is no such node",
                    NAME_ARG(text));
}

bool edges_add_input(Graph *graph, Node *node, HolmStr text) {
  HolmStr output = text;
  uint64_t index = 0;
  Node *from =
      graph_find(graph, graph->function ? text_take_until(&output, ':')
                                        : name_of_tensor(text, &index));
  if (!from) return missing_node(graph, node, text);
  if (graph->function ? add_port_edges(graph, node, from, output)
                      : add_edge(graph, node, from, index))
    return true;
  return node_error(graph, node,
                    "has the input '%.*s', but that node has no such output",
                    NAME_ARG(text));
}

static bool read_inputs(Graph *graph, Node *node) {
  WIRE_FOR_EACH (input, node->message, NODE_INPUT) {
    HolmStr name = input.bytes;
    if (!text_accept(&name, "^")) {
      if (node->controls.size)
        return node_error(graph, node,
                          "has a data input after a control input");
      if (!edges_add_input(graph, node, name)) return false;
      continue;
    }
    Node *from = graph_find(graph, name);
    if (!from) return missing_node(graph, node, input.bytes);
    from->has_users = true;
    HOLM_PUSH(graph->arena, &node->controls, from);
  }
  return is_custom(node) ||
         node->inputs.size == node->mold->takes.dtypes.size ||
         node_error(graph, node, "has %zu data inputs, but takes %zu",
                    node->inputs.size, node->mold->takes.dtypes.size);
}

static bool check_input(const Graph *graph, const Node *node, size_t index) {
  Output input = node->inputs.data[index];
  DataType taken = node->mold->takes.dtypes.data[index];
  DataType *given = &input.node->mold->gives.dtypes.data[input.index];
  if (is_custom(input.node) &&
      (*given == DT_INVALID || dtype_with_ref(*given) == taken))
    *given = taken;
  if (taken == *given || taken == dtype_without_ref(*given)) return true;
  HolmArena *arena = graph->arena;
  return node_error(graph, node, "takes %s as input #%zu, but '%.*s' gives %s",
                    dtype_name(arena, taken), index, NAME_ARG(input.node->name),
                    dtype_name(arena, *given));
}

// The shapes tell of outputs that nothing uses.
static void finish_custom(const Graph *graph, Node *node) {
  HolmStr shapes = wire_bytes(node_attr(node, OUTPUT_SHAPES), VALUE_LIST);
  grow_outputs(graph->importer, node, wire_count(shapes, LIST_SHAPE));
  for (size_t i = 0; i < node->mold->gives.dtypes.size; i++) {
    if (node->mold->gives.dtypes.data[i] == DT_INVALID)
      node->mold->gives.dtypes.data[i] = DT_OPAQUE;
  }
}

bool edges_connect(Graph *graph) {
  for (size_t i = 0; i < graph->nodes.size; i++) {
    Node *node = graph->nodes.data[i];
    if (!read_inputs(graph, node)) return false;
    for (size_t j = 0; j < node->mold->takes.dtypes.size; j++) {
      if (!check_input(graph, node, j)) return false;
    }
  }
  for (size_t i = 0; i < graph->nodes.size; i++) {
    if (is_custom(graph->nodes.data[i]))
      finish_custom(graph, graph->nodes.data[i]);
  }
  return true;
}
