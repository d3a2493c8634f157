// Writes the nodes of a function, with their edges.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_NODE_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_NODE_H_

#include "plugins/formats/graphdef/export/exporter.h"

// Writes each step as field `number`. Returns false after an error.
bool nodes_write(const Function *function, HolmWireWriter *writer,
                 uint32_t number);

// Finds how an input names a tensor, once its node is written. Returns false
// after an error at `user`.
bool nodes_name_input(const Function *function, const HolmOp *user,
                      const HolmValue *value, HolmStr *name);

// The op in the graph whose node a control value stands for.
const HolmOp *nodes_holder_of(const HolmValue *control);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_NODE_H_
