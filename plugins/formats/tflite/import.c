// The module for a model: its functions, and what it says about the whole.

#include "holm/dialects/quant.h"
#include "holm/dialects/tf_type.h"
#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/attachment.h"
#include "plugins/formats/tflite/importer.h"
#include "plugins/formats/tflite/signatures.h"
#include "plugins/lib/location_names.h"

// With signatures for several subgraphs, those are the entry points. Otherwise
// it is the first, which is called "main".
static void declare_graphs(Importer *importer) {
  Scope *scope = &importer->scope;
  Records subgraphs = importer->model.subgraphs;
  Records signatures =
      record_children(importer->model.root, MODEL_SIGNATURE_DEFS);
  importer->graphs = HOLM_NEW(scope->arena, ImportedGraph, subgraphs.size);
  size_t num_signed = 0;
  for (size_t i = 0; i < signatures.size; i++) {
    ImportedGraph *graph = &importer->graphs[record_int(
        signatures.data[i], SIGNATURE_DEF_SUBGRAPH_INDEX)];
    num_signed += !graph->signature;
    graph->signature = signatures.data[i];
  }

  Uniquifier *names = uniquifier_create(scope->arena, scope->context);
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
    scope_add_subgraph(scope, uniquifier_take(names, name));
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
  if (!holm_str_is(name, METADATA_CONTROL_EDGES))
    entries_add(
        &entries, KEY_DATA,
        kept_of_bytes(context, model_buffer(&keeper->importer->model, index)));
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
  Keeper keeper = {importer, HOLM_NEW(arena, bool, num_buffers + 1)};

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
  HolmAttrList unused = {0};
  for (int64_t i = 0; i < (int64_t)num_buffers; i++) {
    if (!keeper.is_kept[i] && model_buffer(model, i).size)
      HOLM_PUSH(arena, &unused, keep_buffer(&keeper, i, NULL));
  }
  add_list(entries, "buffers", unused);
}

static const HolmAttr *keep_model(const Importer *importer,
                                  HolmOpList functions) {
  const Scope *scope = &importer->scope;
  const Model *model = &importer->model;
  Entries entries = {.context = scope->context};
  keep_buffers(importer, &entries);

  Record *derived = record_of(scope->arena, TABLE_MODEL);
  Records signatures =
      signatures_of_functions(scope, functions, model->subgraphs);
  RECORD_SET_LIST(derived, MODEL_SIGNATURE_DEFS, signatures);
  kept_add_differences(scope, &entries, model->root, derived,
                       ~(1U << MODEL_SIGNATURE_DEFS));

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

static void warn_of_attachment(const Importer *importer) {
  HolmStr bytes = importer->model.attachment;
  bool is_lossless = importer->options->is_lossless;
  if (!bytes.size || (is_lossless && attachment_is_archive(bytes))) return;
  holm_report(importer->scope.context, HOLM_SEVERITY_WARNING, importer->loc,
              "the %zu bytes after the model %s", bytes.size,
              is_lossless ? "are not a zip archive; they are kept, but may move"
                          : "are left out; holm-opt would keep them");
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
  declare_graphs(importer);
  size_t count = importer->model.subgraphs.size;
  for (size_t i = 0; i < count; i++) {
    if (!import_survey(importer, &importer->graphs[i])) return false;
  }
  HolmOpList functions = {0};
  for (size_t i = 0; i < count; i++) {
    HolmOp *function = import_function(importer, &importer->graphs[i],
                                       holm_op_body(module, 0));
    if (!function) return false;
    HOLM_PUSH(importer->scope.arena, &functions, function);
  }
  set_module_attrs(importer, module, functions);
  warn_of_attachment(importer);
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
