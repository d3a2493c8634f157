// Gives the nodes, arguments and results of a function names that differ.
//
// Kept names come first. A pass may have copied an op or moved it here from
// another function, so the first op that was read in this function gets its
// name, and others get a suffix.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_NAMING_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_NAMING_H_

#include "plugins/formats/graphdef/export/exporter.h"

// Returns false after an error.
bool naming_apply(Function *function);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_NAMING_H_
