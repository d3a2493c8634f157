// The tensors of a subgraph, with their names and their data. One that was read
// from a file gets all that it had there. Others follow TensorFlow's rules.

#include <ctype.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/constants.h"
#include "plugins/formats/tflite/exporter.h"
#include "plugins/formats/tflite/signatures.h"
#include "plugins/formats/tflite/tensors.h"

ExportedValue *export_value(const Exporter *exporter, const HolmValue *value) {
  for (;;) {
    const HolmOp *node = holm_value_op(value);
    if (!holm_op_is(node, HOLM_TFL_CONTROL_NODE) ||
        holm_value_index(value) + 1 == holm_op_num_results(node))
      return holm_table_value(exporter->values, value);
    value = holm_op_operand(holm_block_last(holm_op_body(node, 0)),
                            holm_value_index(value));
  }
}

// ## Names

static const HolmAttr *take_name(Exporter *exporter, HolmStr stem) {
  const HolmAttr *name = holm_uniquifier_take(exporter->names, stem);
  holm_map_set(exporter->taken_names, name, exporter);
  return name;
}

static HolmStr trim(const char *begin, const char *end) {
  while (begin < end && isspace((unsigned char)*begin)) begin++;
  while (begin < end && isspace((unsigned char)end[-1])) end--;
  return (HolmStr){begin, (size_t)(end - begin)};
}

// Returns false, after a warning, unless there is one name for each value.
static bool name_values(const ExportedGraph *graph, Name key,
                        HolmValueList values) {
  Exporter *exporter = graph->exporter;
  const HolmAttr *list =
      dict_get(holm_op_attr(graph->function, ENTRY_FUNCTION), key);
  HolmStr text = holm_attr_as_str(list);
  HolmAttrList names = {0};
  for (size_t begin = 0, end = 0; begin < text.size; begin = ++end) {
    while (end < text.size && text.data[end] != ',') end++;
    if (end == begin) continue;
    HOLM_PUSH(exporter->scope.arena, &names,
              holm_attr_string(exporter->scope.context,
                               trim(text.data + begin, text.data + end)));
  }
  if (list && names.size != values.size) {
    if (!holm_op_attr(graph->function, KEPT_SUBGRAPH)) {
      holm_report(exporter->scope.context, HOLM_SEVERITY_WARNING,
                  holm_op_loc(graph->function),
                  ENTRY_FUNCTION
                  " names %zu %s, but there are %zu; its names are not used",
                  names.size, key, values.size);
    }
    return false;
  }
  for (size_t i = 0; i < names.size && i < values.size; i++) {
    export_value(exporter, values.data[i])->name = names.data[i];
    if (!holm_map_get(exporter->taken_names, names.data[i]))
      take_name(exporter, holm_attr_as_str(names.data[i]));
  }
  return true;
}

void export_name_interface(const ExportedGraph *graph) {
  HolmArena *arena = graph->exporter->scope.arena;
  const HolmBlock *body = holm_func_body(graph->function);
  HolmValueList arguments = {0};
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    HOLM_PUSH(arena, &arguments, holm_block_arg(body, i));
  if (name_values(graph, "inputs", arguments))
    name_values(graph, "outputs",
                holm_op_operands(arena, holm_block_last(body)));
}

static HolmStr argument_name(const ExportedGraph *graph, size_t index) {
  HolmArena *arena = graph->exporter->scope.arena;
  HolmStr function =
      holm_attr_as_str(graph->exporter->scope.names.data[graph->index]);
  bool is_main = holm_str_is(function, "main") ||
                 (!graph->index && graph->exporter->is_main_renamed);
  return holm_str(is_main ? holm_arena_format(arena, "arg%zu", index)
                          : holm_arena_format(arena, "%.*s_arg%zu",
                                              HOLM_STR_ARG(function), index));
}

static const HolmAttr *result_name(Exporter *exporter, const HolmValue *value) {
  HolmArena *arena = exporter->scope.arena;
  const HolmOp *op = holm_value_op(value);
  size_t index = holm_value_index(value);
  HolmStr stem = holm_loc_node_name(arena, holm_op_loc(op));
  if (!stem.size) {
    stem = index ? holm_str(holm_arena_format(arena, "%s:%zu",
                                              holm_op_name(op).data, index))
                 : holm_op_name(op);
  }
  return take_name(exporter, stem);
}

