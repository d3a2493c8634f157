// Manifests: the files that say what a plugin provides without loading it.

#ifndef HOLM_CORE_LOADER_MANIFEST_H_
#define HOLM_CORE_LOADER_MANIFEST_H_

#include "holm/loader.h"

HOLM_BEGIN_DECLS

// Reads a manifest, without adding the plugin. Returns NULL after a diagnostic.
const HolmManifest *holm_manifest_read(HolmContext *context, const char *path);

// As holm_manifest_read, but one of a later format only draws a warning, and
// leaves `*manifest` NULL. Returns false after an error.
bool holm_manifest_read_or_skip(HolmContext *context, const char *path,
                                const HolmManifest **manifest);

// Finds the paths of a directory's manifests, in order of name. Returns false
// after a diagnostic.
bool holm_manifest_list(HolmContext *context, const char *dir,
                        HolmNameList *paths);

// The file to name in an error about a plugin.
const char *holm_manifest_origin(const HolmManifest *manifest);

// What plugins compete for. A pass and a pipeline of one name have the same
// key, since one flag runs either.
HolmStr holm_capability_key(HolmStr capability);

HOLM_END_DECLS

#endif  // HOLM_CORE_LOADER_MANIFEST_H_
