// All that a node says besides its name and its edges. Most ops have the types
// and the attributes of an earlier one, and share its mold.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_MOLD_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_MOLD_H_

#include "plugins/formats/graphdef/export/exporter.h"

struct Mold {
  HolmStr key;
  HolmStr type_name;
  // The fields before the place of an origin, and those after it. They last
  // only until the next mold is asked for.
  HolmStr fields;
  HolmStr last_fields;
  HolmAttrList after;  // The KEPT_AFTER.
  // What follows the node's name in that of each output. The data is NULL if
  // the output has none.
  HolmStr *suffixes;
  size_t num_outputs;
};

// Returns NULL after an error.
const Mold *mold_for(const Function *function, const Step *step);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_MOLD_H_
