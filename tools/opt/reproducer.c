#include "tools/opt/reproducer.h"

#include <limits.h>

#include "holm/strings.h"
#include "tools/lib/bail.h"
#include "tools/lib/gzip.h"

#define MLIR_GROUP "mlir_reproducer"
#define PIPELINE "pipeline"
#define VERIFY_EACH "verify_each"

#define HOLM_GROUP "holm"
#define UNKNOWN_DIALECTS "allow_unregistered_dialect"
#define INSTRUMENTS "instruments"
#define PLUGIN "plugin_"

// More than putting a file in place takes from its arena.
enum { ROOM_TO_COMMIT = 8 * PATH_MAX };

struct Reproducer {
  Tool *tool;
  HolmArena *arena;  // Holds this struct.
  const char *path;
  OutputFile *file;
  HolmStr input;  // Without data until it is known.
  const char *section;
};

static const char *quote(Tool *tool, const char *text) {
  return holm_attr_text(holm_attr_string(tool->context, holm_str(text)));
}

static const char *truth(bool value) { return value ? "true" : "false"; }

// A flag's value may be a file to write, which a reproducer must not choose.
static const char *instruments_without_values(Tool *tool,
                                              const Settings *settings) {
  HolmNameList known = tool_provided_names(tool, "instrument");
  const Arguments *arguments = &settings->job.arguments;
  const char *names = "";
  for (size_t i = 0; i < arguments->other_flags.size; i++) {
    OtherFlag flag = arguments->other_flags.data[i];
    const char *name = holm_arena_copy(tool->arena, flag.name);
    if (!flag.value.size && holm_names_contain(known, name))
      names = holm_arena_format(tool->arena, "%s%s%s", names, *names ? " " : "",
                                name);
  }
  return names;
}

static const char *plugin_entries(Tool *tool, const Settings *settings) {
  const char *entries = "";
  for (size_t i = 0; i < settings->plugin_names.size; i++) {
    const char *value =
        holm_arena_format(tool->arena, "%s=%s", settings->plugin_names.data[i],
                          settings->job.plugins.data[i]);
    entries = holm_arena_format(tool->arena, "%s,\n      " PLUGIN "%zu: %s",
                                entries, i, quote(tool, value));
  }
  return entries;
}

static const char *resource_section(Tool *tool, const Settings *settings,
                                    const HolmPipeline *pipeline) {
  return holm_arena_format(
      tool->arena,
      "\n{-#\n"
      "  external_resources: {\n"
      "    " MLIR_GROUP
      ": {\n"
      "      " PIPELINE
      ": %s,\n"
      "      disable_threading: true,\n"
      "      " VERIFY_EACH
      ": %s\n"
      "    },\n"
      "    " HOLM_GROUP
      ": {\n"
      "      " UNKNOWN_DIALECTS
      ": %s,\n"
      "      " INSTRUMENTS
      ": %s%s\n"
      "    }\n"
      "  }\n"
      "#-}\n",
      quote(tool, holm_pipeline_text(tool->arena, pipeline)),
      truth(settings->verify_each), truth(settings->job.allow_unknown_dialects),
      quote(tool, instruments_without_values(tool, settings)),
      plugin_entries(tool, settings));
}

void reproducer_save(Reproducer *reproducer) {
  if (!reproducer || !reproducer->input.data) return;
  OutputFile *file = reproducer->file;
  if (output_file_write(file, reproducer->input) &&
      output_file_write(file, holm_str(reproducer->section)) &&
      output_file_commit(file)) {
    bail_print(reproducer->tool, HOLM_SEVERITY_NOTE,
               "wrote the input and the passes to %s, for --run-reproducer",
               reproducer->path);
  }
  reproducer->input.data = NULL;
}

static void save_after_crash(void *reproducer) { reproducer_save(reproducer); }

Reproducer *reproducer_prepare(Tool *tool, const Settings *settings,
                               const HolmPipeline *pipeline) {
  HolmArena *arena = holm_arena_create();
  OutputFile *file =
      output_file_open(tool->context, arena, settings->reproducer, OUTPUT_MODE);
  if (!file) {
    holm_arena_destroy(arena);
    return NULL;
  }
  if (gzip_owns_path(settings->reproducer)) output_file_compress(file);
  Reproducer *reproducer = HOLM_NEW(arena, Reproducer, 1);
  *reproducer =
      (Reproducer){.tool = tool,
                   .arena = arena,
                   .path = settings->reproducer,
                   .file = file,
                   .section = resource_section(tool, settings, pipeline)};
  bail_defer(arena, BAIL_AFTER_CRASH, save_after_crash, reproducer);
  holm_arena_reserve(arena, ROOM_TO_COMMIT);
  return reproducer;
}

void reproducer_keep_text(Reproducer *reproducer, HolmStr text) {
  if (reproducer) reproducer->input = text;
}

