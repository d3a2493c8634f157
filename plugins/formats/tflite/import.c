// The module for a model: its functions, and what it says about the whole.

#include "holm/dialects/quant.h"
#include "holm/dialects/tf_type.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/location_names.h"
#include "plugins/formats/tflite/importer.h"
#include "plugins/formats/tflite/references.h"
#include "plugins/formats/tflite/schedule.h"
#include "plugins/formats/tflite/signatures.h"

// The interpreter's validation of delegates finds these subgraphs by name.
#define VALIDATION_PREFIX "VALIDATION:"

// A call by a name that several subgraphs have may mean any of them, so those
// after the first stay whether it is made or not.
static void note_name(Importer *importer, ImportedGraph *graph) {
  const Scope *scope = &importer->scope;
  HolmStr text = record_bytes(graph->record, SUB_GRAPH_NAME);
  const HolmAttr *name = holm_attr_string(scope->context, text);
  bool is_taken = text.size && holm_map_get(importer->functions_by_name, name);
  if (!is_taken)
    holm_map_set(importer->functions_by_name, name,
                 (void *)scope->names.data[graph->index]);
  graph->is_public =
      graph->is_entry || (importer->options->is_lossless &&
                          (importer->is_opaque || is_taken ||
                           holm_str_starts_with(text, VALIDATION_PREFIX)));
}

// With signatures for several subgraphs, those are the entry points. Otherwise
// it is the first, which is called "main".
static void declare_graphs(Importer *importer) {
  Scope *scope = &importer->scope;
  Records subgraphs = importer->model.subgraphs;
  Records signatures =
      record_children(importer->model.root, MODEL_SIGNATURE_DEFS);
  importer->graphs = HOLM_NEW(scope->arena, ImportedGraph, subgraphs.size);
  importer->functions_by_name = holm_map_create(scope->arena);
  size_t num_signed = 0;
  for (size_t i = 0; i < signatures.size; i++) {
    ImportedGraph *graph = &importer->graphs[record_int(
        signatures.data[i], SIGNATURE_DEF_SUBGRAPH_INDEX)];
    num_signed += !graph->signature;
    graph->signature = signatures.data[i];
  }

  HolmUniquifier *names = holm_uniquifier_create(scope->arena, scope->context);
  for (size_t i = 0; i < subgraphs.size; i++) {
    ImportedGraph *graph = &importer->graphs[i];
    graph->index = i;
    graph->record = subgraphs.data[i];
    graph->is_entry = num_signed > 1 ? graph->signature != NULL : i == 0;
    // The interpreter can run the first subgraph, and any that has a signature.
    graph->is_entry |=
        importer->options->is_lossless && (i == 0 || graph->signature);
    HolmStr name = record_bytes(graph->record, SUB_GRAPH_NAME);
    if (i == 0 && num_signed <= 1) name = holm_str("main");
    if (!name.size)
      name = holm_str(holm_arena_format(scope->arena, "fn_%zu", i));
    scope_add_subgraph(scope, holm_uniquifier_take(names, name));
    note_name(importer, graph);
  }
}

// ## TensorFlow's form

// These entries become a part of the ops.
static bool is_generated(HolmStr name) {
  return holm_str_is(name, METADATA_CONTROL_EDGES) ||
         holm_str_is(name, METADATA_LOCATIONS);
}

static bool read_locations(Importer *importer) {
  Records entries = record_children(importer->model.root, MODEL_METADATA);
  for (size_t i = entries.size; i--;) {
    if (!holm_str_is(record_bytes(entries.data[i], METADATA_NAME),
                     METADATA_LOCATIONS))
      continue;
    HolmStr bytes = model_buffer(&importer->model,
                                 record_int(entries.data[i], METADATA_BUFFER));
    return locations_decode(&importer->input, bytes, &importer->locations);
  }
  return true;
}

// Of several entries with one name, the first counts.
static const HolmAttr *metadata_dict(const Importer *importer) {
  const Scope *scope = &importer->scope;
  Records entries = record_children(importer->model.root, MODEL_METADATA);
  HolmMap *seen = holm_map_create(scope->arena);
  HOLM_LIST(HolmNamedAttr) named = {0};
  for (size_t i = 0; i < entries.size; i++) {
    HolmStr text = record_bytes(entries.data[i], METADATA_NAME);
    const HolmAttr *name = holm_attr_string(scope->context, text);
    if (!text.size || is_generated(text) || holm_map_get(seen, name)) continue;
    holm_map_set(seen, name, seen);
    HolmStr bytes = model_buffer(&importer->model,
                                 record_int(entries.data[i], METADATA_BUFFER));
    HOLM_PUSH(scope->arena, &named,
              (HolmNamedAttr){name, holm_attr_string(scope->context, bytes)});
  }
  return named.size ? holm_attr_dict(scope->context, named.data, named.size)
                    : NULL;
}

// ## The lossless form

