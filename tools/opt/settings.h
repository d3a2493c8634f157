// The command line of holm-opt.

#ifndef HOLM_TOOLS_OPT_SETTINGS_H_
#define HOLM_TOOLS_OPT_SETTINGS_H_

#include "tools/lib/tool.h"

typedef struct Settings {
  const char *input;
  const char *output;
  const char *input_format;
  const char *output_format;
  Arguments arguments;  // Its other flags are passes.
  const char *pipeline;

  HolmNameList plugins;
  HolmNameList plugin_dirs;
  bool no_default_plugins;

  bool help;
  bool version;
  bool list_passes;
  bool split_input;
  bool verify_diagnostics;
  bool allow_unknown_dialects;
  bool verify_each;
  bool ignored;

  bool print_generic;
  bool print_locations;
  bool print_local;
  int64_t elide_above;  // Negative if nothing is elided.

  bool timing;
  bool statistics;
  HolmNameList print_before;
  HolmNameList print_after;
  bool print_before_all;
  bool print_after_all;
} Settings;

FlagTable settings_flags(void);

// Returns false after reporting a wrong command line.
bool settings_read(Tool *tool, char **argv, Settings *settings);

HolmPrintOptions settings_print_options(const Settings *settings);

#endif  // HOLM_TOOLS_OPT_SETTINGS_H_
