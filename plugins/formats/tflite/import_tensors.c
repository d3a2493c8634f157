// The values for tensors. One that nothing computes becomes a constant.

#include "holm/dialects/quant.h"
#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/constants.h"
#include "plugins/formats/tflite/importer.h"
#include "plugins/formats/tflite/sparsity.h"
#include "plugins/formats/tflite/tensors.h"

// Above this size, bytes that would have to be unpacked stay as they are.
enum { MOST_BYTES_TO_UNPACK = 4096 };

static HolmStr bytes_of(const Importer *importer, const Record *tensor) {
  return model_buffer(&importer->model, record_int(tensor, TENSOR_BUFFER));
}

static const char *describe(const Importer *importer,
                            const ImportedGraph *graph, int32_t index) {
  HolmStr name = record_bytes(graph->tensors[index].record, TENSOR_NAME);
  return holm_arena_format(
      importer->scope.arena, "tensor %d (%s) of subgraph %zu", index,
      holm_attr_text(holm_attr_string(importer->scope.context, name)),
      graph->index);
}

HolmLoc import_tensor_loc(const Importer *importer, const Record *tensor) {
  HolmStr name = record_bytes(tensor, TENSOR_NAME);
  return name.size
             ? holm_loc_named(importer->scope.context, name, importer->loc)
             : importer->loc;
}

// ## Types

static int64_t word_at(HolmStr bytes, size_t index) {
  int64_t word;
  memcpy(&word, bytes.data + index * sizeof word, sizeof word);
  return word;
}

// Quantized types have at most 32 bits, so TensorFlow gives a 64-bit constant
// the fewest that hold its elements with room to spare. Returns 0 for any
// other.
static uint32_t shortened_width(const Importer *importer,
                                const Record *tensor) {
  if (!importer->options->is_as_tensorflow ||
      importer->options->uses_external_constants ||
      record_int(tensor, TENSOR_TYPE) != TYPE_INT64 ||
      !tensor_is_quantized(tensor) || record_int(tensor, TENSOR_IS_VARIABLE) ||
      record_has(tensor, TENSOR_SPARSITY))
    return 0;
  HolmStr bytes = bytes_of(importer, tensor);
  uint32_t width = 8;
  for (size_t i = 0; i < bytes.size / sizeof(int64_t); i++) {
    int64_t word = word_at(bytes, i);
    while (word <= -(INT64_C(1) << (width - 1)) ||
           word >= (INT64_C(1) << (width - 1)) - 1) {
      width *= 2;
      if (width == 64) return 0;
    }
  }
  return width;
}

// TensorFlow makes a second constant for the uses that do not need a narrow
// range. That would be a second tensor, so the lossless form widens the first.
static bool is_narrow(const Importer *importer, const ImportedTensor *tensor) {
  if (!tensor->has_full_use) return true;
  return !importer->options->is_lossless &&
         (tensor->has_narrow_use ||
          importer->options->uses_external_constants ||
          record_has(tensor->record, TENSOR_SPARSITY));
}

static const HolmType *constant_type(const Importer *importer,
                                     const Record *tensor, bool narrow) {
  Reading reading = {.is_constant = true,
                     .is_narrow = narrow,
                     .storage_width = shortened_width(importer, tensor)};
  return tensor_type(&importer->scope, tensor, reading);
}

const HolmType *import_tensor_type(const Importer *importer,
                                   const ImportedTensor *tensor) {
  return tensor->is_computed
             ? tensor_type(&importer->scope, tensor->record, (Reading){0})
             : constant_type(importer, tensor->record,
                             is_narrow(importer, tensor));
}

static bool is_quantized(const HolmType *type) {
  return holm_type_is(holm_type_element(type), HOLM_QUANT_UNIFORM);
}

// The element type of the value of a constant of `type`.
static const HolmType *stored_element(const HolmType *type) {
  const HolmType *element = holm_type_element(type);
  if (!is_quantized(type)) return element;
  const HolmType *storage =
      holm_attr_type(holm_quant_param(element, HOLM_QUANT_STORAGE));
  return holm_type_integer(holm_type_context(type), holm_type_width(storage),
                           HOLM_SIGNLESS);
}

static const HolmType *stored_type(const HolmType *type) {
  return holm_type_tensor(stored_element(type), holm_type_shape(type));
}

// ## What is kept

// Whether the op's own attributes hold the bytes of its tensor.
static bool holds_bytes(const HolmOp *op) {
  return op && holm_tfl_is_constant(op) &&
         !holm_op_attr(op, HOLM_TFL_IS_VARIABLE_ATTR);
}

