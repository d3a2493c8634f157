// The model for a module: the order of its subgraphs, its signatures, and what
// follows it.

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/constants.h"
#include "plugins/formats/tflite/exporter.h"
#include "plugins/formats/tflite/model.h"
#include "plugins/formats/tflite/model_form.h"
#include "plugins/formats/tflite/signatures.h"

// The file is filled with zeros up to such an offset.
#define MOST_APPENDED_OFFSET (UINT64_C(64) << 30)

// ## Subgraphs

static bool is_main(const HolmOp *function) {
  return holm_str_is(holm_attr_as_str(holm_symbol_name(function)), "main");
}

static bool is_entry(const HolmOp *function) {
  return holm_dict_size(holm_op_attr(function, ENTRY_FUNCTION)) > 0;
}

// After those from a file come the entry points and then the rest, each led by
// "main".
static int64_t usual_rank(const HolmOp *function) {
  return UNRANKED - 2 * (int64_t)is_entry(function) - is_main(function);
}

static bool order_functions(Exporter *exporter) {
  Ranking ranking = {0};
  size_t num_entries = 0;
  bool has_start = false;
  HOLM_FOR_OPS (op, holm_op_body(exporter->module, 0)) {
    // A tfl.call_once has taken the place of the initializer.
    if (holm_op_is(op, "tf_saved_model.session_initializer")) continue;
    if (!holm_op_is(op, HOLM_FUNC))
      return holm_op_error(op,
                           "is not a function, so a model has no place for it");
    const HolmAttr *kept = holm_op_attr(op, KEPT_SUBGRAPH);
    int64_t rank = usual_rank(op);
    if (!kept_get_int(op, kept, KEY_INDEX, &rank)) return false;
    ranking_add(exporter->scope.arena, &ranking, rank, op);
    num_entries += is_entry(op);
    has_start |= kept || is_main(op);
  }
  if (!has_start && !num_entries)
    return holm_op_error(exporter->module,
                         "needs a function @main, or one with '" ENTRY_FUNCTION
                         "'");
  exporter->is_main_renamed = !has_start && num_entries == 1;
  ranking_sort(ranking);
  for (size_t i = 0; i < ranking.size; i++) {
    HOLM_PUSH(exporter->scope.arena, &exporter->functions,
              ranking.data[i].item);
    scope_add_subgraph(&exporter->scope,
                       holm_symbol_name(ranking.data[i].item));
  }
  return true;
}

static bool add_subgraphs(Exporter *exporter) {
  HolmArena *arena = exporter->scope.arena;
  size_t count = exporter->functions.size;
  exporter->tensors = HOLM_NEW(arena, Ranking, count);
  exporter->edges = HOLM_NEW(arena, ControlEdges, count);
  for (size_t i = 0; i < count; i++) {
    Record *subgraph = export_function(exporter, i);
    if (!subgraph) return false;
    HOLM_PUSH(arena, &exporter->subgraphs, subgraph);
  }
  RECORD_SET_LIST(exporter->encoding.root, MODEL_SUBGRAPHS,
                  exporter->subgraphs);
  RECORD_SET_LIST(exporter->encoding.root, MODEL_OPERATOR_CODES,
                  exporter->opcodes);
  return true;
}

// ## Buffers

// Adds the buffers in a list that is kept, and appends their arrivals.
static bool add_kept_buffers(Exporter *exporter, Name key, bool are_metadata,
                             Ints *arrivals) {
  HolmAttrList dicts = {0};
  if (!kept_get_dicts(exporter->module, exporter->kept, key, &dicts))
    return false;
  for (size_t i = 0; i < dicts.size; i++) {
    Cell bytes;
    int64_t rank = 0;
    if (!export_read_kept_buffer(exporter, dicts.data[i], &bytes, &rank))
      return false;
    HOLM_PUSH(exporter->scope.arena, arrivals,
              (int32_t)export_buffer(exporter, bytes, rank, are_metadata));
  }
  return true;
}

