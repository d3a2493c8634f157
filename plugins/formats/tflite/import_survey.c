// Finds what each tensor of a subgraph is for, before any op is made.

#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/importer.h"

const OpDef *import_op_def(const Importer *importer, const Record *op) {
  int code = opcode_builtin(model_opcode(&importer->model, op));
  const Record *options = record_child(op, OPERATOR_BUILTIN_OPTIONS);
  if (code == BUILTIN_LSTM && record_is(options, TABLE_LSTM_OPTIONS) &&
      record_int(options, LSTM_OPTIONS_KERNEL_TYPE) == KERNEL_BASIC)
    return schema_op_named(HOLM_TFL_BASIC_LSTM);
  return schema_op_of_builtin(code);
}

bool import_is_narrow_use(const OpDef *def, size_t operand) {
  return def && def->has_narrow_weights && operand == 1;
}

// Replaces `indices` with those of the tensors called `names`, if there are
// any.
static bool find_tensors(const Importer *importer, const ImportedGraph *graph,
                         HolmAttrList names, Ints *indices) {
  if (!names.size || !graph->is_entry) return true;
  HolmMap *by_name = holm_map_create(importer->scope.arena);
  for (size_t i = 0; i < record_count(graph->record, SUB_GRAPH_TENSORS); i++) {
    HolmStr name = record_bytes(graph->tensors[i].record, TENSOR_NAME);
    holm_map_set(by_name, holm_attr_string(importer->scope.context, name),
                 &graph->tensors[i]);
  }
  *indices = (Ints){0};
  for (size_t i = 0; i < names.size; i++) {
    const ImportedTensor *tensor = holm_map_get(by_name, names.data[i]);
    if (!tensor) {
      return INPUT_ERROR(&importer->input,
                         "subgraph %zu has no tensor called %s", graph->index,
                         holm_attr_text(names.data[i]));
    }
    HOLM_PUSH(importer->scope.arena, indices,
              (int32_t)(tensor - graph->tensors));
  }
  return true;
}

static void mark_needed(const ImportedGraph *graph, Ints indices,
                        bool *is_needed) {
  for (size_t i = 0; i < indices.size; i++) {
    if (indices.data[i] != NO_TENSOR &&
        !graph->tensors[indices.data[i]].is_computed)
      is_needed[indices.data[i]] = true;
  }
}

// So far only the inputs count as computed.
static void prune(const Importer *importer, ImportedGraph *graph,
                  Records operators) {
  bool *is_needed = HOLM_NEW(importer->scope.arena, bool,
                             record_count(graph->record, SUB_GRAPH_TENSORS));
  mark_needed(graph, graph->outputs, is_needed);
  for (size_t i = operators.size; i--;) {
    Ints outputs = record_ints(operators.data[i], OPERATOR_OUTPUTS);
    bool is_live = false;
    for (size_t j = 0; j < outputs.size; j++)
      is_live |= outputs.data[j] != NO_TENSOR && is_needed[outputs.data[j]];
    graph->is_pruned[i] = !is_live;
    if (is_live)
      mark_needed(graph, record_ints(operators.data[i], OPERATOR_INPUTS),
                  is_needed);
  }
}

static void survey_operator(const Importer *importer,
                            const ImportedGraph *graph, const Record *op) {
  const OpDef *def = import_op_def(importer, op);
  bool is_custom =
      opcode_builtin(model_opcode(&importer->model, op)) == BUILTIN_CUSTOM;
  Ints inputs = record_ints(op, OPERATOR_INPUTS);
  for (size_t i = 0; i < inputs.size; i++) {
    if (inputs.data[i] == NO_TENSOR) continue;
    ImportedTensor *tensor = &graph->tensors[inputs.data[i]];
    *(import_is_narrow_use(def, i) ? &tensor->has_narrow_use
                                   : &tensor->has_full_use) = true;
    tensor->has_custom_use |= is_custom;
  }
  Ints outputs = record_ints(op, OPERATOR_OUTPUTS);
  for (size_t i = 0; i < outputs.size; i++) {
    if (outputs.data[i] != NO_TENSOR)
      graph->tensors[outputs.data[i]].is_computed = true;
  }
}

static HolmTypeList types_of(const Importer *importer,
                             const ImportedGraph *graph, Ints indices) {
  HolmTypeList types = {0};
  for (size_t i = 0; i < indices.size; i++) {
    HOLM_PUSH(importer->scope.arena, &types,
              import_tensor_type(importer, &graph->tensors[indices.data[i]]));
  }
  return types;
}

bool import_survey(Importer *importer, ImportedGraph *graph) {
  HolmArena *arena = importer->scope.arena;
  Records tensors = record_children(graph->record, SUB_GRAPH_TENSORS);
  Records operators = record_children(graph->record, SUB_GRAPH_OPERATORS);
  graph->tensors = HOLM_NEW(arena, ImportedTensor, tensors.size);
  for (size_t i = 0; i < tensors.size; i++)
    graph->tensors[i].record = tensors.data[i];
  graph->is_pruned = HOLM_NEW(arena, bool, operators.size);
  graph->inputs = record_ints(graph->record, SUB_GRAPH_INPUTS);
  graph->outputs = record_ints(graph->record, SUB_GRAPH_OUTPUTS);
  if (!find_tensors(importer, graph, importer->options->inputs,
                    &graph->inputs) ||
      !find_tensors(importer, graph, importer->options->outputs,
                    &graph->outputs))
    return false;

  for (size_t i = 0; i < graph->inputs.size; i++)
    graph->tensors[graph->inputs.data[i]].is_computed = true;
  if (importer->options->prunes) prune(importer, graph, operators);
  for (size_t i = 0; i < operators.size; i++) {
    if (!graph->is_pruned[i])
      survey_operator(importer, graph, operators.data[i]);
  }
  for (size_t i = 0; i < graph->outputs.size; i++)
    graph->tensors[graph->outputs.data[i]].has_narrow_use = true;
  graph->type = holm_type_function(importer->scope.context,
                                   types_of(importer, graph, graph->inputs),
                                   types_of(importer, graph, graph->outputs));
  return true;
}
