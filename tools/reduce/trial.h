// Running the test on a module.

#ifndef HOLM_TOOLS_REDUCE_TRIAL_H_
#define HOLM_TOOLS_REDUCE_TRIAL_H_

#include "tools/lib/tool.h"

typedef struct Trial {
  Tool *tool;
  HolmNameList command;  // The path of the module is added to it.
  bool reads_errors;     // Whether the command is holm-opt.
  const char *format;
  const char *path;
  double timeout;  // In seconds.
  size_t num_runs;
} Trial;

// How a test ended. Two are the same failure if the texts are equal.
typedef struct Ending {
  const char *text;  // NULL if the module could not be tried.
  bool is_success;
} Ending;

// Makes a directory for the modules, which goes with the tool's arena. Returns
// false after a diagnostic.
bool trial_open(Trial *trial, const char *suffix);

// The ending lives in `arena`.
Ending trial_run(Trial *trial, HolmArena *arena, const HolmOp *module);

#endif  // HOLM_TOOLS_REDUCE_TRIAL_H_