static bool add_buffers(Exporter *exporter) {
  Ints unused = {0};
  Ints unnamed = {0};
  if (!add_kept_buffers(exporter, "buffers", false, &unused) ||
      !add_kept_buffers(exporter, "metadata_buffer", true, &unnamed))
    return false;
  bool has_offsets =
      dict_get(exporter->kept, KEY_USES_OFFSETS) ||
      !encode_fits_in_flatbuffer(export_size_of_weights(exporter));
  exporter->encoding.layout =
      has_offsets ? LAYOUT_OFFSETS : exporter->options->layout;
  if (!export_metadata(exporter)) return false;
  const int32_t *indices = export_finish_buffers(exporter);
  if (!indices) return false;
  for (size_t i = 0; i < unnamed.size; i++)
    unnamed.data[i] = indices[unnamed.data[i]];
  if (unnamed.size)
    RECORD_SET_LIST(exporter->encoding.root, MODEL_METADATA_BUFFER, unnamed);
  return true;
}

// ## Signatures

static bool check_signature(const Exporter *exporter, const Record *signature) {
  int64_t subgraph = record_int(signature, SIGNATURE_DEF_SUBGRAPH_INDEX);
  for (int slot = SIGNATURE_DEF_INPUTS; slot <= SIGNATURE_DEF_OUTPUTS; slot++) {
    Records entries = record_children(signature, slot);
    for (size_t i = 0; i < entries.size; i++) {
      if (!export_check_tensor(
              exporter, (size_t)subgraph,
              record_int(entries.data[i], TENSOR_MAP_TENSOR_INDEX)))
        return false;
    }
  }
  return true;
}

static void plan_signature(Exporter *exporter, Record *signature) {
  static const uint8_t SLOTS[] = {SIGNATURE_DEF_INPUTS, SIGNATURE_DEF_OUTPUTS,
                                  SIGNATURE_DEF_SIGNATURE_KEY};
  static const uint8_t ENTRY_SLOTS[] = {TENSOR_MAP_NAME};
  static const Slots ORDER = {SLOTS, HOLM_COUNT(SLOTS)};
  static const Slots ENTRY_ORDER = {ENTRY_SLOTS, HOLM_COUNT(ENTRY_SLOTS)};
  for (int slot = SIGNATURE_DEF_INPUTS; slot <= SIGNATURE_DEF_OUTPUTS; slot++) {
    Records entries = record_children(signature, slot);
    for (size_t i = 0; i < entries.size; i++) {
      entries.data[i]->order = &ENTRY_ORDER;
      export_plan(exporter, entries.data[i], WHOLE_RECORD);
    }
  }
  signature->order = &ORDER;
  export_plan(exporter, signature, WHOLE_RECORD);
}

static bool add_signatures(Exporter *exporter) {
  Record *root = exporter->encoding.root;
  bool are_kept = dict_get(exporter->kept, "signature_defs");
  Records signatures =
      are_kept ? record_children(root, MODEL_SIGNATURE_DEFS)
               : signatures_of_functions(&exporter->scope, exporter->functions,
                                         exporter->subgraphs);
  for (size_t i = 0; i < signatures.size; i++) {
    if (are_kept && !check_signature(exporter, signatures.data[i]))
      return false;
    plan_signature(exporter, signatures.data[i]);
  }
  RECORD_SET_LIST(root, MODEL_SIGNATURE_DEFS, signatures);
  return true;
}

// ## The model

static bool restore_appended(Exporter *exporter) {
  const HolmOp *module = exporter->module;
  HolmAttrList dicts = {0};
  if (!kept_get_dicts(module, exporter->kept, KEY_APPENDED, &dicts))
    return false;
  uint64_t end = 0;
  for (size_t i = 0; i < dicts.size; i++) {
    Piece piece = {.is_fixed = dict_get(dicts.data[i], KEY_IS_FIXED)};
    int64_t offset = 0;
    if (!kept_get_int(module, dicts.data[i], KEY_OFFSET, &offset) ||
        !kept_get_bytes(module, dicts.data[i], KEY_DATA, &piece.bytes))
      return false;
    piece.offset = (uint64_t)offset;
    if (piece.offset < end || piece.offset > MOST_APPENDED_OFFSET)
      return holm_op_error(module, "needs the offsets in '" KEY_APPENDED
                                   "' to be in order, apart, and below 64 GiB");
    end = piece_end(&piece);
    HOLM_PUSH(exporter->scope.arena, &exporter->encoding.appended, piece);
  }
  return true;
}