const HolmAttr *import_kept_tensor(const Importer *importer,
                                   const ImportedGraph *graph, int32_t index,
                                   const HolmOp *op, const HolmValue *value) {
  const Scope *scope = &importer->scope;
  const Record *actual = graph->tensors[index].record;
  const Record *quantization = record_child(actual, TENSOR_QUANTIZATION);
  bool is_lossless = importer->options->is_lossless;
  // Even TensorFlow's form must not turn a quantized tensor into a plain one.
  if (!is_lossless &&
      !record_has(quantization, QUANTIZATION_PARAMETERS_DETAILS) &&
      (!tensor_is_quantized(actual) || is_quantized(holm_value_type(value))))
    return NULL;

  Record *derived = op ? tensor_of_value(scope, op, value) : NULL;
  uint32_t skipped = is_lossless ? 0 : ~(1U << TENSOR_QUANTIZATION);
  // An absent table means what an empty one does.
  if (!quantization) skipped |= 1U << TENSOR_QUANTIZATION;
  Entries entries = {.context = scope->context};
  kept_add_differences(scope, &entries, actual, derived, skipped);
  if (is_lossless) {
    HolmStr bytes = bytes_of(importer, actual);
    entries_add_int(&entries, KEY_INDEX, index);
    const ImportedTensor *tensor = &graph->tensors[index];
    const HolmAttr *unit = holm_attr_unit(scope->context);
    if (tensor->is_shared) entries_add(&entries, KEY_IS_SHARED, unit);
    if (tensor->is_referenced && value && holm_value_op(value))
      entries_add(&entries, HOLM_TFL_IS_REFERENCED_KEY, unit);
    if (bytes.size && !holds_bytes(op))
      entries_add(&entries, KEY_DATA, kept_of_bytes(scope->context, bytes));
  }
  return entries_finish(&entries);
}

void import_keep_results(const Importer *importer, const ImportedGraph *graph,
                         HolmOp *op, Ints indices) {
  HolmContext *context = importer->scope.context;
  const HolmAttr **dicts =
      HOLM_NEW(importer->scope.arena, const HolmAttr *, indices.size);
  bool has_any = false;
  for (size_t i = 0; i < indices.size; i++) {
    if (indices.data[i] != NO_TENSOR)
      dicts[i] = import_kept_tensor(importer, graph, indices.data[i], op,
                                    holm_op_result(op, i));
    has_any |= dicts[i] != NULL;
  }
  if (!has_any) return;
  for (size_t i = 0; i < indices.size; i++) {
    if (!dicts[i]) dicts[i] = holm_attr_dict(context, NULL, 0);
  }
  holm_op_set_attr(
      op, KEPT_TENSORS,
      holm_attr_array(context, (HolmAttrList){dicts, indices.size, 0}));
}

// ## Constants

// The op for a constant, but for its type.
typedef struct Constant {
  Name name;
  Entries attrs;
} Constant;

// NULL for handles and variants.
static const HolmAttr *splat(const HolmType *type, uint32_t number) {
  HolmContext *context = holm_type_context(type);
  const HolmType *element = holm_type_element(type);
  int code = tensor_code_of_element(element);
  if (code == TYPE_STRING) {
    const HolmAttr *empty = holm_attr_string(context, holm_str(""));
    return holm_attr_dense_strings(type, (HolmAttrList){&empty, 1, 0});
  }
  union {
    uint64_t words[2];
    float single;
    double twice;
  } bits = {.words = {0}};
  if (code == TYPE_FLOAT32) {
    bits.single = (float)number;
  } else if (code == TYPE_FLOAT64) {
    bits.twice = number;
  } else {
    bits.words[0] = number;
  }
  size_t size = tensor_packed_bits(code) ? 1 : tensor_element_size(code);
  return holm_attr_dense(type, (HolmStr){(const char *)&bits, size});
}

static void make_external(const Importer *importer, const Record *tensor,
                          bool with_bytes, Constant *constant) {
  HolmContext *context = importer->scope.context;
  constant->name = HOLM_TFL_EXTERNAL_CONST;
  entries_add(&constant->attrs, "buffer_index",
              holm_attr_integer(tensor_element_of_code(context, TYPE_INT32),
                                record_int(tensor, TENSOR_BUFFER)));
  if (with_bytes)
    entries_add(&constant->attrs, CONSTANT_DATA,
                kept_of_bytes(context, bytes_of(importer, tensor)));
}

static void make_dense(const HolmType *type, const HolmAttr *value,
                       Constant *constant) {
  constant->name = is_quantized(type) ? HOLM_TFL_QCONST : HOLM_TFL_CONST;
  entries_add(&constant->attrs, "value", value);
}

