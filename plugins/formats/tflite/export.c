// The model for a module: the order of its subgraphs, its metadata and its
// signatures.

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/constants.h"
#include "plugins/formats/tflite/exporter.h"
#include "plugins/formats/tflite/model.h"
#include "plugins/formats/tflite/signatures.h"
#include "plugins/formats/tflite/versions.h"

enum { RUNTIME_SIZE = 16 };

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

// ## Metadata

typedef struct Metadata {
  Exporter *exporter;
  Records entries;
} Metadata;

static Cell cell_of_text(HolmStr text) { return cell_of(text.data, text.size); }

// `name` is NULL for an entry without one.
static void add_entry(Metadata *metadata, const HolmAttr *name, Cell bytes,
                      int64_t rank) {
  Exporter *exporter = metadata->exporter;
  Record *entry = record_of(exporter->scope.arena, TABLE_METADATA);
  if (name) record_set_bytes(entry, METADATA_NAME, holm_attr_as_str(name));
  export_refer_to_buffer(exporter, entry, METADATA_BUFFER,
                         export_buffer(exporter, bytes, rank, true));
  export_plan(exporter, entry, WHOLE_RECORD);
  HOLM_PUSH(exporter->scope.arena, &metadata->entries, entry);
}

static void add_own_entry(Metadata *metadata, Name name, HolmStr bytes) {
  add_entry(metadata,
            holm_attr_string(metadata->exporter->scope.context, holm_str(name)),
            cell_of_text(bytes), UNRANKED);
}

static bool has_entry(const Metadata *metadata, Name name) {
  for (size_t i = 0; i < metadata->entries.size; i++) {
    if (holm_str_is(record_bytes(metadata->entries.data[i], METADATA_NAME),
                    name))
      return true;
  }
  return false;
}

static HolmStr encode_edges(const Exporter *exporter) {
  return control_edges_encode(exporter->scope.arena, exporter->edges,
                              exporter->subgraphs.size);
}

static bool has_edges(const Exporter *exporter) {
  for (size_t i = 0; i < exporter->subgraphs.size; i++) {
    if (exporter->edges[i].size) return true;
  }
  return false;
}

static HolmStr runtime_needed(const Exporter *exporter) {
  const char *release = "";
  for (size_t i = 0; i < exporter->opcodes.size; i++) {
    const Record *opcode = exporter->opcodes.data[i];
    release = versions_later_release(release, opcode_builtin(opcode),
                                     record_int(opcode, OPERATOR_CODE_VERSION));
  }
  char *padded = HOLM_NEW(exporter->scope.arena, char, RUNTIME_SIZE);
  strncpy(padded, release, RUNTIME_SIZE - 1);
  return (HolmStr){padded, RUNTIME_SIZE};
}

static bool read_kept_buffer(const Exporter *exporter, const HolmAttr *dict,
                             Cell *bytes, int64_t *rank) {
  *bytes = (Cell){0};
  *rank = UNRANKED;
  Record *checked = record_of(exporter->scope.arena, TABLE_METADATA);
  return kept_apply(&exporter->scope, exporter->module, dict, KEY_DATA,
                    checked) &&
         kept_get_bytes(exporter->module, dict, KEY_DATA, bytes) &&
         kept_get_int(exporter->module, dict, "buffer", rank);
}

// Even without edges, their entry tells the interpreter not to assume any.
static bool add_kept_entries(Metadata *metadata) {
  const Exporter *exporter = metadata->exporter;
  HolmAttrList dicts = {0};
  if (!kept_get_dicts(exporter->module, exporter->kept, "metadata", &dicts))
    return false;
  for (size_t i = 0; i < dicts.size; i++) {
    const HolmAttr *name = dict_get(dicts.data[i], "name");
    Cell bytes;
    int64_t rank = 0;
    if (!read_kept_buffer(exporter, dicts.data[i], &bytes, &rank)) return false;
    if (holm_str_is(holm_attr_as_str(name), METADATA_CONTROL_EDGES))
      bytes = cell_of_text(encode_edges(exporter));
    add_entry(metadata, name, bytes, rank);
  }
  return true;
}

// As in TensorFlow, the runtime goes to the first entry with its name, and one
// more such entry is added in any case.
static bool add_given_entries(Metadata *metadata) {
  const Exporter *exporter = metadata->exporter;
  const HolmAttr *dict = holm_op_attr(exporter->module, HOLM_TFL_METADATA_ATTR);
  HolmStr runtime = runtime_needed(exporter);
  for (size_t i = 0; i < holm_dict_size(dict); i++) {
    HolmNamedAttr entry = holm_dict_entry(dict, i);
    HolmStr name = holm_attr_as_str(entry.name);
    HolmStr bytes = holm_attr_as_str(entry.value);
    if (holm_attr_kind(entry.value) != HOLM_ATTR_STRING ||
        holm_str_is(name, METADATA_CONTROL_EDGES)) {
      return holm_op_error(exporter->module,
                           "cannot have '%.*s' in '" HOLM_TFL_METADATA_ATTR
                           "', which takes strings, and no control edges",
                           HOLM_STR_ARG(name));
    }
    if (!exporter->kept && runtime.data[0] &&
        holm_str_is(name, METADATA_RUNTIME)) {
      bytes = runtime;
      runtime.data = HOLM_NEW(exporter->scope.arena, char, RUNTIME_SIZE);
    }
    add_entry(metadata, entry.name, cell_of_text(bytes), UNRANKED);
  }
  if (!exporter->kept) add_own_entry(metadata, METADATA_RUNTIME, runtime);
  return true;
}

