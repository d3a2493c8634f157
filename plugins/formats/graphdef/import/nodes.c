#include "plugins/formats/graphdef/import/nodes.h"

#include "plugins/formats/graphdef/import/molds.h"

bool nodes_enter(Graph *graph, Node *node) {
  if (!name_is_valid(node->name)) {
    return node_error(graph, node,
                      "needs a name of letters, digits, '.' and '_', with "
                      "'/', '-' and '>' only after the first");
  }
  return index_add(&graph->nodes_by_name, &node->name) ||
         node_error(graph, node, "has the name of an earlier node");
}

static bool read_node(Graph *graph, HolmStr message) {
  Node *node = HOLM_NEW(graph->arena, Node, 1);
  node->message = message;
  node->name = holm_str("");
  node->index = (uint32_t)graph->nodes.size;
  HOLM_PUSH(graph->arena, &graph->nodes, node);

  HolmStr type = holm_str("");
  HolmStr fields = holm_str("");
  WIRE_FOR_FIELDS (field, message) {
    if (field.number == NODE_NAME) node->name = field.bytes;
    if (field.number == NODE_OP) type = field.bytes;
    if (field.number > NODE_INPUT && !fields.size)
      fields = (HolmStr){field.whole.data, field.whole.size + field.rest.size};
  }
  node->kind = kind_named(graph->importer, type);
  if (!nodes_enter(graph, node) || !molds_find(graph, node, fields))
    return false;
  size_t count = node->mold->takes.dtypes.size;
  node->inputs = (Outputs){HOLM_NEW(graph->arena, Output, count), 0, count};
  return true;
}

bool nodes_read(Graph *graph, HolmStr message, uint32_t number) {
  size_t count = graph->nodes.size + wire_count(message, number);
  index_reserve(&graph->nodes_by_name, count);
  WIRE_FOR_EACH (node, message, number) {
    if (!read_node(graph, node.bytes)) return false;
  }
  return true;
}