// A variable starts at zero. TensorFlow numbers the variables in their values
// instead, so that no pass takes two for the same.
static void make_variable(Importer *importer, const Record *tensor,
                          const HolmType *type, Constant *constant) {
  bool is_lossless = importer->options->is_lossless;
  const HolmAttr *value =
      splat(stored_type(type), is_lossless ? 0 : importer->num_variables++);
  if (value) {
    make_dense(type, value, constant);
  } else {
    make_external(importer, tensor, false, constant);
  }
  if (is_lossless || !is_quantized(type))
    entries_add(&constant->attrs, HOLM_TFL_IS_VARIABLE_ATTR,
                holm_attr_unit(importer->scope.context));
}

static void make_sparse(const Importer *importer, const Record *tensor,
                        const HolmType *type, Constant *constant) {
  const Record *sparsity = record_child(tensor, TENSOR_SPARSITY);
  HolmStr bytes = bytes_of(importer, tensor);
  size_t size = tensor_element_size(record_int(tensor, TENSOR_TYPE));
  if (!size || bytes.size % size ||
      record_int(tensor, TENSOR_TYPE) == TYPE_BOOL ||
      !record_count(sparsity, SPARSITY_PARAMETERS_DIM_METADATA) ||
      (importer->options->is_lossless && bytes.size > MOST_BYTES_TO_UNPACK)) {
    make_external(importer, tensor, true, constant);
    return;
  }
  int64_t count = (int64_t)(bytes.size / size);
  const HolmType *flat =
      holm_type_tensor(stored_element(type), (HolmShape){&count, 1, false});
  constant->name =
      is_quantized(type) ? HOLM_TFL_SPARSE_QCONST : HOLM_TFL_SPARSE_CONST;
  entries_add(&constant->attrs, "compressed_data",
              holm_attr_dense_borrowed(flat, bytes));
  entries_add(&constant->attrs, "s_param",
              sparsity_attr(&importer->scope, sparsity));
  entries_add(&constant->attrs, "value", splat(stored_type(type), 0));
}

static const HolmAttr *shortened_value(const Importer *importer,
                                       const HolmType *type, HolmStr bytes) {
  size_t size = holm_type_width(holm_type_element(type)) / 8;
  size_t count = bytes.size / sizeof(int64_t);
  char *elements = holm_arena_alloc(importer->scope.arena, count, size);
  for (size_t i = 0; i < count; i++)
    memcpy(elements + i * size, bytes.data + i * sizeof(int64_t), size);
  return holm_attr_dense(type, (HolmStr){elements, count * size});
}

// NULL if the bytes had better stay as they are.
static const HolmAttr *value_of(const Importer *importer, const Record *tensor,
                                const HolmType *type) {
  HolmArena *arena = importer->scope.arena;
  HolmStr bytes = bytes_of(importer, tensor);
  int64_t code = record_int(tensor, TENSOR_TYPE);
  bool is_lossless = importer->options->is_lossless;
  size_t size = (size_t)holm_shape_num_elements(holm_type_shape(type)) *
                tensor_element_size(code);
  if (tensor_element_size(code) && bytes.size > size) {
    if (is_lossless) return NULL;
    bytes.size = size;
  }
  if (code == TYPE_INT64 && is_quantized(type))
    return shortened_value(importer, stored_type(type), bytes);
  if (!is_lossless ||
      (code != TYPE_BOOL && code != TYPE_STRING && !tensor_packed_bits(code)))
    return constant_of_bytes(arena, stored_type(type), code, bytes,
                             !is_lossless);

  if (bytes.size > MOST_BYTES_TO_UNPACK) return NULL;
  const HolmAttr *value =
      constant_of_bytes(arena, stored_type(type), code, bytes, false);
  Cell again = {0};
  return constant_bytes(arena, NULL, value, code, &again) &&
                 cells_have_same_bytes(again, cell_of(bytes.data, bytes.size))
             ? value
             : NULL;
}

// Some custom operators take tensors without data as room to work in.
static bool is_variable(const ImportedTensor *tensor, HolmStr bytes,
                        int64_t count) {
  return record_int(tensor->record, TENSOR_IS_VARIABLE) ||
         (!bytes.size && count && tensor->has_custom_use &&
          !record_has(tensor->record, TENSOR_SPARSITY) &&
          !record_int(tensor->record, TENSOR_EXTERNAL_BUFFER));
}

// Whether the runtime has more than the tensor's buffer to make its elements
// from.
static bool is_stored_elsewhere(const Importer *importer, const Record *tensor,
                                int64_t count) {
  return record_int(tensor, TENSOR_EXTERNAL_BUFFER) ||
         (importer->is_compressed &&
          !constant_fits(bytes_of(importer, tensor),
                         record_int(tensor, TENSOR_TYPE), count));
}

