// The attributes that a node has and its op does not, as the op's types tell
// them.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_DERIVED_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_DERIVED_H_

#include "plugins/formats/graphdef/export/exporter.h"

// Adds an entry for each. Returns false after an error.
bool derive_attrs(const Exporter *exporter, const Step *step,
                  const NodeType *type, Entries *entries);

// The types of the outputs of the node for a step, in a new list.
HolmTypeList output_types_of(HolmArena *arena, const Step *step);

// Adds `T` and `N` as they now fit a node of TensorFlow 1 control flow, whose
// op has no recipes. Returns false after an error.
bool derive_flow_attrs(const Exporter *exporter, const Step *step,
                       Entries *entries);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_DERIVED_H_
