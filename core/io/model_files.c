#include "core/io/model_files.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "holm/format.h"
#include "holm/loader.h"
#include "holm/strings.h"

#define SUFFIX ".files"

// A relative path, and whether it climbs to the root and so spells out an
// absolute one.
typedef struct Route {
  const HolmAttr *path;
  bool passes_root;
} Route;

// Returns the name of the attribute `FORMAT.files`, or NULL if there is none.
static const char *find_attr(HolmArena *arena, const HolmOp *module) {
  const HolmAttr *attrs = holm_op_attrs(module);
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmStr name = holm_attr_as_str(holm_dict_entry(attrs, i).name);
    if (!holm_str_ends_with(name, SUFFIX)) continue;
    const char *format = holm_arena_format(
        arena, "format:%.*s", (int)(name.size - strlen(SUFFIX)), name.data);
    if (holm_context_provider(holm_op_context(module), format))
      return holm_arena_copy(arena, name);
  }
  return NULL;
}

// The absolute path of a directory, without links and with a final slash, or
// NULL if there is no such directory.
static const char *resolve(HolmArena *arena, const char *directory) {
  char path[PATH_MAX];
  if (!realpath(directory, path)) return NULL;
  return holm_arena_format(arena, "%s%s", path, path[1] ? "/" : "");
}

// The directory that `file` is in. A pipe is in the working directory.
static const char *directory_of(HolmArena *arena, const char *file) {
  struct stat status;
  char path[PATH_MAX];
  if (stat(file, &status) != 0) return holm_path_dir(arena, file);
  return S_ISREG(status.st_mode) && realpath(file, path)
             ? holm_path_dir(arena, path)
             : ".";
}

// The model that `path` leads to from the directory `start`, resolved, or NULL.
static const char *follow(HolmArena *arena, HolmContext *context,
                          const char *start, const HolmAttr *path) {
  if (holm_attr_kind(path) != HOLM_ATTR_STRING) return NULL;
  const char *end = holm_arena_copy(arena, holm_attr_as_str(path));
  if (!*end) return NULL;
  if (*end != '/') end = holm_arena_format(arena, "%s/%s", start, end);
  return holm_format_main_file(context, end) ? resolve(arena, end) : NULL;
}

// Both directories are resolved.
static Route route(HolmArena *arena, HolmContext *context, const char *from,
                   const char *to) {
  size_t shared = 0;
  for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
    if (from[i] == '/') shared = i + 1;
  }
  const char *path = to + shared;
  for (const char *slash = from + shared; (slash = strchr(slash, '/')); slash++)
    path = holm_arena_format(arena, "../%s", path);
  HolmStr text = *path ? (HolmStr){path, strlen(path) - 1} : holm_str(".");
  return (Route){holm_attr_string(context, text), shared == 1};
}

// A text has one path, or an array of that from itself and that from the
// working directory. It may since have been moved, or sent through a pipe.
static const char *find_model(HolmArena *arena, HolmContext *context,
                              const HolmAttr *attr, const char *file) {
  HolmAttrList paths = holm_attr_kind(attr) == HOLM_ATTR_ARRAY
                           ? holm_attr_items(attr)
                           : (HolmAttrList){&attr, 1, 0};
  if (!paths.size) return NULL;
  const HolmAttr *from_here = paths.data[paths.size - 1];
  struct stat status;
  const char *model =
      stat(file, &status) == 0 && S_ISREG(status.st_mode)
          ? follow(arena, context, directory_of(arena, file), paths.data[0])
          : NULL;
  if (!model) model = follow(arena, context, ".", from_here);
  return model ? model : follow(arena, context, ".", paths.data[0]);
}

void holm_model_files_find(HolmOp *module, const char *file) {
  HolmContext *context = holm_op_context(module);
  HolmArena *arena = holm_arena_create();
  const char *name = find_attr(arena, module);
  const char *model =
      name ? find_model(arena, context, holm_op_attr(module, name), file)
           : NULL;
  const char *here = model ? resolve(arena, ".") : NULL;
  if (here)
    holm_op_set_attr(module, name, route(arena, context, here, model).path);
  holm_arena_destroy(arena);
}

static const HolmAttr *choose(HolmContext *context, Route from_text,
                              Route from_here) {
  if (from_text.passes_root != from_here.passes_root)
    return from_text.passes_root ? from_here.path : from_text.path;
  if (from_text.path == from_here.path) return from_text.path;
  const HolmAttr *both[] = {from_text.path, from_here.path};
  return holm_attr_array(context, (HolmAttrList){both, HOLM_COUNT(both), 0});
}

void holm_model_files_refer(HolmOp *module, const char *file) {
  HolmContext *context = holm_op_context(module);
  HolmArena *arena = holm_arena_create();
  const char *name = find_attr(arena, module);
  const char *model =
      name ? follow(arena, context, ".", holm_op_attr(module, name)) : NULL;
  const char *here = model ? resolve(arena, ".") : NULL;
  const char *there = here ? resolve(arena, directory_of(arena, file)) : NULL;
  if (there) {
    holm_op_set_attr(module, name,
                     choose(context, route(arena, context, there, model),
                            route(arena, context, here, model)));
  }
  holm_arena_destroy(arena);
}
