// The SavedModel format: a directory with a main file, variables and assets.
//
// A model with one meta graph becomes that graph's module. One with several
// becomes a module of such modules.

#include <limits.h>

#include "holm/interfaces/tf_signature.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/fields.h"
#include "plugins/formats/saved_model/files.h"
#include "plugins/formats/saved_model/meta_graph.h"

#define FORMAT "saved_model"

// The fields of the model besides its meta graphs, and whether it was text.
#define REST_ATTR "saved_model.rest"
#define TEXT_ATTR "saved_model.text"

static const char DESCRIPTOR[] =
#include "plugins/formats/saved_model/schema.inc"
    ;

static Schema *schema_of_models(HolmContext *context, HolmArena *arena) {
  return schema_create(context, arena,
                       (HolmStr){DESCRIPTOR, sizeof DESCRIPTOR - 1});
}

// ## Reading

static HolmOp *import_meta_graphs(HolmArena *arena, const HolmSource *source,
                                  HolmStr model) {
  HolmContext *context = holm_source_context(source);
  size_t count = wire_count(model, MODEL_META_GRAPHS);
  if (!count) {
    holm_file_error(context, holm_source_name(source),
                    "expected a SavedModel, but this has no meta graph");
    return NULL;
  }
  if (count == 1) {
    return meta_graph_import(arena, source,
                             wire_bytes(model, MODEL_META_GRAPHS));
  }
  HolmOp *outer = holm_module_create(context, holm_loc_unknown());
  WIRE_FOR_EACH (meta_graph, model, MODEL_META_GRAPHS) {
    HolmOp *module = meta_graph_import(arena, source, meta_graph.bytes);
    if (!module) {
      holm_op_erase(outer);
      return NULL;
    }
    holm_block_append(holm_op_body(outer, 0), module);
  }
  return outer;
}

static bool is_text_file(const char *path) {
  const char *slash = strrchr(path, '/');
  return strcmp(slash ? slash + 1 : path, TEXT_MAIN_FILE) == 0;
}

static HolmOp *import_model(HolmArena *arena, const HolmSource *source) {
  HolmContext *context = holm_source_context(source);
  const char *path = holm_source_name(source);
  HolmStr model;
  if (!schema_read(schema_of_models(context, arena), "Model", "a SavedModel",
                   source, &model))
    return NULL;
  HolmOp *module = import_meta_graphs(arena, source, model);
  if (!module) return NULL;

  HolmWireWriter rest = {.arena = arena};
  WIRE_FOR_FIELDS (field, model) {
    if (field.number != MODEL_META_GRAPHS)
      holm_wire_put_raw(&rest, field.whole);
  }
  holm_op_set_attr(module, REST_ATTR,
                   holm_attr_string(context, holm_wire_written(&rest)));
  if (is_text_file(path))
    holm_op_set_attr(module, TEXT_ATTR, holm_attr_unit(context));
  if (files_remember(arena, module, path)) return module;
  holm_op_erase(module);
  return NULL;
}

static HolmOp *read_model(HolmSource *source) {
  HolmArena *arena = holm_arena_create();
  HolmOp *module = import_model(arena, source);
  holm_arena_destroy(arena);
  return module;
}

// ## Writing

static bool put_meta_graph(Schema *schema, const HolmOp *module, Lent *lent,
                           HolmWireWriter *writer) {
  if (!meta_graph_is_module(module)) {
    return holm_op_error(module,
                         "was not read from a SavedModel, so there are no "
                         "signatures to write; write a GraphDef instead");
  }
  size_t start = holm_wire_open(writer, MODEL_META_GRAPHS);
  if (!meta_graph_export(schema, module, lent, writer)) return false;
  holm_wire_close(writer, start);
  return true;
}

static bool put_model(Schema *schema, const HolmOp *module, Lent *lent,
                      HolmWireWriter *writer) {
  HolmStr rest = {0};
  if (!read_kept_message(schema, module, REST_ATTR, "Model", &rest))
    return false;
  holm_wire_put_raw(writer, rest);
  const HolmBlock *body = holm_op_body(module, 0);
  if (meta_graph_is_module(module) ||
      !meta_graph_is_module(holm_block_first(body)))
    return put_meta_graph(schema, module, lent, writer);
  HOLM_FOR_OPS (op, body) {
    if (!put_meta_graph(schema, op, lent, writer)) return false;
  }
  return true;
}

// `lent` may be NULL.
static bool encode_model(HolmArena *arena, const HolmOp *module, Lent *lent,
                         HolmStr *bytes) {
  Schema *schema = schema_of_models(holm_op_context(module), arena);
  HolmWireWriter writer = {.arena = arena};
  if (!put_model(schema, module, lent, &writer)) return false;
  *bytes = holm_wire_written(&writer);
  bool is_text = holm_op_attr(module, TEXT_ATTR) != NULL;
  uint64_t size = lent ? lent_size(lent, LENT_MODEL, *bytes) : bytes->size;
  const char *problem = size > INT_MAX ? "it is over 2 GB" : NULL;
  if (!problem && is_text)
    problem = schema_normalize(schema, "Model", *bytes, bytes);
  if (!problem && is_text)
    problem = schema_to_text(schema, "Model", *bytes, false, bytes);
  return !problem ||
         holm_op_error(module, "cannot be a SavedModel, as %s", problem);
}

