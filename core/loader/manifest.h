// Manifests: the files that say what a plugin provides without loading it.

#ifndef HOLM_CORE_LOADER_MANIFEST_H_
#define HOLM_CORE_LOADER_MANIFEST_H_

#include "holm/loader.h"

HOLM_BEGIN_DECLS

#define HOLM_MANIFEST_SUFFIX ".holm"

// Returns NULL after a diagnostic.
const HolmManifest *holm_manifest_read(HolmContext *context, const char *path);

// Whether `text` may be the name or the version of a plugin. These end up in
// file names.
bool holm_is_plain_name(HolmStr text);

// The file to name in an error about a plugin.
const char *holm_manifest_origin(const HolmManifest *manifest);

HOLM_END_DECLS

#endif  // HOLM_CORE_LOADER_MANIFEST_H_