static bool add_metadata(Exporter *exporter) {
  Metadata metadata = {.exporter = exporter};
  if (!add_kept_entries(&metadata) || !add_given_entries(&metadata))
    return false;
  bool had_offsets = dict_get(exporter->kept, KEY_USES_OFFSETS);
  if (exporter->encoding.layout == LAYOUT_OFFSETS && !had_offsets &&
      !has_entry(&metadata, METADATA_BUFFER_LOCATION))
    add_own_entry(&metadata, METADATA_BUFFER_LOCATION,
                  holm_str("outside flatbuffers"));
  if (has_edges(exporter) && !has_entry(&metadata, METADATA_CONTROL_EDGES))
    add_own_entry(&metadata, METADATA_CONTROL_EDGES, encode_edges(exporter));
  if (exporter->locations)
    add_own_entry(&metadata, METADATA_LOCATIONS,
                  locations_encode(exporter->locations));
  RECORD_SET_LIST(exporter->encoding.root, MODEL_METADATA, metadata.entries);
  export_plan(exporter, exporter->encoding.root, MODEL_METADATA);
  return true;
}

// Adds the buffers in a list that is kept, and appends their arrivals.
static bool add_kept_buffers(Exporter *exporter, Name key, bool are_metadata,
                             Ints *arrivals) {
  HolmAttrList dicts = {0};
  if (!kept_get_dicts(exporter->module, exporter->kept, key, &dicts))
    return false;
  for (size_t i = 0; i < dicts.size; i++) {
    Cell bytes;
    int64_t rank = 0;
    if (!read_kept_buffer(exporter, dicts.data[i], &bytes, &rank)) return false;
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
  if (!add_metadata(exporter)) return false;
  const int32_t *indices = export_finish_buffers(exporter);
  for (size_t i = 0; i < unnamed.size; i++)
    unnamed.data[i] = indices[unnamed.data[i]];
  if (unnamed.size)
    RECORD_SET_LIST(exporter->encoding.root, MODEL_METADATA_BUFFER, unnamed);
  return true;
}

// ## Signatures

static bool renumber_signature(const Exporter *exporter,
                               const Record *signature) {
  int64_t subgraph = record_int(signature, SIGNATURE_DEF_SUBGRAPH_INDEX);
  for (int slot = SIGNATURE_DEF_INPUTS; slot <= SIGNATURE_DEF_OUTPUTS; slot++) {
    Records entries = record_children(signature, slot);
    for (size_t i = 0; i < entries.size; i++) {
      if (!export_find_tensor(
              exporter, (size_t)subgraph,
              &entries.data[i]->cells[TENSOR_MAP_TENSOR_INDEX].number))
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
    if (are_kept && !renumber_signature(exporter, signatures.data[i]))
      return false;
    plan_signature(exporter, signatures.data[i]);
  }
  RECORD_SET_LIST(root, MODEL_SIGNATURE_DEFS, signatures);
  return true;
}

// ## The model

static bool restore_model(Exporter *exporter) {
  Cell bytes = {0};
  int64_t offset = 0;
  if (!kept_apply(&exporter->scope, exporter->module, exporter->kept,
                  "buffers metadata metadata_buffer " KEY_USES_OFFSETS
                  " " KEY_ATTACHMENT " " KEY_ATTACHMENT_OFFSET,
                  exporter->encoding.root) ||
      !kept_get_bytes(exporter->module, exporter->kept, KEY_ATTACHMENT,
                      &bytes) ||
      !kept_get_int(exporter->module, exporter->kept, KEY_ATTACHMENT_OFFSET,
                    &offset))
    return false;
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
      !add_subgraphs(exporter))
    return false;
  describe_model(exporter);
  return add_buffers(exporter) && check_repeated_size(exporter) &&
         add_signatures(exporter);
}

bool tflite_export(const HolmOp *module, const ExportOptions *options,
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
      .names = uniquifier_create(arena, context),
      .taken_names = holm_map_create(arena)};
  bool ok = build_model(&exporter) &&
            encode_file(arena, module, &exporter.encoding, sink);
  holm_arena_destroy(arena);
  return ok;
}
