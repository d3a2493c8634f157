// The plugins that a context knows, and who provides what.

#ifndef HOLM_CORE_LOADER_REGISTRY_H_
#define HOLM_CORE_LOADER_REGISTRY_H_

#include "holm/loader.h"

HOLM_BEGIN_DECLS

// Adds a plugin that was found in a directory, without loading it. Fails if an
// earlier one from that directory has one of its capabilities; those are the
// plugins from `first_of_dir` on.
bool holm_registry_add_found(HolmContext *context, const HolmManifest *manifest,
                             size_t first_of_dir);

HOLM_END_DECLS

#endif  // HOLM_CORE_LOADER_REGISTRY_H_