static HolmStr name_of(const ExportedGraph *graph, const HolmValue *value) {
  Exporter *exporter = graph->exporter;
  ExportedValue *facts = export_value(exporter, value);
  const HolmOp *op = holm_value_op(value);
  if (!op) {
    bool has_names =
        dict_get(holm_op_attr(graph->function, ENTRY_FUNCTION), "inputs");
    return has_names && facts->name
               ? holm_attr_as_str(facts->name)
               : argument_name(graph, holm_value_index(value));
  }
  if (!facts->name) facts->name = result_name(exporter, value);
  if (!holm_op_is(op, HOLM_TFL_NUMERIC_VERIFY))
    return holm_attr_as_str(facts->name);
  // A debugger finds the tensor that is checked by this name.
  int32_t checked = export_value(exporter, holm_op_operand(op, 0))->tensor;
  HolmStr name = record_bytes(checked < 0 ? NULL : graph->tensors.data[checked],
                              TENSOR_NAME);
  return holm_str(holm_arena_format(exporter->scope.arena,
                                    "NumericVerify/%.*s:%d", HOLM_STR_ARG(name),
                                    checked));
}

// ## Data

// The attribute with the data of a constant, or NULL.
static const HolmAttr *data_attr(const HolmOp *op) {
  if (holm_op_is(op, HOLM_TFL_EXTERNAL_CONST))
    return holm_op_attr(op, CONSTANT_DATA);
  bool is_sparse = holm_op_is(op, HOLM_TFL_SPARSE_CONST) ||
                   holm_op_is(op, HOLM_TFL_SPARSE_QCONST);
  return holm_op_attr(op, is_sparse ? "compressed_data" : "value");
}

static int64_t count_elements(const Scope *scope, const Record *tensor) {
  Ints sizes = record_ints(tensor, TENSOR_SHAPE);
  int64_t *dims = HOLM_NEW(scope->arena, int64_t, sizes.size);
  for (size_t i = 0; i < sizes.size; i++)
    dims[i] = sizes.data[i] < 0 ? HOLM_DYNAMIC : sizes.data[i];
  return holm_shape_num_elements((HolmShape){dims, sizes.size, false});
}

static bool find_data(Exporter *exporter, const HolmOp *op,
                      const Record *tensor, Cell *bytes) {
  const Scope *scope = &exporter->scope;
  const HolmAttr *value = data_attr(op);
  int64_t code = record_int(tensor, TENSOR_TYPE);
  int64_t count = count_elements(scope, tensor);
  bool fits = record_has(tensor, TENSOR_SPARSITY);
  if (!value)
    return holm_op_error(
        op, "has no data; import the model without external constants");
  if (holm_op_is(op, HOLM_TFL_EXTERNAL_CONST)) {
    if (!kept_get_bytes(op, holm_op_attrs(op), CONSTANT_DATA, bytes))
      return false;
    fits |=
        exporter->is_compressed || record_int(tensor, TENSOR_EXTERNAL_BUFFER);
    fits |= !(code == TYPE_STRING && bytes->period) &&
            constant_fits((HolmStr){bytes->data, (size_t)bytes->number}, code,
                          count);
  } else {
    if (!holm_attr_type(value))
      return holm_op_error(op, "has no elements for its result, %s",
                           holm_type_text(holm_op_result_type(op, 0)));
    if (!constant_spend(op, value, code, &exporter->buffers.packed_size) ||
        !constant_bytes(scope->arena, op, value, code, bytes))
      return false;
    fits |= holm_shape_num_elements(holm_type_shape(holm_attr_type(value))) ==
            count;
  }
  return fits || holm_op_error(op, "has data that do not fill its result, %s",
                               holm_type_text(holm_op_result_type(op, 0)));
}