static bool choose_constant(Importer *importer, const ImportedGraph *graph,
                            int32_t index, const HolmType *type,
                            Constant *constant) {
  const Record *tensor = graph->tensors[index].record;
  HolmStr bytes = bytes_of(importer, tensor);
  int64_t count = holm_shape_num_elements(holm_type_shape(type));
  if (count < 0) {
    return INPUT_ERROR(
        &importer->input,
        "%s is not computed, so it needs a size, but its type is %s",
        describe(importer, graph, index), holm_type_text(type));
  }
  if (importer->options->uses_external_constants) {
    make_external(importer, tensor, false, constant);
  } else if (is_variable(&graph->tensors[index], bytes, count)) {
    make_variable(importer, tensor, type, constant);
  } else if (is_stored_elsewhere(importer, tensor, count)) {
    make_external(importer, tensor, importer->options->is_lossless, constant);
  } else if (record_has(tensor, TENSOR_SPARSITY)) {
    make_sparse(importer, tensor, type, constant);
  } else if (count && !bytes.size) {
    return INPUT_ERROR(&importer->input,
                       "%s is used, but it has no data and is neither an input "
                       "nor an operator's output",
                       describe(importer, graph, index));
  } else if (!constant_fits(bytes, record_int(tensor, TENSOR_TYPE), count)) {
    return INPUT_ERROR(&importer->input,
                       "%s has %zu bytes, which do not make a %s",
                       describe(importer, graph, index), bytes.size,
                       holm_type_text(stored_type(type)));
  } else {
    const HolmAttr *value = value_of(importer, tensor, type);
    if (value) {
      make_dense(type, value, constant);
    } else {
      make_external(importer, tensor, true, constant);
    }
  }
  return true;
}

static HolmValue *add_constant(const Importer *importer,
                               const ImportedGraph *graph, int32_t index,
                               const HolmType *type, Constant constant) {
  if (is_quantized(type) && strcmp(constant.name, HOLM_TFL_EXTERNAL_CONST) != 0)
    entries_add(&constant.attrs, "qtype", holm_attr_of_type(type));
  HolmValue *value =
      import_add_leaf(graph, constant.name,
                      import_tensor_loc(importer, graph->tensors[index].record),
                      type, &constant.attrs);
  if (value)
    import_keep_results(importer, graph, holm_value_op(value),
                        (Ints){&index, 1, 0});
  return value;
}

static bool define_constant(Importer *importer, ImportedGraph *graph,
                            int32_t index) {
  ImportedTensor *tensor = &graph->tensors[index];
  const HolmType *type = import_tensor_type(importer, tensor);
  Constant constant = {.attrs.context = importer->scope.context};
  if (!choose_constant(importer, graph, index, type, &constant)) return false;
  HolmValue *value = add_constant(importer, graph, index, type, constant);
  if (!value) return false;
  if (holm_op_attr(holm_value_op(value), HOLM_TFL_IS_VARIABLE_ATTR))
    return import_define(importer, graph, index, value);

  tensor->value = tensor->weights = value;
  if (!tensor->has_full_use ||
      !holm_op_is(holm_value_op(value), HOLM_TFL_QCONST))
    return true;
  const HolmType *full = constant_type(importer, tensor->record, false);
  if (full != type)
    tensor->value = add_constant(importer, graph, index, full, constant);
  return tensor->value != NULL;
}

// ## Definitions and uses

bool import_define(Importer *importer, ImportedGraph *graph, int32_t index,
                   HolmValue *value) {
  ImportedTensor *tensor = &graph->tensors[index];
  // An operator that is needed for another output may also give a chosen input.
  if (tensor->value && !holm_value_op(tensor->value) &&
      importer->options->inputs.size)
    return true;
  const HolmAttr *statistics =
      importer->options->is_lossless
          ? NULL
          : tensor_statistics(&importer->scope, tensor->record);
  if (statistics) {
    const HolmType *type = holm_value_type(value);
    HolmOpSpec spec = {.name = HOLM_TFL_STATISTICS,
                       .operands = {&value, 1, 0},
                       .result_types = {&type, 1, 0},
                       .attrs = statistics};
    const HolmOp *op = holm_block_add_op(graph->body, &spec);
    if (!op) return false;
    value = holm_op_result(op, 0);
  }
  tensor->value = tensor->weights = value;
  return true;
}

HolmValue *import_use(Importer *importer, ImportedGraph *graph, int32_t index,
                      bool is_narrow_use) {
  const ImportedTensor *tensor = &graph->tensors[index];
  bool is_state = importer->options->is_lossless &&
                  record_int(tensor->record, TENSOR_IS_VARIABLE);
  if (!tensor->value && tensor->is_computed && !is_state) {
    INPUT_ERROR(&importer->input,
                "%s is used before the operator that gives it",
                describe(importer, graph, index));
    return NULL;
  }
  if (!tensor->value && !define_constant(importer, graph, index)) return NULL;
  return is_narrow_use ? tensor->weights : tensor->value;
}
