// The subgraph for a function. The ops in a control node count as the
// function's own, and each use of its token is a control edge.

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/exporter.h"
#include "plugins/formats/tflite/tensors.h"

static bool is_control_node(const HolmOp *op) {
  return holm_op_is(op, HOLM_TFL_CONTROL_NODE);
}

static void note_uses(const Exporter *exporter, const HolmOp *op) {
  const OpDef *def = schema_op_named(holm_op_name(op).data);
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    ExportedValue *facts = export_value(exporter, holm_op_operand(op, i));
    facts->num_uses++;
    facts->is_state |= def && i < 64 && def->state_operands >> i & 1;
    facts->is_returned |= holm_op_is(op, HOLM_FUNC_RETURN);
    if (holm_op_is(op, HOLM_TFL_STATISTICS)) facts->statistics = op;
  }
}

static void note_all_uses(const ExportedGraph *graph) {
  HOLM_FOR_OPS (op, holm_func_body(graph->function)) {
    if (!is_control_node(op)) {
      note_uses(graph->exporter, op);
      continue;
    }
    HOLM_FOR_OPS (inner, holm_op_body(op, 0)) {
      if (holm_op_next(inner)) note_uses(graph->exporter, inner);
    }
  }
}

static bool add_op(ExportedGraph *graph, const HolmOp *op) {
  const Exporter *exporter = graph->exporter;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_type_is(holm_op_operand_type(op, i), HOLM_TFL_CONTROL))
      return holm_op_error(
          op, "takes a control token, which only a control node may");
  }
  if (!holm_op_next(op)) return true;
  int64_t location =
      exporter->locations
          ? (int64_t)locations_add(exporter->locations, holm_op_loc(op))
          : -1;
  if (holm_tfl_is_constant(op)) return export_results(graph, op);
  if (!holm_op_is(op, HOLM_TFL_STATISTICS))
    return export_operator(graph, op, location);
  export_value(exporter, holm_op_result(op, 0))->tensor =
      export_value(exporter, holm_op_operand(op, 0))->tensor;
  return true;
}

static bool add_ops(ExportedGraph *graph) {
  HOLM_FOR_OPS (op, holm_func_body(graph->function)) {
    if (!is_control_node(op)) {
      if (!add_op(graph, op)) return false;
      continue;
    }
    Span *span = holm_table_op(graph->exporter->spans, op);
    span->first = (uint32_t)graph->operators.size;
    HOLM_FOR_OPS (inner, holm_op_body(op, 0)) {
      if (!add_op(graph, inner)) return false;
    }
    span->end = (uint32_t)graph->operators.size;
  }
  return true;
}

// The operators of one node are chained, so that its edges hold for all.
static bool add_edges(const ExportedGraph *graph, const HolmOp *node) {
  HolmArena *arena = graph->exporter->scope.arena;
  ControlEdges *edges = &graph->exporter->edges[graph->index];
  const HolmValue *token = holm_op_result(node, holm_op_num_results(node) - 1);
  const Span *span = holm_table_op(graph->exporter->spans, node);
  if (!holm_value_is_used(token) && !holm_op_num_operands(node)) return true;
  if (span->first == span->end)
    return holm_op_error(
        node, "has a control edge, but holds no operator for it to order");
  for (uint32_t i = span->first + 1; i < span->end; i++)
    HOLM_PUSH(arena, edges, (ControlEdge){i - 1, i});
  HOLM_FOR_USES (use, token) {
    const Span *target =
        holm_table_op(graph->exporter->spans, holm_use_op(use));
    HOLM_PUSH(arena, edges, (ControlEdge){span->end - 1, target->first});
  }
  return true;
}

static bool add_all_edges(const ExportedGraph *graph) {
  HOLM_FOR_OPS (op, holm_func_body(graph->function)) {
    if (is_control_node(op) && !add_edges(graph, op)) return false;
  }
  return true;
}

// ## From arrivals to indices

static void renumber(Ints arrivals, const int32_t *indices) {
  for (size_t i = 0; i < arrivals.size; i++) {
    if (arrivals.data[i] != NO_TENSOR)
      arrivals.data[i] = indices[arrivals.data[i]];
  }
}

static bool check_kept_intermediates(const ExportedGraph *graph,
                                     const Record *op) {
  for (size_t i = 0; i < record_count(op, OPERATOR_INTERMEDIATES); i++) {
    if (!export_check_tensor(graph->exporter, graph->index,
                             record_int_at(op, OPERATOR_INTERMEDIATES, i)))
      return false;
  }
  return true;
}

static bool check_scales(const ExportedGraph *graph, const Record *tensor) {
  const Record *scales = tensor_scale_indices(tensor);
  return !scales ||
         (export_check_tensor(
              graph->exporter, graph->index,
              record_int(scales, BLOCKWISE_QUANTIZATION_SCALES)) &&
          export_check_tensor(
              graph->exporter, graph->index,
              record_int(scales, BLOCKWISE_QUANTIZATION_ZERO_POINTS)));
}

