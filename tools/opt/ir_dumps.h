// The IR around each pass, as the --mlir-print-ir flags ask for it.

#ifndef HOLM_TOOLS_OPT_IR_DUMPS_H_
#define HOLM_TOOLS_OPT_IR_DUMPS_H_

#include "tools/opt/settings.h"

typedef struct IrDumps IrDumps;

// Starts to observe the pipeline. No dump is written over `input`.
IrDumps *ir_dumps_create(Tool *tool, const Settings *settings,
                         const char *input, HolmPipeline *pipeline);

// Whether a file could not be written, which a diagnostic has said.
bool ir_dumps_have_failed(const IrDumps *dumps);

#endif  // HOLM_TOOLS_OPT_IR_DUMPS_H_
