// Two things in TensorFlow's output that come from hashes. They mean nothing,
// but to give the same bytes is to have them too.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_HASHES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_HASHES_H_

#include "plugins/formats/graphdef/export/exporter.h"

// What goes between the name of an op and the number that sets it apart. It
// depends on the Versions message.
const char *hashes_joint(HolmArena *arena, HolmStr versions);

// Returns the library in the order in which TensorFlow finishes its functions:
// each after its callees and its gradient. That settles collisions in a table.
Functions hashes_callees_first(const Exporter *exporter, Functions library);

// Returns functions in the order of a hash table of their names, once that has
// been copied into `merges` more tables, one after the other.
Functions hashes_order(HolmArena *arena, Functions functions, size_t merges);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_HASHES_H_
