// References to the parts of a model that the schema does not show as such.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_REFERENCES_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_REFERENCES_H_

#include "plugins/formats/tflite/model.h"

typedef HOLM_LIST(HolmStr) FunctionNames;

// Whether an OperatorCode is one for the Flex delegate.
bool opcode_is_flex(const Record *opcode);

// Whether it is that of a custom operator whose options Holm cannot read.
bool opcode_is_opaque(const Record *opcode);

// Whether a model has metadata or options that Holm cannot read. Those may name
// any buffer, constant or subgraph by its index, or any place in the file.
bool model_is_opaque(const Model *model);

// The functions that the attributes of a Flex operator name. The delegate runs
// the subgraphs that have those names.
FunctionNames flex_callees(HolmArena *arena, const Record *op);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_REFERENCES_H_
