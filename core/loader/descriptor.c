#include "core/loader/descriptor.h"

#include "core/ir/context.h"
#include "core/loader/manifest.h"
#include "core/support/rows.h"
#include "holm/strings.h"

// A descriptor that is being read.
typedef struct Reader {
  HolmArena *arena;
  HolmLoaded *loaded;
  const char *problem;  // The first one found.
} Reader;

static void require(Reader *reader, bool condition, const char *problem) {
  if (!condition && !reader->problem) reader->problem = problem;
}

static void provide(Reader *reader, const char *kind, HolmStr name,
                    const void *def) {
  HolmManifest *manifest = &reader->loaded->manifest;
  const char *capability =
      holm_arena_format(reader->arena, "%s:%.*s", kind, HOLM_STR_ARG(name));
  require(reader, !holm_manifest_provides(manifest, capability),
          "it provides one thing twice");
  HOLM_PUSH(reader->arena, &manifest->provides, capability);
  HOLM_PUSH(reader->arena, &reader->loaded->defs, def);
}

static void provide_named(Reader *reader, const char *kind, const char *name,
                          const char *summary, const void *def) {
  HolmManifest *manifest = &reader->loaded->manifest;
  require(reader, holm_manifest_allows_name(holm_str_or_empty(name)),
          "all that it provides needs a name of letters, digits and _-.+");
  if (!manifest->name) manifest->name = name;
  if (!manifest->summary) manifest->summary = summary;
  provide(reader, kind, holm_str_or_empty(name), def);
}

static void need(Reader *reader, const char *capabilities) {
  HolmNameList *needs = &reader->loaded->manifest.needs;
  HolmStr rest = holm_str_or_empty(capabilities);
  for (HolmStr word; holm_str_take_word(&rest, &word);) {
    const char *capability = holm_arena_copy(reader->arena, word);
    const char *colon = strchr(capability, ':');
    require(reader, colon && colon != capability && colon[1],
            "each of its needs must have the form KIND:NAME");
    if (!holm_names_contain(*needs, capability) &&
        !holm_str_is(word, "dialect:builtin"))
      HOLM_PUSH(reader->arena, needs, capability);
  }
}

// Replaces rows with a copy in this release's layout, and returns it.
static void *adopt_rows(Reader *reader, HolmRows *rows, size_t row_size) {
  *rows = holm_rows_read(reader->arena, *rows, row_size);
  return (void *)rows->rows;
}

static void adopt_named_rows(Reader *reader, HolmRows *rows, size_t row_size) {
  adopt_rows(reader, rows, row_size);
  for (size_t i = 0; i < rows->count; i++) {
    require(reader, holm_rows_name(*rows, i) != NULL,
            "each option and statistic needs a name");
  }
}

static void read_passes(Reader *reader, HolmPlugin *plugin) {
  HolmPassDef *passes = adopt_rows(reader, &plugin->passes, sizeof *passes);
  for (size_t i = 0; i < plugin->passes.count; i++) {
    HolmPassDef *pass = &passes[i];
    require(reader, pass->run || pass->expand,
            "each pass needs a function to run");
    adopt_named_rows(reader, &pass->options, sizeof(HolmOptionDef));
    adopt_named_rows(reader, &pass->statistics, sizeof(HolmStatisticDef));
    provide_named(reader, "pass", pass->name, pass->summary, pass);
    need(reader, pass->needs);
  }
  const HolmPipelineDef *pipelines =
      adopt_rows(reader, &plugin->pipelines, sizeof *pipelines);
  for (size_t i = 0; i < plugin->pipelines.count; i++) {
    provide_named(reader, "pipeline", pipelines[i].name, pipelines[i].summary,
                  &pipelines[i]);
  }
}

static void read_other_defs(Reader *reader, HolmPlugin *plugin) {
  const HolmDialectDef *dialects =
      adopt_rows(reader, &plugin->dialects, sizeof *dialects);
  for (size_t i = 0; i < plugin->dialects.count; i++) {
    provide_named(reader, "dialect", dialects[i].name, NULL, &dialects[i]);
    need(reader, dialects[i].needs);
  }

  const HolmAnalysisDef *analyses =
      adopt_rows(reader, &plugin->analyses, sizeof *analyses);
  for (size_t i = 0; i < plugin->analyses.count; i++) {
    require(reader, analyses[i].compute != NULL,
            "each analysis needs a function to compute it");
    provide_named(reader, "analysis", analyses[i].name, NULL, &analyses[i]);
  }

  const HolmFormatDef *formats =
      adopt_rows(reader, &plugin->formats, sizeof *formats);
  for (size_t i = 0; i < plugin->formats.count; i++) {
    provide_named(reader, "format", formats[i].name, formats[i].summary,
                  &formats[i]);
    HolmStr rest = holm_str_or_empty(formats[i].suffixes);
    for (HolmStr suffix; holm_str_take_word(&rest, &suffix);) {
      require(reader, suffix.data[0] == '.', "a suffix must start with a dot");
      provide(reader, "suffix", suffix, &formats[i]);
    }
    rest = holm_str_or_empty(formats[i].main_files);
    for (HolmStr file; holm_str_take_word(&rest, &file);) {
      require(reader, holm_manifest_allows_name(file),
              "a main file needs a name of letters, digits and _-.+");
      provide(reader, "file", file, &formats[i]);
    }
  }
}

static void read_translations(Reader *reader, HolmPlugin *plugin) {
  HolmTranslationDef *defs =
      adopt_rows(reader, &plugin->translations, sizeof *defs);
  for (size_t i = 0; i < plugin->translations.count; i++) {
    require(reader, !defs[i].read != !defs[i].write,
            "each translation needs a function to read or one to write");
    adopt_named_rows(reader, &defs[i].options, sizeof(HolmOptionDef));
    provide_named(reader, "translation", defs[i].name, defs[i].summary,
                  &defs[i]);
  }
}

