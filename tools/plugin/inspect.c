// The commands that leave the plugin directories as they are.

#include <stdio.h>
#include <unistd.h>

#include "holm/strings.h"
#include "tools/lib/output_file.h"
#include "tools/lib/paths.h"
#include "tools/plugin/commands.h"
#include "tools/plugin/needs.h"
#include "tools/plugin/package.h"
#include "tools/plugin/tarball.h"

static bool has_suffix(const char *path, const char *suffix) {
  return holm_str_ends_with(holm_str(path), suffix);
}

static bool is_package(const char *path) {
  return has_suffix(path, PACKAGE_SUFFIX) || has_suffix(path, ".tgz") ||
         has_suffix(path, ".tar");
}

static bool is_path(const char *plugin) {
  return strchr(plugin, '/') || has_suffix(plugin, ".so") ||
         has_suffix(plugin, HOLM_MANIFEST_SUFFIX);
}

static bool find_plugins(const Request *request) {
  return tool_find_plugins(request->tool, request->plugin_dirs,
                           !request->no_default_plugins);
}

// Only a name calls for a search, so a broken directory cannot get in a path's
// way.
static const HolmManifest *load(const Request *request, const char *plugin) {
  if (!is_path(plugin) && !find_plugins(request)) return NULL;
  return holm_context_load_plugin(request->tool->context, plugin);
}

static bool save(Tool *tool, const char *input, const char *path,
                 HolmStr bytes) {
  if (path_is_same(path, input)) {
    return holm_file_error(tool->context, path,
                           "this is the input; name another file");
  }
  return output_file_save(tool->context, path, bytes);
}

bool command_describe(const Request *request) {
  Tool *tool = request->tool;
  const char *plugin = request->operands.data[0];
  Package package = {0};
  if (is_package(plugin)) {
    if (!package_read(tool, plugin, &package)) return false;
  } else {
    const HolmManifest *manifest = load(request, plugin);
    if (!manifest) return false;
    package.manifest_text = holm_str(holm_manifest_text(tool->arena, manifest));
  }
  return save(tool, plugin, request->output ? request->output : "-",
              package.manifest_text);
}

bool command_pack(const Request *request) {
  Tool *tool = request->tool;
  const HolmManifest *manifest = load(request, request->operands.data[0]);
  const HolmSource *library =
      manifest ? holm_source_from_file(tool->context, manifest->library) : NULL;
  if (!library) return false;
  HolmStr bytes = holm_source_bytes(library);
  if (bytes.size >= TARBALL_MAX_BYTES)
    return holm_file_error(tool->context, manifest->library,
                           "this is too large for a package");

  const char *path = holm_arena_format(tool->arena, "%s-%s" PACKAGE_SUFFIX,
                                       manifest->name, manifest->version);
  if (!save(tool, manifest->library, request->output ? request->output : path,
            package_build(tool->arena, manifest, bytes)))
    return false;
  if (!request->output) puts(path);
  return true;
}

static void print_status(HolmContext *context, const HolmManifest *plugin) {
  for (size_t i = 0; i < plugin->provides.size; i++) {
    const char *capability = plugin->provides.data[i];
    const HolmManifest *winner = holm_context_provider(context, capability);
    printf("    provides %s", capability);
    if (winner != plugin) printf(" (shadowed by %s)", winner->path);
    putchar('\n');
  }
  for (size_t i = 0; i < plugin->needs.size; i++) {
    if (!holm_context_provider(context, plugin->needs.data[i]))
      printf("    needs %s (unmet)\n", plugin->needs.data[i]);
  }
  if (plugin->abi > HOLM_ABI_VERSION)
    printf("    needs ABI %u (unmet: this core has %d)\n", plugin->abi,
           HOLM_ABI_VERSION);
  if (plugin->format > HOLM_MANIFEST_VERSION) {
    printf("    needs manifest format %u (unmet: this core has %d)\n",
           plugin->format, HOLM_MANIFEST_VERSION);
  }
  if (access(plugin->library, R_OK) != 0)
    printf("    needs %s (missing)\n", plugin->library);
}

