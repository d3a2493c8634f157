#include "plugins/formats/graphdef/import/feeds.h"

#include "plugins/formats/graphdef/import/types.h"

typedef struct Cutter {
  Graph *graph;
  Node ***stand_ins;  // By the index of a node, and then by output.
} Cutter;

static bool find_output(const Graph *graph, HolmStr name, const char *flag,
                        Output *output) {
  uint64_t index = 0;
  Node *node = graph_find(graph, name_of_tensor(name, &index));
  *output = (Output){node, (uint32_t)index};
  if (!node) {
    graph_error(graph, "has no node for '%.*s', which --%s names",
                NAME_ARG(name), flag);
    return false;
  }
  return index < node->mold->gives.dtypes.size ||
         node_error(graph, node, "has %zu outputs, but --%s names '%.*s'",
                    node->mold->gives.dtypes.size, flag, NAME_ARG(name));
}

static HolmStr stand_in_name(const Graph *graph, Output fed) {
  HolmArena *arena = graph->arena;
  const char *base = holm_arena_format(arena, "%.*s_%u",
                                       HOLM_STR_ARG(fed.node->name), fed.index);
  const char *name = base;
  for (size_t i = 0; graph_find(graph, holm_str(name)); i++)
    name = holm_arena_format(arena, "%s_%zu", base, i);
  return holm_str(name);
}

// A node with one output becomes a placeholder, and any other gets one for the
// output that is fed.
static Node *make_stand_in(Graph *graph, Output fed) {
  Node *node = fed.node;
  if (node->mold->gives.dtypes.size > 1) {
    return graph_add_node(graph, stand_in_name(graph, fed), "Placeholder",
                          node->mold->gives.dtypes.data[fed.index]);
  }
  if (!text_is_among(node->kind->name, "Placeholder _Arg ")) {
    node->kind = kind_named(graph->importer, holm_str("Placeholder"));
    Mold *mold = HOLM_NEW(graph->arena, Mold, 1);
    *mold = (Mold){.device = holm_str(""), .gives = node->mold->gives};
    node->mold = mold;
    node->inputs.size = node->controls.size = 0;
  }
  return node;
}

// What the flags leave open is as the tensor has it, where TensorFlow takes a
// scalar without subtypes.
static const HolmType *type_of_feed(const Graph *graph, const Feed *feed,
                                    Output fed) {
  const Importer *importer = graph->importer;
  const HolmType *own =
      importer->is_lossless
          ? output_types(graph, fed.node).data[fed.index]
          : holm_type_tensor(
                importer->elements
                    .of[fed.node->mold->gives.dtypes.data[fed.index]],
                (HolmShape){0});
  return holm_type_tensor(
      feed->element ? feed->element : holm_type_element(own),
      feed->has_shape ? feed->shape : holm_type_shape(own));
}

static bool add_feed(Cutter *cutter, const Feed *feed) {
  Graph *graph = cutter->graph;
  const Importer *importer = graph->importer;
  Output fed;
  if (!find_output(graph, feed->name, "tf-input-arrays", &fed)) return false;
  Node ***row = &cutter->stand_ins[fed.node->index];
  if (!*row)
    *row = HOLM_NEW(importer->arena, Node *, fed.node->mold->gives.dtypes.size);
  if ((*row)[fed.index])
    return node_error(graph, fed.node, "has output #%u fed twice", fed.index);
  HOLM_PUSH(importer->arena, &graph->argument_types,
            type_of_feed(graph, feed, fed));
  (*row)[fed.index] = make_stand_in(graph, fed);
  HOLM_PUSH(importer->arena, &graph->arguments, (*row)[fed.index]);
  return true;
}

static Output after_feeding(const Cutter *cutter, Output output) {
  Node **row = cutter->stand_ins[output.node->index];
  return row && row[output.index] ? (Output){row[output.index], 0} : output;
}

static void reroute_inputs(const Cutter *cutter) {
  Nodes nodes = cutter->graph->nodes;
  for (size_t i = 0; i < nodes.size; i++) {
    Outputs inputs = nodes.data[i]->inputs;
    for (size_t j = 0; j < inputs.size; j++) {
      inputs.data[j] = after_feeding(cutter, inputs.data[j]);
      inputs.data[j].node->has_users = true;
      inputs.data[j].node->has_data_users = true;
    }
  }
}

static bool add_control_output(Graph *graph, const HolmStr *name) {
  Node *node = graph_find(graph, *name);
  if (!node) {
    return graph_error(
        graph, "has no node '%.*s', which --tf-control-output-arrays names",
        NAME_ARG(*name));
  }
  if (node->control_output)
    return node_error(graph, node, "is named twice as a control output");
  node->control_output = name;
  HOLM_PUSH(graph->arena, &graph->control_results, node);
  return true;
}

static void push_all(HolmArena *arena, Nodes *pending, Nodes nodes,
                     Outputs outputs) {
  for (size_t i = 0; i < nodes.size; i++)
    HOLM_PUSH(arena, pending, nodes.data[i]);
  for (size_t i = 0; i < outputs.size; i++)
    HOLM_PUSH(arena, pending, outputs.data[i].node);
}

static void prune(Graph *graph) {
  HolmArena *arena = graph->arena;
  Nodes pending = {0};
  push_all(arena, &pending, graph->arguments, graph->results);
  push_all(arena, &pending, graph->control_results, (Outputs){0});
  for (size_t i = 0; pending.size && i < graph->nodes.size; i++)
    graph->nodes.data[i]->is_pruned = true;
  while (pending.size) {
    Node *node = HOLM_POP(&pending);
    if (!node->is_pruned) continue;
    node->is_pruned = false;
    push_all(arena, &pending, node->controls, node->inputs);
  }
  size_t count = 0;
  for (size_t i = 0; i < graph->nodes.size; i++) {
    if (!graph->nodes.data[i]->is_pruned)
      graph->nodes.data[count++] = graph->nodes.data[i];
  }
  graph->nodes.size = count;
}

bool feeds_apply(Graph *graph) {
  HolmArena *arena = graph->arena;
  const ImportOptions *options = graph->importer->options;
  Cutter cutter = {graph, HOLM_NEW(arena, Node **, graph->nodes.size)};
  for (size_t i = 0; i < options->feeds.size; i++) {
    if (!add_feed(&cutter, &options->feeds.data[i])) return false;
  }
  if (options->feeds.size) reroute_inputs(&cutter);
  for (size_t i = 0; i < options->outputs.size; i++) {
    Output output;
    if (!find_output(graph, options->outputs.data[i], "tf-output-arrays",
                     &output))
      return false;
    HOLM_PUSH(arena, &graph->results, after_feeding(&cutter, output));
  }
  for (size_t i = 0; i < options->control_outputs.size; i++) {
    if (!add_control_output(graph, &options->control_outputs.data[i]))
      return false;
  }
  if (options->prunes) prune(graph);
  return true;
}
