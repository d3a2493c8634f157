// Manifests: the files that say what a plugin provides without loading it.

#ifndef HOLM_CORE_LOADER_MANIFEST_H_
#define HOLM_CORE_LOADER_MANIFEST_H_

#include "holm/loader.h"

HOLM_BEGIN_DECLS

// The file to name in an error about a plugin.
const char *holm_manifest_origin(const HolmManifest *manifest);

// What plugins compete for. A pass and a pipeline of one name have the same
// key, since one flag runs either.
HolmStr holm_capability_key(HolmStr capability);

HOLM_END_DECLS

#endif  // HOLM_CORE_LOADER_MANIFEST_H_