// What stands where a pass has removed a tensor. It takes no memory.
static Record *empty_tensor(HolmArena *arena) {
  static const int32_t NO_ELEMENTS[] = {0};
  Record *tensor = record_of(arena, TABLE_TENSOR);
  tensor->cells[TENSOR_SHAPE] = cell_of(NO_ELEMENTS, HOLM_COUNT(NO_ELEMENTS));
  record_set_bytes(tensor, TENSOR_NAME, holm_str(""));
  return tensor;
}

// Returns the indices by arrival, or NULL after an error.
static const int32_t *set_tensors(const ExportedGraph *graph,
                                  Record *subgraph) {
  HolmArena *arena = graph->exporter->scope.arena;
  Numbering numbering;
  if (!ranking_number(arena, graph->function,
                      graph->exporter->tensors[graph->index],
                      empty_tensor(arena), NULL, &numbering))
    return NULL;
  for (size_t i = 0; i < graph->tensors.size; i++) {
    if (!check_scales(graph, graph->tensors.data[i])) return NULL;
  }
  RECORD_SET_LIST(subgraph, SUB_GRAPH_TENSORS, numbering.items);
  return numbering.indices;
}

static bool set_operators(const ExportedGraph *graph, Record *subgraph,
                          const int32_t *indices) {
  size_t count = graph->operators.size;
  Record **records = HOLM_NEW(graph->exporter->scope.arena, Record *, count);
  for (size_t i = 0; i < count; i++) {
    records[i] = graph->operators.data[i].record;
    renumber(record_ints(records[i], OPERATOR_INPUTS), indices);
    renumber(record_ints(records[i], OPERATOR_OUTPUTS), indices);
    if (!graph->operators.data[i].has_kept_intermediates) {
      renumber(record_ints(records[i], OPERATOR_INTERMEDIATES), indices);
    } else if (!check_kept_intermediates(graph, records[i])) {
      return false;
    }
  }
  subgraph->cells[SUB_GRAPH_OPERATORS] = cell_of(records, count);
  return true;
}

static bool set_interface(const ExportedGraph *graph, Record *subgraph,
                          const int32_t *indices) {
  const HolmBlock *body = holm_func_body(graph->function);
  const HolmOp *end = holm_block_last(body);
  for (int slot = SUB_GRAPH_INPUTS; slot <= SUB_GRAPH_OUTPUTS; slot++) {
    bool are_inputs = slot == SUB_GRAPH_INPUTS;
    size_t count =
        are_inputs ? holm_block_num_args(body) : holm_op_num_operands(end);
    int32_t *tensors = HOLM_NEW(graph->exporter->scope.arena, int32_t, count);
    for (size_t i = 0; i < count; i++) {
      const HolmValue *value =
          are_inputs ? holm_block_arg(body, i) : holm_op_operand(end, i);
      int32_t arrival = export_value(graph->exporter, value)->tensor;
      if (arrival == NO_TENSOR)
        return holm_op_error(graph->function,
                             "takes or gives `none`, which a subgraph cannot");
      tensors[i] = indices[arrival];
    }
    subgraph->cells[slot] = cell_of(tensors, count);
  }
  return true;
}

static bool set_name(const ExportedGraph *graph, Record *subgraph) {
  const Exporter *exporter = graph->exporter;
  const HolmAttr *kept = holm_op_attr(graph->function, KEPT_SUBGRAPH);
  if (kept)
    return kept_apply(&exporter->scope, graph->function, kept,
                      KEY_INDEX " tensors", subgraph);
  bool is_main = !graph->index && exporter->is_main_renamed;
  record_set_bytes(subgraph, SUB_GRAPH_NAME,
                   is_main
                       ? holm_str("main")
                       : holm_attr_as_str(holm_symbol_name(graph->function)));
  return true;
}

Record *export_function(Exporter *exporter, size_t index) {
  ExportedGraph graph = {exporter, index,
                         .function = exporter->functions.data[index],
                         .shared = holm_map_create(exporter->scope.arena)};
  const HolmBlock *body = holm_func_body(graph.function);
  if (!body || holm_block_next(body) ||
      !holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN)) {
    holm_op_error(graph.function,
                  "needs to be one block that returns, to become a subgraph");
    return NULL;
  }
  note_all_uses(&graph);
  export_name_interface(&graph);
  Record *subgraph = record_of(exporter->scope.arena, TABLE_SUB_GRAPH);
  if (!set_name(&graph, subgraph) || !export_arguments(&graph) ||
      !add_ops(&graph) || !export_other_tensors(&graph) ||
      !add_all_edges(&graph))
    return NULL;
  const int32_t *indices = set_tensors(&graph, subgraph);
  if (!indices || !set_operators(&graph, subgraph, indices) ||
      !set_interface(&graph, subgraph, indices))
    return NULL;
  if (exporter->locations)
    record_set_int(subgraph, SUB_GRAPH_DEBUG_METADATA_INDEX,
                   (int64_t)locations_end_subgraph(exporter->locations));
  export_plan(exporter, subgraph, WHOLE_RECORD);
  return subgraph;
}
