// Opening a plugin's library, and reading its descriptor.

#ifndef HOLM_CORE_LOADER_DESCRIPTOR_H_
#define HOLM_CORE_LOADER_DESCRIPTOR_H_

#include "holm/loader.h"

HOLM_BEGIN_DECLS

// What starts the only capabilities that several plugins may share.
#define HOLM_INTERFACE_KIND "interface:"

// A plugin whose code is in memory.
typedef struct HolmLoaded {
  HolmPlugin descriptor;  // With all rows in this release's layout.
  HolmManifest manifest;  // What the descriptor calls for.
  // The definition behind each entry of `manifest.provides`.
  HOLM_LIST(const void *) defs;
} HolmLoaded;

// Checks and copies a descriptor. `library` is where it came from, or NULL.
// Returns NULL after a diagnostic.
const HolmLoaded *holm_descriptor_load(HolmContext *context,
                                       const HolmPlugin *descriptor,
                                       const char *library);

// Returns NULL after a diagnostic.
const HolmLoaded *holm_library_load(HolmContext *context, const char *library);

// Whether a manifest says what the descriptor does. If not, reports how.
bool holm_loaded_matches(HolmContext *context, const HolmLoaded *loaded,
                         const HolmManifest *manifest);

HOLM_END_DECLS

#endif  // HOLM_CORE_LOADER_DESCRIPTOR_H_
