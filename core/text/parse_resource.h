// The settings that a tool keeps in a text's section of resources.

#ifndef HOLM_CORE_TEXT_PARSE_RESOURCE_H_
#define HOLM_CORE_TEXT_PARSE_RESOURCE_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Reads one group of the `external_resources` in a source's `{-# ... #-}`, and
// nothing else; of several with that name, the last. Returns a dictionary of
// strings and bools, which is empty if there is no such group, or NULL after a
// diagnostic. holm_read_text then no longer warns that it leaves them out.
const HolmAttr *holm_read_external_resources(HolmSource *source,
                                             const char *group);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_PARSE_RESOURCE_H_