static void read_instruments(Reader *reader, HolmPlugin *plugin) {
  const HolmInstrumentDef *defs =
      adopt_rows(reader, &plugin->instruments, sizeof *defs);
  for (size_t i = 0; i < plugin->instruments.count; i++) {
    require(reader, defs[i].start != NULL,
            "each instrument needs a function to start it");
    provide_named(reader, "instrument", defs[i].name, defs[i].summary,
                  &defs[i]);
  }
}

static void read_fallbacks(Reader *reader, HolmPlugin *plugin) {
  const HolmFallbackDef *defs =
      adopt_rows(reader, &plugin->fallbacks, sizeof *defs);
  for (size_t i = 0; i < plugin->fallbacks.count; i++) {
    require(reader, defs[i].examine != NULL,
            "each fallback needs a function to examine a source");
    provide_named(reader, "fallback", defs[i].name, defs[i].summary, &defs[i]);
  }
}

static void read_interfaces(Reader *reader, HolmPlugin *plugin) {
  const HolmInterfaceDef *defs =
      adopt_rows(reader, &plugin->interfaces, sizeof *defs);
  for (size_t i = 0; i < plugin->interfaces.count && !reader->problem; i++) {
    const HolmInterfaceDef *def = &defs[i];
    require(reader,
            holm_manifest_allows_name(holm_str_or_empty(def->name)) &&
                holm_manifest_allows_name(holm_str_or_empty(def->dialect)),
            "each interface needs its own name and that of a dialect");
    require(reader, def->ops.row_size <= HOLM_INTERFACE_MAX_SIZE,
            "each interface needs a size of at most HOLM_INTERFACE_MAX_SIZE");
    if (reader->problem) return;
    const char *capability = holm_arena_format(
        reader->arena, HOLM_INTERFACE_KIND "%s/%s", def->name, def->dialect);
    if (!holm_manifest_provides(&reader->loaded->manifest, capability))
      provide(reader, "interface",
              holm_str(capability + strlen(HOLM_INTERFACE_KIND)), def);
  }
}

static void read_descriptor(Reader *reader) {
  HolmPlugin *plugin = &reader->loaded->descriptor;
  HolmManifest *manifest = &reader->loaded->manifest;
  manifest->name = plugin->name;
  manifest->version = plugin->version;
  manifest->summary = plugin->summary;
  need(reader, plugin->needs);
  read_passes(reader, plugin);
  read_other_defs(reader, plugin);
  read_translations(reader, plugin);
  read_instruments(reader, plugin);
  read_fallbacks(reader, plugin);
  read_interfaces(reader, plugin);
  if (!manifest->summary) manifest->summary = "";

  require(reader, manifest->provides.size > 0, "it provides nothing");
  require(reader,
          holm_manifest_allows_name(holm_str_or_empty(manifest->name)) &&
              holm_manifest_allows_name(holm_str_or_empty(manifest->version)),
          "its name and version need letters, digits and _-.+ only");
  require(reader, !strchr(manifest->summary, '\n'),
          "its summary must be one line");
  require(reader, plugin->core == holm_version,
          "it is bound to another copy of Holm's core; do not link a plugin "
          "against libholm");
}

const HolmLoaded *holm_descriptor_load(HolmContext *context,
                                       const HolmPlugin *descriptor,
                                       const char *library) {
  HolmLoaded *loaded = HOLM_NEW(context->arena, HolmLoaded, 1);
  const char *origin = library ? library : "<linked plugin>";
  loaded->manifest = (HolmManifest){.library = library,
                                    .name = holm_path_base(origin),
                                    .format = HOLM_MANIFEST_VERSION,
                                    .abi = descriptor->abi};
  if (!holm_manifest_check_abi(context, &loaded->manifest)) return NULL;

  Reader reader = {context->arena, loaded, NULL};
  require(
      &reader,
      descriptor->abi > 0 && descriptor->size > offsetof(HolmPlugin, name),
      "its descriptor has no valid size and ABI; define it with HOLM_PLUGIN");
  if (!reader.problem) {
    holm_descriptor_read(&loaded->descriptor, sizeof loaded->descriptor,
                         descriptor, descriptor->size);
    read_descriptor(&reader);
  }
  if (!reader.problem) return loaded;
  holm_file_error(context, origin, "this plugin cannot be used: %s",
                  reader.problem);
  return NULL;
}

static bool same_names(HolmNameList a, HolmNameList b) {
  for (size_t i = 0; i < a.size; i++) {
    if (!holm_names_contain(b, a.data[i])) return false;
  }
  for (size_t i = 0; i < b.size; i++) {
    if (!holm_names_contain(a, b.data[i])) return false;
  }
  return true;
}

static const char *first_difference(const HolmManifest *a,
                                    const HolmManifest *b) {
  if (strcmp(a->name, b->name) != 0) return "name";
  if (strcmp(a->version, b->version) != 0) return "version";
  if (a->abi != b->abi) return "abi";
  if (!same_names(a->provides, b->provides)) return "provides";
  return same_names(a->needs, b->needs) ? NULL : "needs";
}

bool holm_loaded_matches(HolmContext *context, const HolmLoaded *loaded,
                         const HolmManifest *manifest) {
  const char *key = first_difference(&loaded->manifest, manifest);
  return !key ||
         holm_file_error(context, manifest->path,
                         "this manifest and %s differ in '%s'; write it again "
                         "with `holm-plugin describe`",
                         manifest->library, key);
}