// Every tensor adds a buffer, which stays empty if an equal constant came
// first.
static bool add_new_buffer(Exporter *exporter, const HolmOp *op,
                           const ExportedValue *facts, Record *tensor) {
  const HolmAttr *value = holm_tfl_is_constant(op) ? data_attr(op) : NULL;
  bool may_share =
      value && !facts->is_returned && !exporter->options->repeats_constants;
  uint32_t shared = may_share ? (uint32_t)(uintptr_t)holm_map_get(
                                    exporter->buffers.by_constant, value)
                              : 0;
  bool is_variable = record_int(tensor, TENSOR_IS_VARIABLE);
  Cell bytes = {0};
  if (holm_tfl_is_constant(op) && (value || !is_variable) &&
      !find_data(exporter, op, tensor, &bytes))
    return false;
  uint32_t own =
      export_buffer(exporter, shared ? (Cell){0} : bytes, UNRANKED, false);
  if (may_share && !shared)
    holm_map_set(exporter->buffers.by_constant, value, (void *)(uintptr_t)own);
  if (!is_variable)
    export_refer_to_buffer(exporter, tensor, TENSOR_BUFFER,
                           shared ? shared : own);
  return true;
}

static bool add_kept_buffer(Exporter *exporter, const HolmOp *op,
                            const HolmAttr *kept, Record *tensor) {
  Cell bytes = {0};
  bool has_own =
      holm_tfl_is_constant(op) && !holm_op_attr(op, HOLM_TFL_IS_VARIABLE_ATTR);
  if (has_own ? !find_data(exporter, op, tensor, &bytes)
              : !kept_get_bytes(op, kept, KEY_DATA, &bytes))
    return false;
  uint32_t buffer =
      export_buffer(exporter, bytes, record_int(tensor, TENSOR_BUFFER), false);
  export_refer_to_buffer(exporter, tensor, TENSOR_BUFFER, buffer);
  return true;
}

// ## Tensors

static void plan(Exporter *exporter, Record *tensor) {
  Records subtypes = record_children(tensor, TENSOR_VARIANT_TENSORS);
  for (size_t i = 0; i < subtypes.size; i++)
    export_plan(exporter, subtypes.data[i], WHOLE_RECORD);
  Records dimensions = record_children(record_child(tensor, TENSOR_SPARSITY),
                                       SPARSITY_PARAMETERS_DIM_METADATA);
  for (size_t i = 0; i < dimensions.size; i++) {
    export_plan(exporter, dimensions.data[i],
                DIMENSION_METADATA_ARRAY_SEGMENTS);
    export_plan(exporter, dimensions.data[i], WHOLE_RECORD);
  }
  export_plan(exporter, tensor, TENSOR_SPARSITY);
  export_plan(exporter, tensor, TENSOR_QUANTIZATION);
  export_plan(exporter, tensor, WHOLE_RECORD);
}

static int32_t append(ExportedGraph *graph, Record *tensor, int64_t rank) {
  Exporter *exporter = graph->exporter;
  if (exporter->options->strips_names)
    record_set_bytes(tensor, TENSOR_NAME, holm_str(""));
  plan(exporter, tensor);
  HOLM_PUSH(exporter->scope.arena, &graph->tensors, tensor);
  return (int32_t)ranking_add(exporter->scope.arena,
                              &exporter->tensors[graph->index], rank, tensor);
}

static bool restore(ExportedGraph *graph, const HolmOp *op,
                    const HolmAttr *kept, Record *tensor, int32_t *arrival) {
  int64_t rank = UNRANKED;
  if (!kept_get_int(op, kept, KEY_INDEX, &rank) ||
      !kept_apply(&graph->exporter->scope, op, kept,
                  KEY_INDEX " " KEY_DATA " " KEY_IS_SHARED
                            " " HOLM_TFL_IS_REFERENCED_KEY,
                  tensor))
    return false;
  const HolmAttr *key =
      dict_get(kept, KEY_IS_SHARED) ? dict_get(kept, KEY_INDEX) : NULL;
  *arrival =
      key ? (int32_t)(intptr_t)holm_map_get(graph->shared, key) - 1 : NO_TENSOR;
  if (*arrival != NO_TENSOR) return true;
  if (!add_kept_buffer(graph->exporter, op, kept, tensor)) return false;
  *arrival = append(graph, tensor, rank);
  if (key) holm_map_set(graph->shared, key, (void *)((intptr_t)*arrival + 1));
  return true;
}

