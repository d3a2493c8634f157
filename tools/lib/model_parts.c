#include "tools/lib/model_parts.h"

#include <fnmatch.h>

#include "holm/strings.h"
#include "tools/lib/paths.h"

#define NUMBER "[0-9][0-9][0-9][0-9][0-9]"
#define SHARD NUMBER "-of-" NUMBER

static const struct {
  const char *format;
  const char *pattern;  // A `*` also matches slashes.
  PartRole role;
} PARTS[] = {
    {"saved_model", "saved_model.cpb", PART_IMPLIED},
    {"saved_model", "fingerprint.pb", PART_IMPLIED},
    {"saved_model", "keras_metadata.pb", PART_IMPLIED},
    {"saved_model", "debug/saved_model_debug_info.pb", PART_IMPLIED},
    {"saved_model", "variables", PART_IMPLIED},
    {"saved_model", "variables/variables", PART_IMPLIED},
    {"saved_model", "variables/variables.index", PART_IMPLIED},
    {"saved_model", "variables/variables.data-" SHARD, PART_IMPLIED},
    {"saved_model", "variables/variables-" SHARD, PART_IMPLIED},
    {"saved_model", "assets", PART_NAMED},
    {"saved_model", "assets/*", PART_NAMED},
    {"saved_model", "assets.extra/*", PART_NAMED},
};

PartRole model_part_role(HolmContext *context, const char *format,
                         const char *path) {
  const HolmFormatDef *def = holm_format_find(context, format);
  if (def &&
      holm_words_contain(holm_str_or_empty(def->main_files), holm_str(path)))
    return PART_MAIN;
  PartRole otherwise = PART_UNKNOWN;
  for (size_t i = 0; i < HOLM_COUNT(PARTS); i++) {
    if (strcmp(PARTS[i].format, format) != 0) continue;
    if (fnmatch(PARTS[i].pattern, path, 0) == 0) return PARTS[i].role;
    otherwise = PART_NONE;
  }
  return otherwise;
}

bool model_parts_lie_in(const char *format, const char *path) {
  for (size_t i = 0; i < HOLM_COUNT(PARTS); i++) {
    if (PARTS[i].role == PART_IMPLIED && strcmp(PARTS[i].format, format) == 0 &&
        path_below(PARTS[i].pattern, path))
      return true;
  }
  return false;
}

const char *model_format_in(HolmContext *context, const char *directory) {
  const char *file = holm_format_main_file(context, directory);
  return file ? holm_format_of_path(context, file) : NULL;
}

bool model_claims(HolmContext *context, HolmArena *arena, const char *format,
                  const char *directory, const char *path) {
  directory = path_resolve(arena, directory);
  path = path_resolve(arena, path);
  const char *part = directory && path ? path_below(path, directory) : NULL;
  return part && model_part_role(context, format, part) >= PART_NAMED;
}

const char *model_that_claims(HolmContext *context, HolmArena *arena,
                              const char *path) {
  const char *directory =
      path_is_stream(path) ? NULL : path_resolve(arena, path);
  while (directory && strcmp(directory, "/") != 0) {
    directory = holm_path_dir(arena, directory);
    const char *format = model_format_in(context, directory);
    if (format && model_claims(context, arena, format, directory, path))
      return directory;
  }
  return NULL;
}