typedef struct Keeper {
  const Importer *importer;
  bool *is_kept;  // For each buffer.
  int64_t schedule;
} Keeper;

// A buffer, with its name if it is metadata.
static const HolmAttr *keep_buffer(const Keeper *keeper, int64_t index,
                                   const Record *entry) {
  HolmContext *context = keeper->importer->scope.context;
  HolmStr name = record_bytes(entry, METADATA_NAME);
  Entries entries = {.context = context};
  entries_add_int(&entries, "buffer", index);
  if (record_has(entry, METADATA_NAME))
    entries_add(&entries, "name", holm_attr_string(context, name));
  HolmStr bytes = model_buffer(&keeper->importer->model, index);
  bool is_edges = holm_str_is(name, METADATA_CONTROL_EDGES);
  bool is_newer = is_edges && control_edges_are_newer(bytes);
  if (!is_edges || is_newer)
    entries_add(&entries, KEY_DATA, kept_of_bytes(context, bytes));
  if (is_newer || holm_str_is(name, METADATA_MEMORY_PLAN))
    entries_add_int(&entries, KEY_SCHEDULE, keeper->schedule);
  keeper->is_kept[index] = true;
  return entries_finish(&entries);
}

static void add_list(Entries *entries, Name name, HolmAttrList items) {
  if (items.size)
    entries_add(entries, name, holm_attr_array(entries->context, items));
}

static void keep_buffers(const Importer *importer, Entries *entries) {
  HolmArena *arena = importer->scope.arena;
  const Model *model = &importer->model;
  size_t num_buffers = record_count(model->root, MODEL_BUFFERS);
  Keeper keeper = {importer, HOLM_NEW(arena, bool, num_buffers + 1),
                   schedule_fingerprint(model->subgraphs)};

  Records metadata = record_children(model->root, MODEL_METADATA);
  HolmAttrList named = {0};
  for (size_t i = 0; i < metadata.size; i++) {
    const Record *entry = metadata.data[i];
    HOLM_PUSH(arena, &named,
              keep_buffer(&keeper, record_int(entry, METADATA_BUFFER), entry));
  }
  add_list(entries, "metadata", named);

  Ints indices = record_ints(model->root, MODEL_METADATA_BUFFER);
  HolmAttrList unnamed = {0};
  for (size_t i = 0; i < indices.size; i++)
    HOLM_PUSH(arena, &unnamed, keep_buffer(&keeper, indices.data[i], NULL));
  add_list(entries, "metadata_buffer", unnamed);

  for (size_t i = 0; i < model->subgraphs.size; i++) {
    Records tensors =
        record_children(model->subgraphs.data[i], SUB_GRAPH_TENSORS);
    for (size_t j = 0; j < tensors.size; j++)
      keeper.is_kept[record_int(tensors.data[j], TENSOR_BUFFER)] = true;
  }
  // The writer fills any gap before the last buffer with empty ones.
  HolmAttrList unused = {0};
  for (int64_t i = 1; i < (int64_t)num_buffers; i++) {
    if (!keeper.is_kept[i] &&
        (model_buffer(model, i).size || i + 1 == (int64_t)num_buffers))
      HOLM_PUSH(arena, &unused, keep_buffer(&keeper, i, NULL));
  }
  add_list(entries, "buffers", unused);

  Records buffers = record_children(model->root, MODEL_BUFFERS);
  HolmStr first =
      record_bytes(buffers.size ? buffers.data[0] : NULL, BUFFER_DATA);
  if (first.size)
    entries_add(entries, KEY_FIRST_BUFFER,
                kept_of_bytes(entries->context, first));
}

static void keep_appended(const Importer *importer, Entries *entries) {
  HolmContext *context = entries->context;
  HolmAttrList dicts = {0};
  for (size_t i = 0; i < importer->model.appended.size; i++) {
    const Piece *piece = &importer->model.appended.data[i];
    Entries kept = {.context = context};
    entries_add_int(&kept, KEY_OFFSET, (int64_t)piece->offset);
    entries_add(&kept, KEY_DATA,
                kept_of_bytes(context, (HolmStr){piece->bytes.data,
                                                 (size_t)piece->bytes.number}));
    if (importer->is_opaque && !piece->is_code)
      entries_add(&kept, KEY_IS_FIXED, holm_attr_unit(context));
    HOLM_PUSH(importer->scope.arena, &dicts, entries_finish(&kept));
  }
  add_list(entries, KEY_APPENDED, dicts);
}

