// The command line of holm-opt.

#ifndef HOLM_TOOLS_OPT_SETTINGS_H_
#define HOLM_TOOLS_OPT_SETTINGS_H_

#include "tools/lib/job.h"

#define REPRODUCER_FLAG "mlir-pass-pipeline-crash-reproducer"

typedef struct Settings {
  JobSettings job;  // Its other flags are passes.
  const char *input_format;
  const char *output_format;
  const char *summary;    // How to lay one out, or NULL for none.
  bool writes_directory;  // No flag sets it.
  const char *pipeline;
  bool list_passes;
  bool show_dialects;
  bool verify_each;
  bool verify_roundtrip;
  bool verify_generic_roundtrip;
  const char *reproducer;  // Where to write one.
  bool run_reproducer;
  HolmNameList plugin_names;  // Of `job.plugins`, once they are loaded.

  bool timing;
  bool statistics;
  HolmNameList print_before;
  HolmNameList print_after;
  bool print_before_all;
  bool print_after_all;
  bool print_after_change;
  bool print_after_failure;
  bool print_module_scope;
  const char *print_tree_dir;
  bool dump_pipeline;
} Settings;

FlagTable settings_flags(HolmArena *arena);

// Returns false after reporting a wrong command line.
bool settings_read(Tool *tool, char **argv, Settings *settings);

#endif  // HOLM_TOOLS_OPT_SETTINGS_H_
