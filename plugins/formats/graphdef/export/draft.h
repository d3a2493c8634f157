// Decides the type and the attributes of the node for a step.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_DRAFT_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_DRAFT_H_

#include "plugins/formats/graphdef/export/exporter.h"

typedef struct Draft {
  HolmStr type_name;
  const NodeType *type;    // NULL for a call and for a custom op.
  const Function *callee;  // Of a tf.LegacyCall.
  Entries attrs;           // Settled. They last until the next draft.
  HolmStr rest;            // The KEPT_REST, in normal form.
  HolmTypeList outputs;
} Draft;

// Returns false after an error.
bool draft_node(Exporter *exporter, const Step *step, Draft *draft);

// Removes the defaults that a kept node was read without.
void draft_remove_absent(const Step *step, Draft *draft);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_DRAFT_H_
