#include "plugins/formats/checkpoint/prefix.h"

#include <sys/stat.h>

#include "holm/strings.h"

#define LATEST "model_checkpoint_path: \""

static bool is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

const HolmSource *prefix_open_file(HolmContext *context, const char *path) {
  if (is_file(path)) return holm_source_from_file(context, path);
  holm_file_error(context, path, "this file of the checkpoint is missing");
  return NULL;
}

static bool is_prefix(HolmArena *arena, const char *prefix) {
  return is_file(holm_arena_format(arena, "%s" INDEX_SUFFIX, prefix));
}

// A directory may have moved since its list was written.
static const char *latest_in(HolmArena *arena, HolmContext *context,
                             const char *directory) {
  const char *list = holm_arena_format(arena, "%s/checkpoint", directory);
  const HolmSource *source =
      is_file(list) ? prefix_open_file(context, list) : NULL;
  HolmStr text = source ? holm_source_bytes(source) : holm_str("");
  if (!holm_str_starts_with(text, LATEST)) return directory;
  text = holm_str_skip(text, strlen(LATEST));
  const char *named = holm_arena_copy(arena, holm_str_take_until(&text, '"'));
  const char *beside =
      holm_arena_format(arena, "%s/%s", directory, holm_path_base(named));
  if (is_prefix(arena, beside)) return beside;
  return *named == '/' ? named
                       : holm_arena_format(arena, "%s/%s", directory, named);
}

const char *prefix_find(HolmArena *arena, HolmContext *context,
                        const char *path) {
  if (is_prefix(arena, path)) return path;
  const char *dot = strrchr(holm_path_base(path), '.');
  const char *candidates[] = {
      dot && is_file(path) ? holm_arena_copy(arena, holm_str_between(path, dot))
                           : path,
      holm_arena_format(arena, "%s/variables/variables", path),
      holm_arena_format(arena, "%s/variables", path),
      latest_in(arena, context, path)};
  for (size_t i = 0; i < HOLM_COUNT(candidates); i++) {
    if (is_prefix(arena, candidates[i])) return candidates[i];
  }
  holm_file_error(
      context, path, "found no checkpoint here: %s",
      is_file(path) ? "this file has no " INDEX_SUFFIX
                      " beside it, and a "
                      "checkpoint of one file, from before TensorFlow 1.0, "
                      "has to be saved again"
                    : "expected the prefix of a file that ends in " INDEX_SUFFIX
                      ", or a directory with a checkpoint");
  return NULL;
}
