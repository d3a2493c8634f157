#include "tools/plugin/needs.h"

ManifestList needs_known_plugins(Tool *tool) {
  ManifestList plugins = {0};
  for (size_t i = 0; i < holm_context_num_plugins(tool->context); i++)
    HOLM_PUSH(tool->arena, &plugins, holm_context_plugin(tool->context, i));
  return plugins;
}

static bool is_provided(ManifestList plugins, const char *capability) {
  for (size_t i = 0; i < plugins.size; i++) {
    if (holm_manifest_provides(plugins.data[i], capability)) return true;
  }
  return false;
}

bool needs_check(Tool *tool, const HolmManifest *plugin, ManifestList plugins) {
  for (size_t i = 0; i < plugin->needs.size; i++) {
    const char *need = plugin->needs.data[i];
    if (is_provided(plugins, need) || holm_manifest_provides(plugin, need))
      continue;
    return holm_file_error(
        tool->context, plugin->path,
        "the plugin '%s' needs %s, which no plugin provides; install "
        "that first, or in the same command",
        plugin->name, need);
  }
  return true;
}

bool needs_check_kept(Tool *tool, ManifestList before, ManifestList after,
                      const char *advice) {
  for (size_t i = 0; i < after.size; i++) {
    const HolmManifest *plugin = after.data[i];
    for (size_t j = 0; j < plugin->needs.size; j++) {
      const char *need = plugin->needs.data[j];
      if (is_provided(after, need) || !is_provided(before, need)) continue;
      return holm_file_error(
          tool->context, plugin->path,
          "the plugin '%s' needs %s, which would be gone; %s", plugin->name,
          need, advice);
    }
  }
  return true;
}
