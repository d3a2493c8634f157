#include "plugins/formats/graphdef/import/ops.h"

#include <stdlib.h>

#include "holm/dialects/tf_executor.h"
#include "holm/source.h"
#include "plugins/formats/graphdef/import/locations.h"
#include "plugins/formats/graphdef/import/op_attrs.h"
#include "plugins/formats/graphdef/import/types.h"

typedef struct Maker {
  const Graph *graph;
  const Importer *importer;
  HolmBlock *block;
  // These are used again for each op.
  HolmValueList operands;
  HolmTypeList types;
} Maker;

static HolmValue *value_of(Output output) {
  return output.node->argument ? output.node->argument
                               : holm_op_result(output.node->op, output.index);
}

static void push_data(Maker *maker, Outputs outputs) {
  for (size_t i = 0; i < outputs.size; i++)
    HOLM_PUSH(maker->importer->graph_arena, &maker->operands,
              value_of(outputs.data[i]));
}

// An argument, or a node that became a result, has no op to wait for.
static void push_controls(Maker *maker, Nodes nodes) {
  for (size_t i = 0; i < nodes.size; i++) {
    if (nodes.data[i]->op)
      HOLM_PUSH(maker->importer->graph_arena, &maker->operands,
                holm_tf_executor_control(nodes.data[i]->op));
  }
}

static int compare_ids(const void *a, const void *b) {
  uint32_t first = (*(Node *const *)a)->id;
  uint32_t second = (*(Node *const *)b)->id;
  return (first > second) - (first < second);
}

// TensorFlow has each once, in the order of the graph, and none from an _Arg.
static Nodes controls_of(const Importer *importer, Node *node) {
  Nodes *nodes = &node->controls;
  if (importer->is_lossless || !nodes->size) return *nodes;
  qsort(nodes->data, nodes->size, sizeof(Node *), compare_ids);
  size_t count = 0;
  for (size_t i = 0; i < nodes->size; i++) {
    Node *next = nodes->data[i];
    if (next->kind->role != ROLE_ARG &&
        (!count || next != nodes->data[count - 1]))
      nodes->data[count++] = next;
  }
  nodes->size = count;
  return *nodes;
}

static HolmTypeList with_control(Maker *maker, HolmTypeList types) {
  HolmArena *arena = maker->importer->graph_arena;
  maker->types.size = 0;
  for (size_t i = 0; i < types.size; i++)
    HOLM_PUSH(arena, &maker->types, types.data[i]);
  HOLM_PUSH(arena, &maker->types, maker->importer->control_type);
  return maker->types;
}

static void set_segments(const Importer *importer, HolmOp *op, const char *name,
                         const Row *row, size_t num_ports) {
  int32_t *sizes = HOLM_NEW(importer->graph_arena, int32_t, num_ports);
  for (size_t i = 0; i < num_ports; i++)
    sizes[i] = (int32_t)(row->starts[i + 1] - row->starts[i]);
  holm_op_set_attr(op, name,
                   holm_attr_i32_array(importer->context, sizes, num_ports));
}

static void add_segments(const Importer *importer, const Node *node,
                         HolmOp *op) {
  const NodeType *type = node->kind->type;
  if (type && holm_op_has_trait(op, HOLM_TRAIT_OPERAND_SEGMENTS))
    set_segments(importer, op, HOLM_OPERAND_SEGMENTS, &node->mold->takes,
                 type->inputs.size);
  if (type && holm_op_has_trait(op, HOLM_TRAIT_RESULT_SEGMENTS))
    set_segments(importer, op, HOLM_RESULT_SEGMENTS, &node->mold->gives,
                 type->outputs.size);
}

static bool add_island(Maker *maker, Node *node, HolmOpSpec spec) {
  const Importer *importer = maker->importer;
  push_controls(maker, controls_of(importer, node));
  node->op = holm_block_add_op(
      maker->block,
      &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_ISLAND,
                    .loc = spec.loc,
                    .operands = maker->operands,
                    .result_types = with_control(maker, spec.result_types),
                    .num_regions = 1});
  HolmBlock *body = holm_region_add_block(holm_op_region(node->op, 0));

  maker->operands.size = 0;
  push_data(maker, node->inputs);
  spec.operands = maker->operands;
  HolmOp *op = holm_block_add_op(body, &spec);
  if (!op) return false;
  add_segments(importer, node, op);

  maker->operands.size = 0;
  for (size_t i = 0; i < spec.result_types.size; i++)
    HOLM_PUSH(importer->graph_arena, &maker->operands, holm_op_result(op, i));
  holm_block_add_op(body, &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_YIELD,
                                        .loc = spec.loc,
                                        .operands = maker->operands});
  return true;
}

