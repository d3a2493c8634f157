// All that a node says besides its name, its labels and its edges. Most ops
// have the types and the attributes of an earlier one, and share its mold.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_MOLD_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_MOLD_H_

#include "plugins/formats/graphdef/export/exporter.h"

struct Mold {
  HolmStr key;
  HolmStr type_name;
  // The fields, which are cut where each label goes, and then where an origin
  // does. They last only until the next mold is asked for.
  HolmStr fields[NUM_LABELS + 1];
  HolmStr last_fields;
  HolmAttrList after;  // The KEPT_AFTER.
  // What follows the node's name in that of each output. The data is NULL if
  // the output has none.
  HolmStr *suffixes;
  size_t num_outputs;
};

// The labels of an op, each of which may be NULL.
typedef struct Labels {
  const HolmAttr *of[NUM_LABELS];
} Labels;

// Also gives the labels that it leaves out. Returns NULL after an error.
const Mold *mold_for(const Function *function, const Step *step,
                     Labels *labels);

// Writes the fields but the last ones.
void mold_write(const Exporter *exporter, const Mold *mold, Labels labels,
                HolmWireWriter *writer);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_MOLD_H_
