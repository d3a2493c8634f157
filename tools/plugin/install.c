// holm-plugin install, remove and index.
//
// A plugin exists once its manifest does, so the manifest is written last and
// removed first. All checks come before the first change.

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "holm/strings.h"
#include "tools/lib/faults.h"
#include "tools/lib/output_file.h"
#include "tools/lib/paths.h"
#include "tools/plugin/commands.h"
#include "tools/plugin/needs.h"
#include "tools/plugin/package.h"

enum { LIBRARY_MODE = 0777 };

// The directory that a command changes.
typedef struct Target {
  Tool *tool;
  const char *dir;
  ManifestList before;  // All plugins on the search path.
  int lock;
} Target;

static const char *file_of(const Target *target, const char *name,
                           const char *suffix) {
  return holm_arena_format(target->tool->arena, "%s/%s%s", target->dir, name,
                           suffix);
}

static bool is_same_file(const char *a, const char *b) {
  struct stat ours;
  struct stat theirs;
  return lstat(a, &ours) == 0 && lstat(b, &theirs) == 0 &&
         ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

static bool is_installed(const Target *target, const HolmManifest *plugin) {
  return is_same_file(plugin->path,
                      file_of(target, holm_path_base(plugin->path), ""));
}

static void unlock(void *target) { close(((Target *)target)->lock); }

// Locks the directory against another holm-plugin, and reads the search path.
// Returns NULL after a diagnostic.
static Target *open_target(const Request *request, bool may_create) {
  Tool *tool = request->tool;
  const char *dir = request->plugin_dirs.size
                        ? request->plugin_dirs.data[0]
                        : holm_context_installed_plugin_dir(tool->context);
  if (!dir || holm_str_ends_with(holm_str(dir), ".runfiles/holm_plugins")) {
    holm_error(tool->context, holm_loc_unknown(),
               "this holm-plugin is not installed; give a directory with "
               "--plugin-dir");
    return NULL;
  }
  Target *target = HOLM_NEW(tool->arena, Target, 1);
  *target = (Target){.tool = tool, .dir = dir, .lock = -1};
  if (!may_create || path_make_directories(tool->arena, dir))
    target->lock = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (target->lock < 0) {
    holm_file_error(tool->context, dir, "cannot use this plugin directory: %s",
                    strerror(errno));
    return NULL;
  }
  holm_arena_defer(tool->arena, unlock, target);
  flock(target->lock, LOCK_EX);

  // These commands are how a broken plugin is mended, so one must not stop
  // them.
  holm_context_on_diagnostic(tool->context, NULL, NULL);
  tool_find_plugins(tool, request->plugin_dirs,
                    !request->no_default_plugins || !request->plugin_dirs.size);
  holm_context_on_diagnostic(tool->context, tool_print_diagnostic, tool);
  target->before = needs_known_plugins(tool);
  return target;
}

// The plugins on the search path once the target has lost those with `names`.
static ManifestList without(const Target *target, HolmNameList names) {
  ManifestList rest = {0};
  for (size_t i = 0; i < target->before.size; i++) {
    const HolmManifest *plugin = target->before.data[i];
    bool goes = false;
    for (size_t j = 0; j < names.size; j++)
      goes |= is_same_file(
          plugin->path, file_of(target, names.data[j], HOLM_MANIFEST_SUFFIX));
    if (!goes) HOLM_PUSH(target->tool->arena, &rest, plugin);
  }
  return rest;
}

// Two plugins of one directory with the same capability would make it unusable.
static bool check_no_overlap(Tool *tool, const HolmManifest *plugin,
                             const HolmManifest *other) {
  if (strcmp(plugin->name, other->name) == 0) {
    return holm_file_error(tool->context, plugin->path,
                           "the plugin '%s' is also in %s", plugin->name,
                           other->path);
  }
  for (size_t i = 0; i < plugin->provides.size; i++) {
    if (!holm_manifest_provides(other, plugin->provides.data[i])) continue;
    return holm_file_error(
        tool->context, plugin->path,
        "this plugin provides %s, and so does '%s'; remove that first",
        plugin->provides.data[i], other->name);
  }
  return true;
}

// The plugin whose manifest in the target bears `name`, or NULL.
static const HolmManifest *find_installed(const Target *target,
                                          const char *name) {
  const char *path = file_of(target, name, HOLM_MANIFEST_SUFFIX);
  for (size_t i = 0; i < target->before.size; i++) {
    if (is_same_file(target->before.data[i]->path, path))
      return target->before.data[i];
  }
  return NULL;
}

// A plugin that has only its name in common with another is no upgrade of it.
static bool check_related(const Target *target, const HolmManifest *plugin) {
  const HolmManifest *old = find_installed(target, plugin->name);
  if (!old) return true;
  for (size_t i = 0; i < plugin->provides.size; i++) {
    if (holm_manifest_provides(old, plugin->provides.data[i])) return true;
  }
  return holm_file_error(target->tool->context, plugin->path,
                         "%s is another plugin of this name; rename this one, "
                         "or remove that first",
                         old->path);
}

static bool check_library_free(const Target *target, const HolmManifest *plugin,
                               const HolmManifest *other) {
  const char *library = file_of(target, plugin->name, ".so");
  return !is_same_file(library, other->library) ||
         holm_file_error(target->tool->context, plugin->path,
                         "this plugin would replace %s, which belongs to %s",
                         library, other->path);
}

static bool check_packages(const Target *target, const Package *packages,
                           size_t count) {
  Tool *tool = target->tool;
  HolmNameList names = {0};
  for (size_t i = 0; i < count; i++)
    HOLM_PUSH(tool->arena, &names, packages[i].manifest->name);
  ManifestList after = without(target, names);
  size_t num_staying = after.size;
  for (size_t i = 0; i < count; i++) {
    const HolmManifest *plugin = packages[i].manifest;
    if (!check_related(target, plugin)) return false;
    for (size_t j = 0; j < after.size; j++) {
      const HolmManifest *other = after.data[j];
      bool is_new = j >= num_staying;
      if ((is_new || is_installed(target, other)) &&
          !check_no_overlap(tool, plugin, other))
        return false;
      if (!is_new && !check_library_free(target, plugin, other)) return false;
    }
    HOLM_PUSH(tool->arena, &after, plugin);
  }
  for (size_t i = 0; i < count; i++) {
    if (!needs_check(tool, packages[i].manifest, after)) return false;
  }
  return needs_check_kept(tool, target->before, after,
                          "remove that plugin first");
}

static bool put(const Target *target, const char *path, HolmStr bytes,
                mode_t mode) {
  OutputFile *file = output_file_replace(target->tool->context,
                                         target->tool->arena, path, mode);
  return file && output_file_write(file, bytes) && output_file_commit(file);
}

// Two files cannot be replaced at once. So an upgrade first switches the
// manifest to a copy of the new library under another name. At each step the
// manifest and the library that it names belong together.
static bool switch_to_spare(const Target *target, const Package *package,
                            const char *manifest_path, const char *spare_path) {
  HolmManifest interim = *package->manifest;
  interim.library = spare_path;
  if (!put(target, spare_path, package->library, LIBRARY_MODE)) return false;
  if (put(target, manifest_path,
          holm_str(holm_manifest_text(target->tool->arena, &interim)),
          OUTPUT_MODE))
    return true;
  unlink(spare_path);
  return false;
}

static const char *spare_path_of(const Target *target, const char *name) {
  return file_of(target, holm_arena_format(target->tool->arena, ".%s", name),
                 ".new.so");
}

static bool install(const Target *target, const Package *package) {
  const HolmManifest *plugin = package->manifest;
  const char *manifest_path =
      file_of(target, plugin->name, HOLM_MANIFEST_SUFFIX);
  const char *library_path = file_of(target, plugin->name, ".so");
  const char *spare_path = spare_path_of(target, plugin->name);
  // An upgrade that was cut short may have switched already.
  const HolmManifest *old = find_installed(target, plugin->name);
  bool has_switched = old && is_same_file(old->library, spare_path);
  bool is_upgrade = access(manifest_path, F_OK) == 0;
  if (is_upgrade && !has_switched &&
      !switch_to_spare(target, package, manifest_path, spare_path))
    return false;
  if (!put(target, library_path, package->library, LIBRARY_MODE)) return false;
  if (!put(target, manifest_path, package->manifest_text, OUTPUT_MODE)) {
    if (!is_upgrade) unlink(library_path);
    return false;
  }
  unlink(spare_path);
  printf("Installed %s %s in %s\n", plugin->name, plugin->version, target->dir);
  return true;
}

bool command_install(const Request *request) {
  Tool *tool = request->tool;
  size_t count = request->operands.size;
  Package *packages = HOLM_NEW(tool->arena, Package, count);
  for (size_t i = 0; i < count; i++) {
    if (!package_read(tool, request->operands.data[i], &packages[i]) ||
        !holm_manifest_check_abi(tool->context, packages[i].manifest))
      return false;
  }
  const Target *target = open_target(request, true);
  if (!target || !check_packages(target, packages, count)) return false;
  faults_ignore_interrupts();
  for (size_t i = 0; i < count; i++) {
    if (!install(target, &packages[i])) return false;
  }
  return true;
}

static bool check_present(const Target *target, const char *name) {
  struct stat status;
  return (holm_manifest_allows_name(holm_str(name)) &&
          lstat(file_of(target, name, HOLM_MANIFEST_SUFFIX), &status) == 0) ||
         holm_file_error(target->tool->context, target->dir,
                         "no plugin '%s' is installed here", name);
}

// Only the files that bear the plugin's name go, wherever its manifest points.
static bool remove_plugin(const Target *target, const char *name) {
  const char *paths[] = {file_of(target, name, HOLM_MANIFEST_SUFFIX),
                         file_of(target, name, ".so"),
                         spare_path_of(target, name)};
  for (size_t i = 0; i < HOLM_COUNT(paths); i++) {
    if (unlink(paths[i]) == 0 || errno == ENOENT) continue;
    return holm_file_error(target->tool->context, paths[i],
                           "cannot remove this file: %s", strerror(errno));
  }
  printf("Removed %s from %s\n", name, target->dir);
  return true;
}

bool command_remove(const Request *request) {
  HolmNameList names = request->operands;
  const Target *target = open_target(request, false);
  if (!target) return false;
  for (size_t i = 0; i < names.size; i++) {
    if (!check_present(target, names.data[i])) return false;
  }
  if (!request->force &&
      !needs_check_kept(request->tool, target->before, without(target, names),
                        "remove it too, or pass --force"))
    return false;
  faults_ignore_interrupts();
  for (size_t i = 0; i < names.size; i++) {
    if (!remove_plugin(target, names.data[i])) return false;
  }
  return true;
}

bool command_index(const Request *request) {
  Tool *tool = request->tool;
  if (request->plugin_dirs.size) {
    return tool_usage_error(
        tool, "only the installation has an index; leave out --plugin-dir");
  }
  const Target *target = open_target(request, false);
  HolmStr index;
  return target && holm_plugin_index_make(tool->context, target->dir, &index) &&
         put(target,
             holm_arena_format(tool->arena, "%s" HOLM_PLUGIN_INDEX_SUFFIX,
                               target->dir),
             index, OUTPUT_MODE);
}
