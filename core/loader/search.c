// Where plugins are looked for. The current directory never is.

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/ir/context.h"
#include "core/loader/index.h"
#include "core/loader/manifest.h"
#include "core/loader/registry.h"
#include "holm/strings.h"

bool holm_context_add_plugin_dir(HolmContext *context, const char *dir) {
  HolmNameList paths = {0};
  if (!holm_manifest_list(context, dir, &paths)) return false;
  size_t first = holm_context_num_plugins(context);
  bool ok = true;
  for (size_t i = 0; i < paths.size; i++) {
    const HolmManifest *manifest = NULL;
    ok &= holm_manifest_read_or_skip(context, paths.data[i], &manifest) &&
          (!manifest || holm_registry_add_found(context, manifest, first));
  }
  return ok;
}

static bool add_indexed_dir(HolmContext *context, const char *dir) {
  HolmArena *scratch = holm_arena_create();
  HolmManifests manifests = holm_plugin_index_read(context, scratch, dir);
  size_t first = holm_context_num_plugins(context);
  bool ok = manifests.size || holm_context_add_plugin_dir(context, dir);
  for (size_t i = 0; i < manifests.size; i++)
    ok &= holm_registry_add_found(context, &manifests.data[i], first);
  holm_arena_destroy(scratch);
  return ok;
}

static bool is_dir(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// Returns the real path of `file`, or NULL.
static const char *resolve(HolmArena *arena, const char *file) {
  char path[PATH_MAX];
  return realpath(file, path) ? holm_arena_copy(arena, holm_str(path)) : NULL;
}

// The same for the running program. The link holds a real path already.
static const char *path_of_program(HolmArena *arena) {
  char path[PATH_MAX];
  ssize_t size = readlink("/proc/self/exe", path, sizeof path);
  return size > 0 ? holm_arena_copy(arena, (HolmStr){path, (size_t)size})
                  : NULL;
}

static const char *dir_if_present(HolmArena *arena, const char *start,
                                  const char *rest) {
  const char *dir =
      start ? holm_arena_format(arena, "%s%s", start, rest) : NULL;
  return dir && is_dir(dir) ? dir : NULL;
}

// The name of a loaded library may be relative to an earlier working directory.
static const char *path_of_library(HolmArena *arena, const char *name) {
  void *handle = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
  if (!handle) return name;
  char dir[PATH_MAX];
  if (dlinfo(handle, RTLD_DI_ORIGIN, dir) == 0)
    name = holm_arena_format(arena, "%s/%s", dir, holm_path_base(name));
  dlclose(handle);
  return name;
}

const char *holm_context_installed_plugin_dir(HolmContext *context) {
  HolmArena *arena = context->arena;
  Dl_info core;
  bool is_library = dladdr(HOLM_ABI_MARK, &core) &&
                    holm_str_starts_with(
                        holm_str(holm_path_base(core.dli_fname)), "libholm.so");
  const char *file =
      is_library ? resolve(arena, path_of_library(arena, core.dli_fname))
                 : path_of_program(arena);
  if (!file) return NULL;

  // PREFIX/lib/libholm.so or PREFIX/bin/PROGRAM, and else Bazel's runfiles.
  const char *home = holm_path_dir(arena, file);
  const char *dir = is_library
                        ? dir_if_present(arena, home, "/holm/plugins")
                        : dir_if_present(arena, holm_path_dir(arena, home),
                                         "/lib/holm/plugins");
  if (!dir)
    dir = dir_if_present(arena, getenv("RUNFILES_DIR"), "/holm_plugins");
  return dir ? dir : dir_if_present(arena, file, ".runfiles/holm_plugins");
}

bool holm_context_add_default_plugins(HolmContext *context) {
  bool ok = true;
  HolmStr rest = holm_str_or_empty(getenv("HOLM_PLUGIN_PATH"));
  while (rest.size) {
    const char *dir =
        holm_arena_copy(context->arena, holm_str_take_until(&rest, ':'));
    if (is_dir(dir)) ok &= holm_context_add_plugin_dir(context, dir);
  }
  const char *installed = holm_context_installed_plugin_dir(context);
  return (!installed || add_indexed_dir(context, installed)) && ok;
}