// `op` defines the value, or is its function.
static bool add_tensor(ExportedGraph *graph, const HolmOp *op,
                       const HolmValue *value, const HolmAttr *kept) {
  Exporter *exporter = graph->exporter;
  const Scope *scope = &exporter->scope;
  ExportedValue *facts = export_value(exporter, value);
  bool is_from_file = dict_get(kept, KEY_INDEX);
  HolmStr name = is_from_file ? holm_str("") : name_of(graph, value);
  facts->tensor = NO_TENSOR;
  if (holm_type_kind(holm_value_type(value)) == HOLM_TYPE_NONE) return true;
  Record *tensor = tensor_of_value(scope, op, value);
  if (!tensor) return false;
  if (is_from_file) return restore(graph, op, kept, tensor, &facts->tensor);

  record_set_bytes(tensor, TENSOR_NAME, name);
  if (facts->is_state) record_set_int(tensor, TENSOR_IS_VARIABLE, true);
  if (facts->num_uses == 1 && facts->statistics)
    tensor_set_range(scope, tensor, facts->statistics);
  if (!kept_apply(scope, op, kept, "buffer", tensor) ||
      !add_new_buffer(exporter, op, facts, tensor))
    return false;
  facts->tensor = append(graph, tensor, UNRANKED);
  return true;
}

bool export_arguments(ExportedGraph *graph) {
  const HolmBlock *body = holm_func_body(graph->function);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    if (!add_tensor(graph, graph->function, holm_block_arg(body, i),
                    holm_func_arg_attr(graph->function, i, KEPT_TENSOR)))
      return false;
  }
  return true;
}

bool export_results(ExportedGraph *graph, const HolmOp *op) {
  HolmAttrList kept = {0};
  size_t count = holm_op_num_results(op);
  if (!kept_get_dicts(op, holm_op_attrs(op), KEPT_TENSORS, &kept)) return false;
  if (kept.size && kept.size != count)
    return holm_op_error(
        op, "has %zu results, but %zu entries in '" KEPT_TENSORS "'", count,
        kept.size);
  for (size_t i = 0; i < count; i++) {
    if (!add_tensor(graph, op, holm_op_result(op, i),
                    kept.size ? kept.data[i] : NULL))
      return false;
  }
  return true;
}

bool export_other_tensors(ExportedGraph *graph) {
  const HolmOp *function = graph->function;
  HolmAttrList kept = {0};
  if (!kept_get_dicts(function, holm_op_attr(function, KEPT_SUBGRAPH),
                      "tensors", &kept))
    return false;
  for (size_t i = 0; i < kept.size; i++) {
    int32_t arrival = 0;
    if (!restore(graph, function, kept.data[i],
                 record_of(graph->exporter->scope.arena, TABLE_TENSOR),
                 &arrival))
      return false;
  }
  return true;
}

bool export_intermediates(ExportedGraph *graph, const HolmOp *op,
                          Ints *arrivals) {
  Exporter *exporter = graph->exporter;
  for (size_t i = 0; i < NUM_INTERMEDIATES; i++) {
    const HolmType *type =
        holm_attr_type(holm_op_attr(op, OPERATOR_INTERMEDIATE_NAMES[i]));
    if (!type) continue;
    Record *tensor = tensor_of_type(&exporter->scope, op, type);
    if (!tensor) return false;
    if (holm_type_kind(holm_type_element(type)) != HOLM_TYPE_DIALECT)
      tensor->cells[TENSOR_QUANTIZATION] = (Cell){0};
    record_set_bytes(tensor, TENSOR_NAME,
                     holm_attr_as_str(take_name(
                         exporter, holm_str(OPERATOR_INTERMEDIATE_NAMES[i]))));
    HOLM_PUSH(exporter->scope.arena, arrivals, append(graph, tensor, UNRANKED));
  }
  return true;
}

bool export_check_tensor(const Exporter *exporter, size_t subgraph,
                         int64_t index) {
  return index == NO_TENSOR ||
         ranking_has(exporter->tensors[subgraph], index) ||
         holm_op_error(exporter->functions.data[subgraph],
                       "has lost the tensor with the index %lld, which is "
                       "still referred to",
                       (long long)index);
}
