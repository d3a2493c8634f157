// How the messages of a schema are laid out on the wire, which is enough to
// tell whether some bytes are one in normal form.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_LAYOUT_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_LAYOUT_H_

#include "plugins/formats/graphdef/message/index.h"

typedef struct Layout Layout;

// Adds the Layout of each message to `layouts`, under its name without the
// package. `descriptor` is what protoc makes of one file of proto3.
void layouts_read(Index *layouts, HolmStr descriptor);

// Whether `message` is whole and in normal form, at every depth.
bool layout_fits(const Layout *layout, HolmStr message, bool allows_unknown);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_LAYOUT_H_
