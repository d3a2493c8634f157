#include "plugins/formats/tflite/model.h"

#include "plugins/formats/tflite/attachment.h"
#include "plugins/formats/tflite/tensors.h"

typedef struct Checker {
  const Input *input;
  Model *model;
  HolmStr bytes;
  size_t flatbuffer_end;
  Pieces claims;  // What offsets point at.
  // What is being checked, as in "subgraph 0, operator 3".
  size_t subgraph;
  bool is_in_subgraph;
  const char *noun;
  size_t index;
} Checker;

static const char *subject(const Checker *checker) {
  HolmArena *arena = checker->input->arena;
  const char *item =
      checker->noun
          ? holm_arena_format(arena, "%s %zu", checker->noun, checker->index)
          : NULL;
  if (!checker->is_in_subgraph) return item;
  return holm_arena_format(arena, "%s%ssubgraph %zu", item ? item : "",
                           item ? " of " : "", checker->subgraph);
}

#define FAIL(checker, format, ...) \
  INPUT_ERROR((checker)->input, "%s " format, subject(checker), ##__VA_ARGS__)

static bool check_each(Checker *checker, const char *noun, Records records,
                       bool (*check)(Checker *, Record *)) {
  for (size_t i = 0; i < records.size; i++) {
    checker->noun = noun;
    checker->index = i;
    if (!check(checker, records.data[i])) return false;
  }
  checker->noun = NULL;
  return true;
}

static bool check_index(const Checker *checker, const char *noun, int64_t index,
                        size_t count) {
  return (uint64_t)index < count ||
         FAIL(checker, "refers to %s %lld, but there are only %zu", noun,
              (long long)index, count);
}

static bool check_buffer_index(const Checker *checker, int64_t index) {
  return !index ||
         check_index(checker, "buffer", index,
                     record_count(checker->model->root, MODEL_BUFFERS));
}

static bool check_tensor_index(const Checker *checker, size_t subgraph,
                               int64_t index) {
  return check_index(checker, "tensor", index,
                     record_count(checker->model->subgraphs.data[subgraph],
                                  SUB_GRAPH_TENSORS));
}

static bool check_optional_tensor(const Checker *checker, int64_t index) {
  return index == NO_TENSOR ||
         check_tensor_index(checker, checker->subgraph, index);
}

static bool claim(Checker *checker, uint64_t offset, uint64_t size,
                  bool is_code) {
  if (offset > checker->bytes.size || size > checker->bytes.size - offset) {
    return FAIL(checker,
                "has %llu bytes at offset %llu, but the file ends at %zu; it "
                "is truncated or damaged",
                (unsigned long long)size, (unsigned long long)offset,
                checker->bytes.size);
  }
  HOLM_PUSH(checker->input->arena, &checker->claims,
            (Piece){.offset = offset,
                    .bytes = cell_of(checker->bytes.data + offset, size),
                    .is_code = is_code});
  return true;
}

// Puts the bytes that an offset and a size point at into the vector `slot`.
static bool fetch_bytes(Checker *checker, Record *record, int slot,
                        int offset_slot) {
  uint64_t offset = (uint64_t)record_int(record, offset_slot);
  uint64_t size = (uint64_t)record_int(record, offset_slot + 1);
  record_set_int(record, offset_slot, 0);
  record_set_int(record, offset_slot + 1, 0);
  if (offset < FIRST_REAL_OFFSET) return true;
  if (record_count(record, slot))
    return FAIL(checker, "has bytes both in the flatbuffer and after it");
  if (!claim(checker, offset, size, false)) return false;
  if (offset < checker->flatbuffer_end) {
    return FAIL(checker, "has the offset %llu, which is inside the flatbuffer",
                (unsigned long long)offset);
  }
  record_set_bytes(record, slot, (HolmStr){checker->bytes.data + offset, size});
  checker->model->uses_offsets = true;
  return true;
}

static bool check_buffer(Checker *checker, Record *buffer) {
  return fetch_bytes(checker, buffer, BUFFER_DATA, BUFFER_OFFSET);
}

// Writers fill in the old 8-bit field, the new one, or both.
int opcode_builtin(const Record *opcode) {
  int64_t code = record_int(opcode, OPERATOR_CODE_BUILTIN_CODE);
  return (int)(code
                   ? code
                   : record_int(opcode, OPERATOR_CODE_DEPRECATED_BUILTIN_CODE));
}

static bool check_opcode(Checker *checker, Record *opcode) {
  const int overflow = BUILTIN_PLACEHOLDER_FOR_GREATER_OP_CODES;
  int code = opcode_builtin(opcode);
  int old = (int)record_int(opcode, OPERATOR_CODE_DEPRECATED_BUILTIN_CODE);
  if (code < 0 || code == overflow ||
      (old && old != (code < overflow ? code : overflow))) {
    return FAIL(checker, "names no one operator: its codes are %d and %d", old,
                (int)record_int(opcode, OPERATOR_CODE_BUILTIN_CODE));
  }
  return code != BUILTIN_CUSTOM ||
         record_has(opcode, OPERATOR_CODE_CUSTOM_CODE) ||
         FAIL(checker, "is custom, but has no name");
}

static bool check_shape(const Checker *checker, Ints shape) {
  if (shape.size > MAX_RANK)
    return FAIL(checker, "has %zu dimensions; the limit is %d", shape.size,
                MAX_RANK);
  for (size_t i = 0; i < shape.size; i++) {
    if (shape.data[i] < -1)
      return FAIL(checker, "has a dimension of %d", shape.data[i]);
  }
  return true;
}

static bool check_tensor(Checker *checker, Record *tensor) {
  Ints shape = record_ints(tensor, TENSOR_SHAPE);
  Ints signature = record_ints(tensor, TENSOR_SHAPE_SIGNATURE);
  if (signature.size && signature.size != shape.size) {
    return FAIL(checker, "has %zu dimensions, but %zu in its signature",
                shape.size, signature.size);
  }
  Records subtypes = record_children(tensor, TENSOR_VARIANT_TENSORS);
  for (size_t i = 0; i < subtypes.size; i++) {
    if (!check_shape(checker,
                     record_ints(subtypes.data[i], VARIANT_SUB_TYPE_SHAPE)))
      return false;
  }
  const Record *blocks = tensor_scale_indices(tensor);
  if (blocks &&
      !(check_optional_tensor(
            checker, record_int(blocks, BLOCKWISE_QUANTIZATION_SCALES)) &&
        check_optional_tensor(
            checker, record_int(blocks, BLOCKWISE_QUANTIZATION_ZERO_POINTS))))
    return false;
  return check_shape(checker, shape) && check_shape(checker, signature) &&
         check_buffer_index(checker, record_int(tensor, TENSOR_BUFFER));
}

static bool check_subgraph_indices(const Checker *checker,
                                   const Record *options) {
  for (int slot = 0; options && slot < (int)options->def->num_fields; slot++) {
    const FieldDef *field = &options->def->fields[slot];
    size_t count = field->is_vector ? record_count(options, slot) : 1;
    for (size_t i = 0; field->is_subgraph && i < count; i++) {
      int64_t index = field->is_vector ? record_int_at(options, slot, i)
                                       : record_int(options, slot);
      bool is_optional = record_is(options, TABLE_STABLE_HLO_COMPOSITE_OPTIONS);
      if (!(is_optional && index == -1) &&
          !check_index(checker, "subgraph", index,
                       checker->model->subgraphs.size))
        return false;
    }
  }
  return true;
}

static bool claim_code(Checker *checker, const Record *op) {
  uint64_t offset = 0;
  uint64_t size = 0;
  return !opcode_is_dispatch(model_opcode(checker->model, op)) ||
         !dispatch_find_code(record_bytes(op, OPERATOR_CUSTOM_OPTIONS), &offset,
                             &size) ||
         claim(checker, offset, size, true);
}

static bool check_operator(Checker *checker, Record *op) {
  static const int LISTS[] = {OPERATOR_INPUTS, OPERATOR_OUTPUTS,
                              OPERATOR_INTERMEDIATES};
  for (size_t list = 0; list < HOLM_COUNT(LISTS); list++) {
    Ints tensors = record_ints(op, LISTS[list]);
    for (size_t i = 0; i < tensors.size; i++) {
      if (!check_optional_tensor(checker, tensors.data[i])) return false;
    }
  }
  return check_index(
             checker, "operator code", record_int(op, OPERATOR_OPCODE_INDEX),
             record_count(checker->model->root, MODEL_OPERATOR_CODES)) &&
         check_subgraph_indices(checker,
                                record_child(op, OPERATOR_BUILTIN_OPTIONS)) &&
         check_subgraph_indices(checker,
                                record_child(op, OPERATOR_BUILTIN_OPTIONS_2)) &&
         fetch_bytes(checker, op, OPERATOR_CUSTOM_OPTIONS,
                     OPERATOR_LARGE_CUSTOM_OPTIONS_OFFSET) &&
         claim_code(checker, op);
}

static bool check_subgraph(Checker *checker, Record *subgraph) {
  checker->subgraph = checker->index;
  checker->is_in_subgraph = true;
  checker->noun = NULL;
  for (int slot = SUB_GRAPH_INPUTS; slot <= SUB_GRAPH_OUTPUTS; slot++) {
    Ints tensors = record_ints(subgraph, slot);
    for (size_t i = 0; i < tensors.size; i++) {
      if (!check_tensor_index(checker, checker->subgraph, tensors.data[i]))
        return false;
    }
  }
  bool ok =
      check_each(checker, "tensor",
                 record_children(subgraph, SUB_GRAPH_TENSORS), check_tensor) &&
      check_each(checker, "operator",
                 record_children(subgraph, SUB_GRAPH_OPERATORS),
                 check_operator);
  checker->is_in_subgraph = false;
  return ok;
}

static bool check_signature(Checker *checker, Record *signature) {
  if (!check_subgraph_indices(checker, signature)) return false;
  size_t subgraph = (size_t)record_int(signature, SIGNATURE_DEF_SUBGRAPH_INDEX);
  for (int slot = SIGNATURE_DEF_INPUTS; slot <= SIGNATURE_DEF_OUTPUTS; slot++) {
    Records entries = record_children(signature, slot);
    for (size_t i = 0; i < entries.size; i++) {
      if (!check_tensor_index(
              checker, subgraph,
              record_int(entries.data[i], TENSOR_MAP_TENSOR_INDEX)))
        return false;
    }
  }
  return true;
}

static bool check_metadata(Checker *checker, Record *entry) {
  Model *model = checker->model;
  int64_t buffer = record_int(entry, METADATA_BUFFER);
  if (!check_buffer_index(checker, buffer)) return false;
  if (!holm_str_is(record_bytes(entry, METADATA_NAME),
                   METADATA_CONTROL_EDGES) ||
      control_edges_are_newer(model_buffer(model, buffer)))
    return true;
  if (model->edges) return FAIL(checker, "repeats " METADATA_CONTROL_EDGES);
  model->edges = control_edges_decode(
      checker->input, model_buffer(model, buffer), model->subgraphs);
  return model->edges != NULL;
}

static bool check_metadata_buffers(Checker *checker) {
  Ints buffers = record_ints(checker->model->root, MODEL_METADATA_BUFFER);
  checker->noun = "metadata buffer";
  for (checker->index = 0; checker->index < buffers.size; checker->index++) {
    if (!check_buffer_index(checker, buffers.data[checker->index]))
      return false;
  }
  return true;
}

static bool check_model(Checker *checker) {
  const Record *root = checker->model->root;
  if (record_int(root, MODEL_VERSION) != SCHEMA_VERSION) {
    return INPUT_ERROR(checker->input, "expected schema version %d, not %lld",
                       SCHEMA_VERSION,
                       (long long)record_int(root, MODEL_VERSION));
  }
  if (!checker->model->subgraphs.size)
    return INPUT_ERROR(checker->input, "the model has no subgraph");
  return check_each(checker, "buffer", record_children(root, MODEL_BUFFERS),
                    check_buffer) &&
         check_each(checker, "operator code",
                    record_children(root, MODEL_OPERATOR_CODES),
                    check_opcode) &&
         check_each(checker, "subgraph", checker->model->subgraphs,
                    check_subgraph) &&
         check_each(checker, "signature",
                    record_children(root, MODEL_SIGNATURE_DEFS),
                    check_signature) &&
         check_each(checker, "metadata entry",
                    record_children(root, MODEL_METADATA), check_metadata) &&
         check_metadata_buffers(checker);
}

static bool find_appended(const Checker *checker) {
  Model *model = checker->model;
  model->appended = appended_find(checker->input->arena, checker->bytes,
                                  checker->flatbuffer_end, checker->claims);
  if (!model->appended.size) return true;
  const Piece *last = &model->appended.data[model->appended.size - 1];
  HolmStr bytes = {last->bytes.data, (size_t)last->bytes.number};
  if (last->is_code || piece_end(last) != checker->bytes.size) return true;
  if (attachment_is_archive(bytes)) {
    model->attachment = bytes;
    model->attachment_offset = last->offset;
    model->appended.size--;
  }
  return !attachment_is_broken_archive(bytes) ||
         INPUT_ERROR(checker->input,
                     "the zip archive after the model is truncated or damaged");
}

bool model_is_recognized(HolmStr bytes) {
  size_t start = sizeof(uint32_t);
  return bytes.size > start &&
         holm_str_starts_with((HolmStr){bytes.data + start, bytes.size - start},
                              SCHEMA_IDENTIFIER);
}

bool model_read(const Input *input, HolmStr bytes, Model *model) {
  if (!model_is_recognized(bytes)) {
    return INPUT_ERROR(
        input, "this is not a TFLite model: expected \"" SCHEMA_IDENTIFIER
               "\" after its first four bytes");
  }
  Checker checker = {.input = input, .model = model, .bytes = bytes};
  *model = (Model){.root = decode_root(input, bytes, TABLE_MODEL, "model",
                                       &checker.flatbuffer_end)};
  if (!model->root) return false;
  model->subgraphs = record_children(model->root, MODEL_SUBGRAPHS);
  if (!check_model(&checker)) return false;
  if (!model->edges)
    model->edges = HOLM_NEW(input->arena, ControlEdges, model->subgraphs.size);
  return find_appended(&checker);
}

HolmStr model_buffer(const Model *model, int64_t index) {
  if (!index) return holm_str("");
  return record_bytes(record_child_at(model->root, MODEL_BUFFERS, index),
                      BUFFER_DATA);
}

bool model_has_metadata(const Model *model, Name name) {
  Records entries = record_children(model->root, MODEL_METADATA);
  for (size_t i = 0; i < entries.size; i++) {
    if (holm_str_is(record_bytes(entries.data[i], METADATA_NAME), name))
      return true;
  }
  return false;
}

const Record *model_opcode(const Model *model, const Record *op) {
  return record_child_at(model->root, MODEL_OPERATOR_CODES,
                         record_int(op, OPERATOR_OPCODE_INDEX));
}
