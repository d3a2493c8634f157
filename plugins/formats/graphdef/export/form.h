// Checks that a function has a form that a GraphDef can hold.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FORM_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FORM_H_

#include "plugins/formats/graphdef/export/exporter.h"

// Finds the steps and the results of a function. Returns false after an error.
bool form_read(Function *function);

// Reports that `op` cannot be exported, as it does `what`. Returns false.
bool form_refuse(const HolmOp *op, const char *what);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_FORM_H_
