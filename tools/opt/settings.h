// The command line of holm-opt.

#ifndef HOLM_TOOLS_OPT_SETTINGS_H_
#define HOLM_TOOLS_OPT_SETTINGS_H_

#include "tools/lib/job.h"

#define REPRODUCER_FLAG "mlir-pass-pipeline-crash-reproducer"

typedef struct Settings {
  JobSettings job;  // Its other flags are passes.
  const char *input_format;
  const char *output_format;
  const char *summary;  // How to lay one out, or NULL for none.
  const char *pipeline;
  bool writes_directory;  // No flag sets it.
  bool list_passes;
  bool show_dialects;
  bool verify_each;
  bool verify_roundtrip;
  bool verify_generic_roundtrip;
  bool run_reproducer;
  const char *reproducer;     // Where to write one.
  HolmNameList plugin_names;  // Of `job.plugins`, once they are loaded.

  HolmNameList print_before;
  HolmNameList print_after;
  const char *print_tree_dir;
  bool timing;
  bool statistics;
  bool print_before_all;
  bool print_after_all;
  bool print_after_change;
  bool print_after_failure;
  bool print_module_scope;
  bool dump_pipeline;
} Settings;

FlagTable settings_flags(HolmArena *arena);

// Returns false after reporting a wrong command line.
bool settings_read(Tool *tool, char **argv, Settings *settings);

#endif  // HOLM_TOOLS_OPT_SETTINGS_H_
