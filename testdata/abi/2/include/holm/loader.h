// Telling a context where its plugins are.
//
// Manifests are read at once. A plugin's code is loaded only when something
// that it provides is asked for, and is never unloaded. What a plugin provides
// or needs is a capability: "pass:x", "pipeline:x", "dialect:x", "analysis:x",
// "format:x", "suffix:.x", "file:x", "translation:x", "instrument:x" or
// "fallback:x". Of two plugins with the same one, the first wins. Only one such
// as "interface:infer.v1/tf" can be shared.

#ifndef HOLM_LOADER_H_
#define HOLM_LOADER_H_

#include "holm/base.h"
#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// The version of the manifest format that this release writes.
#define HOLM_MANIFEST_VERSION 1

// How the name of a manifest ends.
#define HOLM_MANIFEST_SUFFIX ".holm"

// What follows the path of the installed plugins' directory in that of its
// index.
#define HOLM_PLUGIN_INDEX_SUFFIX ".index"

// What a manifest says. The context owns it.
typedef struct HolmManifest {
  const char *path;     // NULL if the plugin was not found through a manifest.
  const char *library;  // Its path. NULL for a plugin that is linked in.
  const char *name;
  const char *version;
  const char *summary;
  uint32_t format;  // The version of the manifest format.
  uint32_t abi;
  HolmNameList provides;
  HolmNameList needs;
} HolmManifest;

// Adds the plugins whose manifests are in a directory. Returns false after a
// diagnostic if one is malformed, or if two have a capability in common. One of
// a later format is left out, with a warning.
HOLM_API bool holm_context_add_plugin_dir(HolmContext *context,
                                          const char *dir);

// Adds the directories in HOLM_PLUGIN_PATH, and then the installed plugins.
// Returns false after a diagnostic.
HOLM_API bool holm_context_add_default_plugins(HolmContext *context);

// Loads a plugin now, and puts it before those from directories. `plugin` is
// the path of a shared object or of a manifest, or the name of a plugin that
// the context knows. Returns NULL after a diagnostic.
HOLM_API const HolmManifest *holm_context_load_plugin(HolmContext *context,
                                                      const char *plugin);

// The same for a plugin that is linked into the program.
HOLM_API const HolmManifest *holm_context_add_plugin(HolmContext *context,
                                                     const HolmPlugin *plugin);

// The number of plugins that the context knows, loaded or not.
HOLM_API size_t holm_context_num_plugins(const HolmContext *context);

// One of them, in the order in which they were added.
HOLM_API const HolmManifest *holm_context_plugin(const HolmContext *context,
                                                 size_t index);

// The plugin that wins a capability, or NULL. A pass and a pipeline of one name
// count as the same. This loads nothing.
HOLM_API const HolmManifest *holm_context_provider(HolmContext *context,
                                                   const char *capability);

// Loads a plugin that the context knows, and returns its descriptor, whose rows
// are as those of holm_pass_def. Returns NULL after a diagnostic.
HOLM_API const HolmPlugin *holm_context_open_plugin(HolmContext *context,
                                                    const HolmManifest *plugin);

// The directory of the installed plugins, which belongs to the running program
// or to libholm.so. NULL if there is none.
HOLM_API const char *holm_context_installed_plugin_dir(HolmContext *context);

// Makes the index of `dir`, as holm_context_installed_plugin_dir gave it. Once
// it is saved, holm_context_add_default_plugins reads it in place of the
// manifests, until one of those is added, removed or changed. The context owns
// the bytes. Returns false after a diagnostic.
HOLM_API bool holm_plugin_index_make(HolmContext *context, const char *dir,
                                     HolmStr *index);

// ## Manifests, for programs that package plugins

// Reads the text of a manifest, without adding the plugin. `path` is where it
// is, or would be. Returns NULL after a diagnostic.
HOLM_API const HolmManifest *holm_manifest_parse(HolmContext *context,
                                                 const char *path,
                                                 HolmStr text);

// The value of the first line `key = value` in a manifest, or in any text of
// such lines. Empty if there is none.
HOLM_API HolmStr holm_manifest_value(HolmStr text, const char *key);

// Whether `text` may be the name or the version of a plugin, which become parts
// of file names: at most 90 of letters, digits, `_`, and after the first also
// `-`, `.` and `+`.
HOLM_API bool holm_manifest_allows_name(HolmStr text);

// Whether the plugin provides `capability`. A pass and a pipeline of one name
// count as the same.
HOLM_API bool holm_manifest_provides(const HolmManifest *manifest,
                                     const char *capability);

// Whether this core can load the plugin. If not, reports why.
HOLM_API bool holm_manifest_check_abi(HolmContext *context,
                                      const HolmManifest *manifest);

// The text of a manifest that is to sit beside its library.
HOLM_API const char *holm_manifest_text(HolmArena *arena,
                                        const HolmManifest *manifest);

HOLM_END_DECLS

#endif  // HOLM_LOADER_H_