static bool restore_model(Exporter *exporter) {
  Cell bytes = {0};
  int64_t offset = 0;
  if (!kept_apply(&exporter->scope, exporter->module, exporter->kept,
                  "buffers metadata metadata_buffer " KEY_APPENDED
                  " " KEY_FIRST_BUFFER " " KEY_USES_OFFSETS " " KEY_ATTACHMENT
                  " " KEY_ATTACHMENT_OFFSET,
                  exporter->encoding.root) ||
      !kept_get_bytes(exporter->module, exporter->kept, KEY_ATTACHMENT,
                      &bytes) ||
      !kept_get_int(exporter->module, exporter->kept, KEY_ATTACHMENT_OFFSET,
                    &offset))
    return false;
  if (!kept_get_bytes(exporter->module, exporter->kept, KEY_FIRST_BUFFER,
                      &exporter->buffers.first->cells[BUFFER_DATA]))
    return false;
  exporter->is_compressed =
      holm_tfl_has_metadata(exporter->module, METADATA_COMPRESSION);
  exporter->encoding.attachment = bytes;
  exporter->encoding.attachment_offset = (uint64_t)offset;
  return true;
}

static void describe_model(Exporter *exporter) {
  Record *root = exporter->encoding.root;
  const HolmAttr *description =
      holm_op_attr(exporter->module, HOLM_TFL_DESCRIPTION_ATTR);
  record_set_int(root, MODEL_VERSION, SCHEMA_VERSION);
  if (description || !exporter->kept) {
    record_set_bytes(root, MODEL_DESCRIPTION,
                     description ? holm_attr_as_str(description)
                                 : holm_str("MLIR Converted."));
  }
  export_plan(exporter, root, MODEL_DESCRIPTION);
}

static bool check_repeated_size(const Exporter *exporter) {
  return exporter->buffers.repeated_size <= CONSTANT_MAX_REPEATED ||
         holm_op_error(exporter->module,
                       "is too large for a model: its constants of one "
                       "repeated value take more than 3 GiB");
}

static bool build_model(Exporter *exporter) {
  export_start_buffers(exporter);
  if (exporter->options->keeps_locations)
    exporter->locations =
        locations_create_writer(exporter->scope.context, exporter->scope.arena);
  if (!order_functions(exporter) || !restore_model(exporter) ||
      !restore_appended(exporter) || !add_subgraphs(exporter))
    return false;
  describe_model(exporter);
  return add_buffers(exporter) && check_repeated_size(exporter) &&
         add_signatures(exporter);
}

static bool write_model(const HolmOp *module, const ExportOptions *options,
                        HolmSink sink) {
  HolmContext *context = holm_op_context(module);
  HolmArena *arena = holm_arena_create();
  Exporter exporter = {
      .scope = scope_create(context, arena),
      .options = options,
      .module = module,
      .kept = holm_op_attr(module, KEPT_MODEL),
      .encoding.root = record_of(arena, TABLE_MODEL),
      .opcode_indices = holm_map_create(arena),
      .values = holm_table_create(arena, sizeof(ExportedValue)),
      .spans = holm_table_create(arena, sizeof(Span)),
      .names = holm_uniquifier_create(arena, context),
      .taken_names = holm_map_create(arena)};
  bool ok = build_model(&exporter) &&
            encode_file(arena, module, &exporter.encoding, sink);
  holm_arena_destroy(arena);
  return ok;
}

bool tflite_export(const HolmOp *module, const ExportOptions *options,
                   HolmSink sink) {
  if (options->is_as_tensorflow || model_form_holds(module))
    return write_model(module, options, sink);
  HolmOp *copy = model_form_create(module);
  if (!copy) return false;
  bool ok = write_model(copy, options, sink);
  holm_op_erase(copy);
  return ok;
}
