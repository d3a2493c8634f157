// The index of a plugin directory, which saves reading its manifests.

#ifndef HOLM_CORE_LOADER_INDEX_H_
#define HOLM_CORE_LOADER_INDEX_H_

#include "holm/loader.h"

HOLM_BEGIN_DECLS

typedef HOLM_LIST(HolmManifest) HolmManifests;

// What the manifests of `dir` say, in order of name. The list is in `scratch`,
// and what it points to lives as long as the context. Empty, without a
// diagnostic, unless `dir` has an index that is whole and current.
HolmManifests holm_plugin_index_read(HolmContext *context, HolmArena *scratch,
                                     const char *dir);

HOLM_END_DECLS

#endif  // HOLM_CORE_LOADER_INDEX_H_
