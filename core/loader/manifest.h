// Manifests: the files that say what a plugin provides without loading it.

#ifndef HOLM_CORE_LOADER_MANIFEST_H_
#define HOLM_CORE_LOADER_MANIFEST_H_

#include "holm/loader.h"

HOLM_BEGIN_DECLS

// Reads a manifest, without adding the plugin. Returns NULL after a diagnostic.
const HolmManifest *holm_manifest_read(HolmContext *context, const char *path);

// The same from its text. `path` is where it is, or would be.
const HolmManifest *holm_manifest_parse(HolmContext *context, const char *path,
                                        HolmStr text);

// The value of the first line `key = value` in a manifest, or in any text of
// such lines. Empty if there is none.
HolmStr holm_manifest_value(HolmStr text, const char *key);

// Whether `text` may be the name or the version of a plugin, which become parts
// of file names: at most 90 of letters, digits, `_`, and after the first also
// `-`, `.` and `+`.
bool holm_manifest_allows_name(HolmStr text);

// Whether the plugin provides `capability`. A pass and a pipeline of one name
// count as the same.
bool holm_manifest_provides(const HolmManifest *manifest,
                            const char *capability);

// Whether this core can load the plugin. If not, reports why.
bool holm_manifest_check_abi(HolmContext *context,
                             const HolmManifest *manifest);

// The text of a manifest that is to sit beside its library.
const char *holm_manifest_text(HolmArena *arena, const HolmManifest *manifest);

// The directory of the installed plugins, which belongs to the running program
// or to libholm.so. NULL if there is none.
const char *holm_context_installed_plugin_dir(HolmContext *context);

// As holm_manifest_read, but one of a later format only draws a warning, and
// leaves `*manifest` NULL. Returns false after an error.
bool holm_manifest_read_or_skip(HolmContext *context, const char *path,
                                const HolmManifest **manifest);

// The file to name in an error about a plugin.
const char *holm_manifest_origin(const HolmManifest *manifest);

// What plugins compete for. A pass and a pipeline of one name have the same
// key, since one flag runs either.
HolmStr holm_capability_key(HolmStr capability);

HOLM_END_DECLS

#endif  // HOLM_CORE_LOADER_MANIFEST_H_