// Finds whether `bytes` are what `original` comes back as without any pass,
// which may differ from it in order and spelling. Returns false after an error.
static bool compare_with(HolmArena *arena, HolmSource *original, HolmStr bytes,
                         bool *is_same) {
  *is_same = holm_str_equal(bytes, holm_source_bytes(original));
  if (*is_same) return true;
  HolmOp *module = holm_read(original, FORMAT);
  if (!module) return false;
  HolmStr unchanged;
  bool ok = encode_model(arena, module, NULL, &unchanged);
  *is_same = ok && holm_str_equal(bytes, unchanged);
  holm_op_erase(module);
  return ok;
}

// A fingerprint has a checksum of the main file. So a model that has not
// changed keeps both as they were, and any other has no fingerprint.
static bool export_model(HolmArena *arena, const HolmOp *module,
                         const char *directory) {
  HolmContext *context = holm_op_context(module);
  if (holm_op_attr(module, BARE_META_GRAPH_ATTR))
    return holm_op_error(module,
                         "was read from a MetaGraphDef, and has no variables "
                         "to go with it; add --freeze=checkpoint=PREFIX");
  bool is_text = holm_op_attr(module, TEXT_ATTR) != NULL;
  const char *name = is_text ? TEXT_MAIN_FILE : BINARY_MAIN_FILE;
  const char *path = holm_op_attr(module, FROZEN_ATTR)
                         ? NULL
                         : files_find_fingerprinted(arena, module, name);
  Lent lent = {.arena = arena};
  HolmStr bytes;
  if (!encode_model(arena, module, path || is_text ? NULL : &lent, &bytes))
    return false;
  bool is_same = false;
  if (path) {
    HolmSource *original = holm_source_from_file(context, path);
    if (!original || !compare_with(arena, original, bytes, &is_same))
      return false;
    if (is_same) bytes = holm_source_bytes(original);
  }
  return files_write(context,
                     holm_arena_format(arena, "%s/%s", directory, name), &lent,
                     bytes) &&
         files_copy(arena, module, directory, is_same);
}

static bool write_model(const HolmOp *module, const char *directory) {
  HolmArena *arena = holm_arena_create();
  bool ok = export_model(arena, module, directory);
  holm_arena_destroy(arena);
  return ok;
}

// ## A meta graph alone, as it lies beside a checkpoint

static HolmOp *read_meta_graph(HolmSource *source) {
  HolmArena *arena = holm_arena_create();
  HolmContext *context = holm_source_context(source);
  const char *path = holm_source_name(source);
  HolmStr message;
  bool ok = schema_read(schema_of_models(context, arena), "MetaGraph",
                        "a MetaGraphDef", source, &message) &&
            (wire_count(message, META_GRAPH_GRAPH_DEF) ||
             holm_file_error(context, path,
                             "expected a MetaGraphDef, but this has no graph"));
  HolmOp *module = ok ? meta_graph_import(arena, source, message) : NULL;
  if (module)
    holm_op_set_attr(module, BARE_META_GRAPH_ATTR, holm_attr_unit(context));
  holm_arena_destroy(arena);
  return module;
}

static bool write_meta_graph(const HolmOp *module, HolmSink sink) {
  if (!meta_graph_is_module(module))
    return holm_op_error(module,
                         "was not read from one meta graph, so it cannot be "
                         "a MetaGraphDef; write a GraphDef instead");
  HolmArena *arena = holm_arena_create();
  Lent lent = {.arena = arena};
  HolmWireWriter writer = {.arena = arena};
  bool ok =
      meta_graph_export(schema_of_models(holm_op_context(module), arena),
                        module, &lent, &writer) &&
      (lent_size(&lent, LENT_META_GRAPH, holm_wire_written(&writer)) <=
           INT_MAX ||
       holm_op_error(module, "cannot be a MetaGraphDef, as it is over 2 GB")) &&
      lent_write(&lent, LENT_META_GRAPH, holm_wire_written(&writer), sink);
  holm_arena_destroy(arena);
  return ok;
}

static const HolmFormatDef FORMATS[] = {
    {.name = FORMAT,
     .summary = "A TensorFlow SavedModel directory",
     .read = read_model,
     .main_files = BINARY_MAIN_FILE " " TEXT_MAIN_FILE,
     .write_directory = write_model},
    {.name = "meta_graph",
     .summary = "A TensorFlow MetaGraphDef",
     .suffixes = ".meta",
     .read = read_meta_graph,
     .write = write_meta_graph},
};

HOLM_PLUGIN(.needs =
                "dialect:func dialect:tf dialect:tf_executor "
                "interface:" HOLM_TF_SIGNATURE "/tf " CODEC_CAPABILITY,
            .formats = HOLM_ROWS(FORMATS));
