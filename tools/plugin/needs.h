// Whether a set of plugins has what its members need.

#ifndef HOLM_TOOLS_PLUGIN_NEEDS_H_
#define HOLM_TOOLS_PLUGIN_NEEDS_H_

#include "tools/lib/tool.h"

typedef HOLM_LIST(const HolmManifest *) ManifestList;

// The plugins that the tool's context knows.
ManifestList needs_known_plugins(Tool *tool);

// That `plugins` provide all that `plugin` needs. If not, says what is missing.
bool needs_check(Tool *tool, const HolmManifest *plugin, ManifestList plugins);

// That no plugin of `after` lacks something that `before` provided. `advice`
// ends the message if one does.
bool needs_check_kept(Tool *tool, ManifestList before, ManifestList after,
                      const char *advice);

#endif  // HOLM_TOOLS_PLUGIN_NEEDS_H_