static void add_executor_op(Maker *maker, Node *node, HolmOpSpec spec) {
  bool is_sink = node->kind->role == ROLE_NEXT_ITERATION;
  if (is_sink)
    HOLM_PUSH(maker->importer->graph_arena, &maker->operands,
              holm_op_result(node->op, 1));
  push_data(maker, node->inputs);
  push_controls(maker, controls_of(maker->importer, node));
  spec.operands = maker->operands;
  spec.result_types =
      is_sink ? (HolmTypeList){0} : with_control(maker, spec.result_types);
  HolmOp *op = holm_block_add_op(maker->block, &spec);
  if (!is_sink) {
    node->op = op;
    return;
  }
  holm_op_set_loc(node->op, spec.loc);
  holm_op_set_attrs(node->op, spec.attrs);
  holm_value_set_type(holm_op_result(node->op, 0), holm_op_operand_type(op, 1));
}

static bool add_op(Maker *maker, Node *node) {
  const Graph *graph = maker->graph;
  if (maker->importer->options->needs_output_shapes &&
      node->mold->gives.dtypes.size && !node_attr(node, OUTPUT_SHAPES).size) {
    return node_error(graph, node,
                      "has no " OUTPUT_SHAPES
                      ", and Holm does not infer shapes; leave out "
                      "--tf-enable-shape-inference-on-import");
  }
  HolmStr name = qualified_name(graph, node);
  HolmOpSpec spec = {.name = node->kind->op_name,
                     .loc = location_of(graph, node, name),
                     .result_types = output_types(graph, node),
                     .attrs = op_attrs_of(graph, node, name)};
  if (!spec.attrs) return false;
  maker->operands.size = 0;
  if (node->kind->role < ROLE_ROUTE) return add_island(maker, node, spec);
  add_executor_op(maker, node, spec);
  return true;
}

// The source of each back edge comes first. Its sink gives it its type.
static void add_sources(const Maker *maker) {
  const Importer *importer = maker->importer;
  const HolmType *types[] = {
      holm_type_none(importer->context),
      holm_type_dialect(importer->context, holm_str(HOLM_TF_EXECUTOR_TOKEN),
                        (HolmAttrList){0}),
      importer->control_type};
  HolmOpSpec spec = {.name = HOLM_TF_EXECUTOR_SOURCE,
                     .result_types = {types, HOLM_COUNT(types), 0}};
  for (size_t i = maker->graph->nodes.size; i--;) {
    Node *node = maker->graph->nodes.data[i];
    if (node->kind->role == ROLE_NEXT_ITERATION)
      node->op = holm_block_add_op(maker->block, &spec);
  }
}

// The ops of a large graph take the place of the file's pages.
static void release_file(const Importer *importer, size_t num_made) {
  enum { NODES_PER_RELEASE = 4096 };
  if (num_made % NODES_PER_RELEASE == 0)
    holm_source_release(importer->source, 0,
                        holm_source_bytes(importer->source).size);
}

HolmOp *ops_add_graph(const Graph *graph, HolmBlock *body) {
  const Importer *importer = graph->importer;
  // The results get their types once the ops are there.
  HolmTypeList types = {0};
  for (size_t i = 0; i < graph->results.size; i++)
    HOLM_PUSH(importer->graph_arena, &types, holm_type_none(importer->context));
  HolmOp *op =
      holm_block_add_op(body, &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_GRAPH,
                                            .result_types = types,
                                            .num_regions = 1});
  Maker maker = {.graph = graph,
                 .importer = importer,
                 .block = holm_region_add_block(holm_op_region(op, 0))};
  add_sources(&maker);
  for (size_t i = 0; i < graph->nodes.size; i++) {
    Node *node = graph->nodes.data[i];
    if (!node->argument && !node->is_retval && !add_op(&maker, node))
      return NULL;
    release_file(importer, i + 1);
  }

  maker.operands.size = 0;
  push_data(&maker, graph->results);
  push_controls(&maker, graph->control_results);
  const HolmOp *fetch = holm_block_add_op(
      maker.block, &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_FETCH,
                                 .operands = maker.operands});
  for (size_t i = 0; i < types.size; i++)
    holm_value_set_type(holm_op_result(op, i), holm_op_operand_type(fetch, i));
  return op;
}
