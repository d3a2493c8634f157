// Finds what each tensor of a subgraph is for, before any op is made.

#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/importer.h"
#include "plugins/formats/tflite/tensors.h"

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

// A variable has its value from the run before.
static void note_definition(ImportedTensor *tensor, bool is_by_operator) {
  tensor->is_shared |=
      tensor->is_computed ||
      (is_by_operator && record_int(tensor->record, TENSOR_IS_VARIABLE));
  tensor->is_computed = true;
}

static void note_reference(const ImportedGraph *graph, int64_t index) {
  if (index != NO_TENSOR) graph->tensors[index].is_referenced = true;
}

static void survey_tensor(const Importer *importer, const ImportedGraph *graph,
                          ImportedTensor *tensor) {
  const Record *scales = tensor_scale_indices(tensor->record);
  if (scales) {
    note_reference(graph, record_int(scales, BLOCKWISE_QUANTIZATION_SCALES));
    note_reference(graph,
                   record_int(scales, BLOCKWISE_QUANTIZATION_ZERO_POINTS));
  }
  tensor->is_referenced |= importer->is_opaque && !tensor->is_computed;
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
      note_definition(&graph->tensors[outputs.data[i]], true);
  }
  Ints intermediates = record_ints(op, OPERATOR_INTERMEDIATES);
  for (size_t i = 0; i < intermediates.size; i++)
    note_reference(graph, intermediates.data[i]);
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
    note_definition(&graph->tensors[graph->inputs.data[i]], false);
  if (importer->options->prunes) prune(importer, graph, operators);
  for (size_t i = 0; i < operators.size; i++) {
    if (!graph->is_pruned[i])
      survey_operator(importer, graph, operators.data[i]);
  }
  for (size_t i = 0; i < graph->outputs.size; i++) {
    graph->tensors[graph->outputs.data[i]].has_narrow_use = true;
    graph->tensors[graph->outputs.data[i]].is_output = true;
  }
  for (size_t i = 0; i < tensors.size; i++)
    survey_tensor(importer, graph, &graph->tensors[i]);
  graph->type = holm_type_function(importer->scope.context,
                                   types_of(importer, graph, graph->inputs),
                                   types_of(importer, graph, graph->outputs));
  return true;
}

void import_survey_signatures(const Importer *importer) {
  Records signatures =
      record_children(importer->model.root, MODEL_SIGNATURE_DEFS);
  for (size_t i = 0; i < signatures.size; i++) {
    const Record *signature = signatures.data[i];
    const ImportedGraph *graph =
        &importer->graphs[record_int(signature, SIGNATURE_DEF_SUBGRAPH_INDEX)];
    for (int slot = SIGNATURE_DEF_INPUTS; slot <= SIGNATURE_DEF_OUTPUTS;
         slot++) {
      Records entries = record_children(signature, slot);
      for (size_t j = 0; j < entries.size; j++) {
        ImportedTensor *tensor = &graph->tensors[record_int(
            entries.data[j], TENSOR_MAP_TENSOR_INDEX)];
        tensor->is_referenced |= !tensor->is_output;
      }
    }
  }
}
