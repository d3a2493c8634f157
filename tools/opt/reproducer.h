// Reproducers: the input of a run that went wrong, with how it was run.
//
//   ... the module ...
//   {-#
//     external_resources: {
//       mlir_reproducer: {pipeline: "builtin.module(a)", verify_each: true},
//       holm: {instruments: "verify-effects", plugin_0: "a=./a.so"}
//     }
//   #-}
//
// The first group is MLIR's, whose tools refuse other keys in it.

#ifndef HOLM_TOOLS_OPT_REPRODUCER_H_
#define HOLM_TOOLS_OPT_REPRODUCER_H_

#include "tools/opt/settings.h"

// Sets `pipeline` and `*settings` up as the reproducer in `source` says. It
// loads no library by a path from there. Returns false after a diagnostic.
bool reproducer_apply(Tool *tool, HolmSource *source, Settings *settings,
                      HolmPipeline *pipeline);

// A reproducer that is ready to be written, and is written on a crash. The
// functions below accept NULL, and then do nothing.
typedef struct Reproducer Reproducer;

// Returns NULL after a diagnostic if the file could not be written.
Reproducer *reproducer_prepare(Tool *tool, const Settings *settings,
                               const HolmPipeline *pipeline);

// Gives it the input, as MLIR text that outlives it.
void reproducer_keep_text(Reproducer *reproducer, HolmStr text);

// The same for an input in another format, which costs the time to print it.
void reproducer_keep_module(Reproducer *reproducer, const HolmOp *module);

// Writes the file, if there is an input by now.
void reproducer_save(Reproducer *reproducer);

void reproducer_destroy(Reproducer *reproducer);

#endif  // HOLM_TOOLS_OPT_REPRODUCER_H_
