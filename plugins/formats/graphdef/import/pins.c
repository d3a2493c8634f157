#include "plugins/formats/graphdef/import/pins.h"

#include "holm/sdk/nodes.h"

// Accepts NULL, and a node that became an argument or a result.
static void pin(const Node *node) {
  if (!node || !node->op) return;
  HolmOp *op = holm_node_op(node->op);
  if (!holm_node_is_addressed(op))
    holm_op_set_attr(op, HOLM_TF_PINNED_ATTR,
                     holm_attr_unit(holm_op_context(op)));
}

static void pin_colocation_targets(const Graph *graph, const Node *node) {
  HolmAttrList groups = holm_attr_items(
      holm_op_attr(holm_node_op(node->op), HOLM_TF_COLOCATION_ATTR));
  for (size_t i = 0; i < groups.size; i++) {
    HolmStr name = holm_attr_as_str(groups.data[i]);
    if (text_accept(&name, HOLM_TF_COLOCATION_PREFIX) &&
        !holm_str_equal(name, node->name))
      pin(graph_find(graph, name));
  }
}

void pins_mark(const Graph *graph, const HolmOp *func) {
  // Every node of a whole graph stays.
  if (holm_op_attr(func, KEPT_GRAPH) && !holm_op_attr(func, TF_ENTRY_FUNCTION))
    return;
  for (size_t i = 0; i < graph->nodes.size; i++) {
    const Node *node = graph->nodes.data[i];
    if (node->op && node->mold->is_colocated)
      pin_colocation_targets(graph, node);
  }
  if (graph->function || graph->importer->options->is_function) return;
  for (size_t i = 0; i < graph->results.size; i++)
    pin(graph->results.data[i].node);
  for (size_t i = 0; i < graph->control_results.size; i++)
    pin(graph->control_results.data[i]);
}