static void free_text(void *text) { holm_free(text); }

void reproducer_keep_module(Reproducer *reproducer, const HolmOp *module) {
  if (!reproducer) return;
  HolmPrintOptions options = {HOLM_PRINT_LOCATIONS | HOLM_PRINT_VERIFIED, 0};
  size_t size = 0;
  char *text = holm_write_to_memory(module, HOLM_FORMAT_TEXT, options, &size);
  holm_arena_defer(reproducer->arena, free_text, text);
  reproducer->input = (HolmStr){text, size};
}

void reproducer_destroy(Reproducer *reproducer) {
  if (reproducer) holm_arena_destroy(reproducer->arena);
}

static bool is_string(const HolmAttr *attr) {
  return attr && holm_attr_kind(attr) == HOLM_ATTR_STRING;
}

static HolmStr string_in(const HolmAttr *group, const char *key) {
  const HolmAttr *value = holm_dict_get(group, holm_str(key));
  return is_string(value) ? holm_attr_as_str(value) : holm_str("");
}

static bool knows_plugin(const HolmContext *context, HolmStr name) {
  for (size_t i = 0; i < holm_context_num_plugins(context); i++) {
    if (holm_str_is(name, holm_context_plugin(context, i)->name)) return true;
  }
  return false;
}

// `entry` is NAME=WHERE, with what followed --load-pass.
static bool check_plugin(Tool *tool, const Settings *settings, const char *path,
                         HolmStr entry) {
  HolmStr name = holm_str_take_until(&entry, '=');
  if (holm_names_contain(settings->plugin_names,
                         holm_arena_copy(tool->arena, name)))
    return true;
  bool is_known = knows_plugin(tool->context, name);
  HolmFileRange file = {.file = holm_str(path)};
  holm_report(tool->context,
              is_known ? HOLM_SEVERITY_WARNING : HOLM_SEVERITY_ERROR,
              holm_loc_file(tool->context, file),
              "this reproducer was made with the plugin '%.*s'%s; if you trust "
              "that library, add --load-pass=%.*s",
              HOLM_STR_ARG(name),
              is_known ? ", but an installed one stands in for it" : "",
              HOLM_STR_ARG(entry));
  return is_known;
}

static bool check_plugins(Tool *tool, const Settings *settings,
                          const char *path, const HolmAttr *group) {
  bool ok = true;
  for (size_t i = 0;; i++) {
    HolmStr entry =
        string_in(group, holm_arena_format(tool->arena, PLUGIN "%zu", i));
    if (!entry.size) return ok;
    ok &= check_plugin(tool, settings, path, entry);
  }
}

static bool has_flag(const Arguments *arguments, HolmStr name) {
  for (size_t i = 0; i < arguments->other_flags.size; i++) {
    if (holm_str_compare(arguments->other_flags.data[i].name, name) == 0)
      return true;
  }
  return false;
}

static bool add_instruments(Tool *tool, Arguments *arguments,
                            HolmPipeline *pipeline, HolmStr names) {
  for (HolmStr name; holm_str_take_word(&names, &name);) {
    if (has_flag(arguments, name)) continue;
    OtherFlag flag = {name, holm_str("")};
    if (!holm_pipeline_add_instrument(pipeline, name, flag.value)) return false;
    HOLM_PUSH(tool->arena, &arguments->other_flags, flag);
  }
  return true;
}

bool reproducer_apply(Tool *tool, HolmSource *source, Settings *settings,
                      HolmPipeline *pipeline) {
  const char *path = holm_source_name(source);
  const HolmAttr *mlir = holm_read_external_resources(source, MLIR_GROUP);
  const HolmAttr *holm =
      mlir ? holm_read_external_resources(source, HOLM_GROUP) : NULL;
  if (!holm) return false;
  HolmStr passes = string_in(mlir, PIPELINE);
  if (!passes.size) {
    return holm_file_error(tool->context, path,
                           "this is not a reproducer: it has no external "
                           "resource '" MLIR_GROUP "' with a '" PIPELINE "'");
  }
  const HolmAttr *verify_each = holm_dict_get(mlir, holm_str(VERIFY_EACH));
  if (verify_each) settings->verify_each = holm_attr_is_true(verify_each);
  holm_pipeline_set_verify_each(pipeline, settings->verify_each);
  settings->job.allow_unknown_dialects |=
      holm_attr_is_true(holm_dict_get(holm, holm_str(UNKNOWN_DIALECTS)));
  holm_context_allow_unknown_dialects(tool->context,
                                      settings->job.allow_unknown_dialects);
  settings->input_format = HOLM_FORMAT_TEXT;
  return check_plugins(tool, settings, path, holm) &&
         add_instruments(tool, &settings->job.arguments, pipeline,
                         string_in(holm, INSTRUMENTS)) &&
         holm_pipeline_parse(pipeline, passes);
}