static const HolmAttr *keep_model(const Importer *importer,
                                  HolmOpList functions) {
  const Scope *scope = &importer->scope;
  const Model *model = &importer->model;
  Entries entries = {.context = scope->context};
  keep_buffers(importer, &entries);
  keep_appended(importer, &entries);

  Record *derived = record_of(scope->arena, TABLE_MODEL);
  Records signatures =
      signatures_of_functions(scope, functions, model->subgraphs);
  RECORD_SET_LIST(derived, MODEL_SIGNATURE_DEFS, signatures);
  kept_add_differences(
      scope, &entries, model->root, derived,
      ~(1U << MODEL_SIGNATURE_DEFS | 1U << MODEL_EXTERNAL_BUFFER_GROUPS |
        1U << MODEL_EXTERNAL_BUFFERS));

  if (model->uses_offsets)
    entries_add(&entries, KEY_USES_OFFSETS, holm_attr_unit(scope->context));
  if (model->attachment.size) {
    entries_add(&entries, KEY_ATTACHMENT,
                kept_of_bytes(scope->context, model->attachment));
    entries_add_int(&entries, KEY_ATTACHMENT_OFFSET,
                    (int64_t)model->attachment_offset);
  }
  return entries_finish(&entries);
}

// ## The module

static void warn_of_losses(const Importer *importer) {
  size_t size = importer->model.attachment.size;
  for (size_t i = 0; i < importer->model.appended.size; i++)
    size += (size_t)importer->model.appended.data[i].bytes.number;
  if (!size || importer->options->is_lossless) return;
  holm_report(
      importer->scope.context, HOLM_SEVERITY_WARNING, importer->loc,
      "the %zu bytes after the model are left out; holm-opt would keep them",
      size);
}

static void set_module_attrs(const Importer *importer, HolmOp *module,
                             HolmOpList functions) {
  HolmContext *context = importer->scope.context;
  const Record *root = importer->model.root;
  bool is_lossless = importer->options->is_lossless;
  Entries entries = {.context = context};
  entries_add(&entries, HOLM_TFL_SCHEMA_VERSION_ATTR,
              holm_attr_integer(holm_type_integer(context, 32, HOLM_SIGNLESS),
                                SCHEMA_VERSION));
  if (is_lossless ? record_has(root, MODEL_DESCRIPTION)
                  : record_count(root, MODEL_DESCRIPTION))
    entries_add(
        &entries, HOLM_TFL_DESCRIPTION_ATTR,
        holm_attr_string(context, record_bytes(root, MODEL_DESCRIPTION)));
  if (record_count(root, MODEL_SIGNATURE_DEFS))
    entries_add(&entries, "tf_saved_model.semantics", holm_attr_unit(context));
  if (is_lossless) {
    entries_add(&entries, KEPT_MODEL, keep_model(importer, functions));
  } else {
    entries_add(&entries, HOLM_TFL_METADATA_ATTR, metadata_dict(importer));
  }
  holm_op_set_attrs(module, entries_finish(&entries));
}

// After this, their types and attributes can always be made.
static bool load_dialects(HolmContext *context) {
  static const Name TYPES[] = {HOLM_QUANT_ANY, HOLM_TF_TYPE_STRING,
                               HOLM_TFL_CONTROL};
  for (size_t i = 0; i < HOLM_COUNT(TYPES); i++) {
    if (!holm_type_dialect(context, holm_str(TYPES[i]), (HolmAttrList){0}))
      return false;
  }
  return true;
}

static bool fill_module(Importer *importer, HolmSource *source,
                        HolmOp *module) {
  if (importer->options->inputs.size && !importer->options->prunes) {
    return INPUT_ERROR(
        &importer->input,
        "--input-arrays needs "
        "--experimental-prune-unreachable-nodes-unconditionally");
  }
  if (!load_dialects(importer->scope.context) ||
      !model_read(&importer->input, holm_source_bytes(source),
                  &importer->model))
    return false;
  if (!importer->options->is_lossless && !read_locations(importer))
    return false;
  importer->is_opaque = model_is_opaque(&importer->model);
  importer->is_compressed =
      model_has_metadata(&importer->model, METADATA_COMPRESSION);
  declare_graphs(importer);
  size_t count = importer->model.subgraphs.size;
  for (size_t i = 0; i < count; i++) {
    if (!import_survey(importer, &importer->graphs[i])) return false;
  }
  import_survey_signatures(importer);
  HolmOpList functions = {0};
  for (size_t i = 0; i < count; i++) {
    HolmOp *function = import_function(importer, &importer->graphs[i],
                                       holm_op_body(module, 0));
    if (!function) return false;
    HOLM_PUSH(importer->scope.arena, &functions, function);
  }
  set_module_attrs(importer, module, functions);
  warn_of_losses(importer);
  return true;
}

HolmOp *tflite_import(HolmSource *source, const ImportOptions *options) {
  HolmContext *context = holm_source_context(source);
  HolmArena *arena = holm_arena_create();
  const char *path = holm_source_name(source);
  Importer importer = {
      .input = {context, arena, path},
      .scope = scope_create(context, arena),
      .options = options,
      .loc = holm_loc_file(context, (HolmFileRange){.file = holm_str(path)})};
  HolmOp *module = holm_module_create(context, importer.loc);
  if (!fill_module(&importer, source, module)) {
    holm_op_erase(module);
    module = NULL;
  }
  holm_arena_destroy(arena);
  return module;
}
