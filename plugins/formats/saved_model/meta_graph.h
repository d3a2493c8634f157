// One meta graph as a module: its graph and library become functions, and all
// else is kept as bytes in attributes.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_META_GRAPH_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_META_GRAPH_H_

#include "plugins/formats/graphdef/export/lent.h"
#include "plugins/formats/graphdef/message/schema.h"
#include "plugins/formats/graphdef/message/wire.h"

// Returns a module, or NULL after an error in `source`.
HolmOp *meta_graph_import(HolmArena *arena, const HolmSource *source,
                          HolmStr meta_graph);

// Whether `op` is such a module.
bool meta_graph_is_module(const HolmOp *op);

// Writes the fields of its meta graph. `lent` may be NULL. Returns false after
// an error.
bool meta_graph_export(Schema *schema, const HolmOp *module, Lent *lent,
                       HolmWireWriter *writer);

// Reads the message of `type` that an attribute holds, which is empty if the
// attribute is absent. Returns false after an error.
bool read_kept_message(Schema *schema, const HolmOp *module, const char *name,
                       const char *type, HolmStr *message);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_META_GRAPH_H_