bool command_list(const Request *request) {
  // A bad manifest is reported, and the others are still listed.
  bool ok = find_plugins(request);
  HolmContext *context = request->tool->context;
  for (size_t i = 0; i < holm_context_num_plugins(context); i++) {
    const HolmManifest *plugin = holm_context_plugin(context, i);
    printf("%s %s  %s\n", plugin->name, plugin->version, plugin->path);
    print_status(context, plugin);
  }
  return ok;
}

static bool report_ok(const HolmManifest *plugin) {
  printf("%s %s: ok\n", plugin->name, plugin->version);
  return true;
}

// A package's code is not loaded, as that would need a file.
static bool check_packages(const Request *request) {
  Tool *tool = request->tool;
  ManifestList plugins = needs_known_plugins(tool);
  size_t first = plugins.size;
  bool ok = true;
  for (size_t i = 0; i < request->operands.size; i++) {
    if (!is_package(request->operands.data[i])) continue;
    Package package;
    bool is_read = package_read(tool, request->operands.data[i], &package);
    if (is_read) HOLM_PUSH(tool->arena, &plugins, package.manifest);
    ok &= is_read;
  }
  for (size_t i = first; i < plugins.size; i++)
    ok &= holm_manifest_check_abi(tool->context, plugins.data[i]) &&
          needs_check(tool, plugins.data[i], plugins) &&
          report_ok(plugins.data[i]);
  return ok;
}

static bool check_interface(Tool *tool, const HolmInterfaceDef *def) {
  const char *user =
      holm_arena_format(tool->arena, "the interface '%s' is for", def->name);
  bool ok = true;
  for (size_t i = 0; i < def->ops.count; i++) {
    HolmStr rest =
        holm_str_or_empty(*(const char *const *)holm_rows_at(def->ops, i));
    for (HolmStr op; holm_str_take_word(&rest, &op);) {
      const char *name = holm_arena_format(tool->arena, "%s.%.*s", def->dialect,
                                           HOLM_STR_ARG(op));
      ok &= holm_context_check_op_name(tool->context, name, user);
    }
  }
  return ok;
}

// Loads a plugin, and checks the ops that its descriptor names.
static bool check_plugin(Tool *tool, const HolmManifest *manifest) {
  const HolmPlugin *plugin = holm_context_open_plugin(tool->context, manifest);
  if (!plugin) return false;
  bool ok = true;
  for (size_t i = 0; i < plugin->passes.count; i++) {
    const HolmPassDef *pass = holm_rows_at(plugin->passes, i);
    const char *user =
        holm_arena_format(tool->arena, "the pass '%s' runs on", pass->name);
    ok &= !pass->anchor ||
          holm_context_check_op_name(tool->context, pass->anchor, user);
  }
  for (size_t i = 0; i < plugin->interfaces.count; i++)
    ok &= check_interface(tool, holm_rows_at(plugin->interfaces, i));
  return ok;
}

bool command_check(const Request *request) {
  Tool *tool = request->tool;
  bool ok = find_plugins(request);
  ok &= check_packages(request);
  ManifestList plugins =
      request->operands.size ? (ManifestList){0} : needs_known_plugins(tool);
  for (size_t i = 0; i < request->operands.size; i++) {
    const char *operand = request->operands.data[i];
    if (is_package(operand)) continue;
    const HolmManifest *plugin =
        holm_context_load_plugin(tool->context, operand);
    if (plugin) HOLM_PUSH(tool->arena, &plugins, plugin);
    ok &= plugin != NULL;
  }
  for (size_t i = 0; i < plugins.size; i++)
    ok &= check_plugin(tool, plugins.data[i]) && report_ok(plugins.data[i]);
  return ok;
}
