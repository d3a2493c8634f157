// What holm-opt and holm-translate do alike: find plugins, open an input and an
// output, and turn each part of one into a part of the other.

#ifndef HOLM_TOOLS_LIB_JOB_H_
#define HOLM_TOOLS_LIB_JOB_H_

#include "tools/lib/output_file.h"
#include "tools/lib/tool.h"

typedef struct JobSettings {
  const char *output;
  bool writes_text;  // Which can hold several modules. No flag sets it.
  // If set, it gets the user of the steps once they have all gone well, and
  // before the output appears.
  bool (*approve)(void *user);
  Arguments arguments;

  HolmNameList plugins;
  HolmNameList plugin_dirs;
  bool no_default_plugins;

  bool help;
  bool version;
  bool split_input;
  bool verify_diagnostics;
  bool allow_unknown_dialects;
  bool no_threads;
  bool ignored;

  bool print_generic;
  bool print_locations;
  bool print_local;
  int64_t elide_above;  // Negative if nothing is elided.
} JobSettings;

#define JOB_DEFAULTS ((JobSettings){.output = "-", .elide_above = -1})

// Returns a tool's own flags and then those of JobSettings, which must be the
// first field of the tool's settings.
FlagTable job_flags(HolmArena *arena, FlagTable own);

HolmPrintOptions job_print_options(const JobSettings *settings);

// Finds the plugins, and loads those that are named. Returns false after a
// diagnostic.
bool job_find_plugins(Tool *tool, const JobSettings *settings);

// The path of the input, or NULL after reporting a wrong command line.
const char *job_input(Tool *tool, const JobSettings *settings);

// The directory of the model that `input` is, or is the main file of. NULL for
// any other input.
const char *job_model_directory(Tool *tool, const char *input);

// Returns false, after a diagnostic, if writing the file `path` would change a
// plugin, the directory of the input, or a part of another such model.
bool job_check_file(Tool *tool, const char *input, const char *path);

typedef bool (*JobStep)(void *user, HolmSource *source, OutputFile *output);

// Gives `step` the whole of `input`, or each of its parts. The output appears
// only if all went well.
bool job_run(Tool *tool, const JobSettings *settings, const char *input,
             JobStep step, void *user);

// Gives `step` the whole of `input` and no file, for it to write a directory.
bool job_run_without_file(Tool *tool, const JobSettings *settings,
                          const char *input, JobStep step, void *user);

#endif  // HOLM_TOOLS_LIB_JOB_H_
