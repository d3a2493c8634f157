#include "tools/lib/job.h"

#include <stdlib.h>

#include "holm/strings.h"
#include "tools/lib/expectations.h"
#include "tools/lib/faults.h"
#include "tools/lib/gzip.h"
#include "tools/lib/model_parts.h"
#include "tools/lib/parts.h"
#include "tools/lib/paths.h"
#include "tools/lib/privacy.h"
#include "tools/lib/suffixes.h"

#define FIELD(name) offsetof(JobSettings, name)

static const Flag FLAGS[] = {
    {"o", "FILE", FLAG_TEXT, FIELD(output),
     "Write FILE or DIR/, whole or not at all"},
    {"load-pass", "PLUGIN", FLAG_LIST, FIELD(plugins),
     "Load a .so, a manifest or a plugin by name"},
    {"load-pass-plugin", "PLUGIN", FLAG_LIST, FIELD(plugins), NULL},
    {"plugin-dir", "DIR", FLAG_LIST, FIELD(plugin_dirs),
     "Look for plugins in DIR first"},
    {"no-default-plugins", NULL, FLAG_SWITCH, FIELD(no_default_plugins),
     "Skip HOLM_PLUGIN_PATH and the installation"},
    {"split-input-file", NULL, FLAG_SWITCH, FIELD(split_input),
     "Handle the parts between '// -----' apart"},
    {"verify-diagnostics", NULL, FLAG_SWITCH, FIELD(verify_diagnostics),
     "Check against expected-error comments"},
    {"allow-unregistered-dialect", NULL, FLAG_SWITCH,
     FIELD(allow_unknown_dialects), "Accept unknown dialects unchecked"},
    {"mlir-disable-threading", NULL, FLAG_SWITCH, FIELD(no_threads),
     "Use only one thread"},
    {"mlir-print-op-generic", NULL, FLAG_SWITCH, FIELD(print_generic),
     "Print every op in the generic form"},
    {"mlir-print-debuginfo", NULL, FLAG_SWITCH, FIELD(print_locations),
     "Print locations"},
    {"mlir-print-local-scope", NULL, FLAG_SWITCH, FIELD(print_local),
     "Print no aliases and no resource section"},
    {"mlir-elide-elementsattrs-if-larger", "N", FLAG_NUMBER, FIELD(elide_above),
     "Leave out constants of more than N elements"},
    // What these two turn off in MLIR, Holm never does.
    {"mlir-print-assume-verified", NULL, FLAG_SWITCH, FIELD(ignored), NULL},
    {"mlir-print-op-on-diagnostic", NULL, FLAG_SWITCH, FIELD(ignored), NULL},
    TOOL_COLOR_FLAG,
    {"version", NULL, FLAG_SWITCH, FIELD(version), "Print the version"},
    {"help", NULL, FLAG_SWITCH, FIELD(help), "Print this help"},
    {"h", NULL, FLAG_SWITCH, FIELD(help), NULL},
};

FlagTable job_flags(HolmArena *arena, FlagTable own) {
  size_t size = own.size + HOLM_COUNT(FLAGS);
  Flag *all = HOLM_NEW(arena, Flag, size);
  for (size_t i = 0; i < size; i++)
    all[i] = i < own.size ? own.data[i] : FLAGS[i - own.size];
  return (FlagTable){all, size};
}

HolmPrintOptions job_print_options(const JobSettings *settings) {
  HolmPrintOptions options = {.elide_above = (uint64_t)settings->elide_above};
  if (settings->print_generic) options.flags |= HOLM_PRINT_GENERIC;
  if (settings->print_locations) options.flags |= HOLM_PRINT_LOCATIONS;
  if (settings->print_local) options.flags |= HOLM_PRINT_LOCAL;
  if (settings->elide_above >= 0) options.flags |= HOLM_PRINT_ELIDE;
  return options;
}

bool job_find_plugins(Tool *tool, const JobSettings *settings) {
  if (!tool_find_plugins(tool, settings->plugin_dirs,
                         !settings->no_default_plugins))
    return false;
  for (size_t i = 0; i < settings->plugins.size; i++) {
    if (!holm_context_load_plugin(tool->context, settings->plugins.data[i]))
      return false;
  }
  return true;
}

const char *job_input(Tool *tool, const JobSettings *settings) {
  HolmNameList inputs = settings->arguments.positional;
  if (inputs.size <= 1) return inputs.size ? inputs.data[0] : "-";
  tool_usage_error(tool, "expected one input, but got '%s' and '%s'",
                   inputs.data[0], inputs.data[1]);
  return NULL;
}

const char *job_model_directory(Tool *tool, const char *input) {
  if (path_is_directory(input)) return input;
  const char *directory = holm_path_dir(tool->arena, input);
  const char *main_file = holm_format_main_file(tool->context, directory);
  return main_file && !strcmp(holm_path_base(main_file), holm_path_base(input))
             ? directory
             : NULL;
}

static bool check_outside_input(Tool *tool, const char *input,
                                const char *path) {
  const char *directory = job_model_directory(tool, input);
  if (!directory || (!path_is_within(tool->arena, path, directory) &&
                     !path_is_held_by(tool->arena, path, directory)))
    return true;
  return holm_file_error(tool->context, path,
                         "writing here would change the input '%s'; name a "
                         "path outside it",
                         directory);
}

static bool check_not_plugin(HolmContext *context, const char *path) {
  if (!path_is_file(path)) return true;
  for (size_t i = 0; i < holm_context_num_plugins(context); i++) {
    const HolmManifest *plugin = holm_context_plugin(context, i);
    if (plugin->library && path_is_same(path, plugin->library)) {
      return holm_file_error(context, path,
                             "this is the plugin '%s'; name another file",
                             plugin->name);
    }
  }
  return true;
}

bool job_check_file(Tool *tool, const char *input, const char *path) {
  if (!check_outside_input(tool, input, path) ||
      !check_not_plugin(tool->context, path))
    return false;
  const char *model = model_that_claims(tool->context, tool->arena, path);
  return !model || holm_file_error(tool->context, path,
                                   "writing here would change the model '%s'; "
                                   "name another file",
                                   model);
}

typedef struct Job {
  Tool *tool;
  const JobSettings *settings;
  JobStep step;
  void *user;
  OutputFile *output;
  bool has_output;  // Some step has succeeded.
} Job;

static bool process(Job *job, HolmSource *source) {
  Expectations *expectations = job->settings->verify_diagnostics
                                   ? expectations_begin(job->tool, source)
                                   : NULL;
  bool ok = job->step(job->user, source, job->output);
  job->has_output |= ok;
  return expectations ? expectations_end(expectations) : ok;
}

// Each part keeps the name and the line numbers of the whole file.
static bool process_parts(Job *job, HolmSource *whole) {
  const JobSettings *settings = job->settings;
  HolmContext *context = job->tool->context;
  const char *name = holm_source_name(whole);
  PartList parts = parts_find(job->tool->arena, whole, settings->split_input);
  if (parts.size == 1) return process(job, whole);
  if (!settings->split_input && !settings->writes_text) {
    return holm_file_error(context, name,
                           "this file holds %zu dumps, and the output can hold "
                           "only one; the last starts on line %u",
                           parts.size, parts.data[parts.size - 1].first_line);
  }
  if (!settings->writes_text && suffix_names_model(context, settings->output)) {
    return holm_file_error(context, settings->output,
                           "this file can hold one model, but the input has "
                           "%zu parts",
                           parts.size);
  }
  bool ok = true;
  for (size_t i = 0; i < parts.size; i++) {
    Part part = parts.data[i];
    if (i) ok &= output_file_write(job->output, holm_str(SPLIT_MARKER "\n"));
    ok &= process(job, holm_source_from_memory(context, name, part.text,
                                               part.first_line));
  }
  return ok;
}

// A changed input explains a failure, and spoils a success.
static bool process_input(Job *job, HolmSource *source) {
  job->tool->input = holm_source_name(source);
  bool ok = process_parts(job, source);
  job->tool->input = NULL;
  return faults_check_inputs(job->tool->context) && ok;
}

// Returns the bytes as they are stored, or NULL after a diagnostic.
static HolmSource *open_input(Tool *tool, const JobSettings *settings,
                              const char *input) {
  HolmContext *context = tool->context;
  holm_context_allow_unknown_dialects(context,
                                      settings->allow_unknown_dialects);
  if (settings->no_threads) setenv(HOLM_NO_THREADS_VARIABLE, "1", true);
  const char *file =
      path_is_directory(input) ? holm_format_main_file(context, input) : input;
  if (!file) {
    holm_file_error(context, input,
                    "this directory holds no model of a known format; name a "
                    "model's own directory, or a file");
    return NULL;
  }
  const char *directory = job_model_directory(tool, input);
  if (directory) privacy_inherit(directory);
  privacy_inherit(file);
  // Whoever writes to standard input may be using the terminal.
  if (!path_is_stream(input)) tool_begin(tool, "reading the input");
  return holm_source_from_file(context, file);
}

bool job_run(Tool *tool, const JobSettings *settings, const char *input,
             JobStep step, void *user) {
  if (!job_check_file(tool, input, settings->output)) return false;
  HolmSource *stored = open_input(tool, settings, input);
  HolmSource *source = stored ? gzip_expand(stored) : NULL;
  if (!source) return false;
  OutputFile *output = output_file_open(tool->context, tool->arena,
                                        settings->output, OUTPUT_MODE);
  if (!output) return false;
  bool was_compressed = source != stored;
  if (gzip_owns_path(settings->output) ||
      (was_compressed && path_is_input(settings->output, input)))
    output_file_compress(output);
  Job job = {tool, settings, step, user, output, false};
  // Errors that were all expected are a success with nothing to write.
  return process_input(&job, source) &&
         (!settings->approve || settings->approve(user)) &&
         (!job.has_output || output_file_commit_last(output));
}

bool job_run_without_file(Tool *tool, const JobSettings *settings,
                          const char *input, JobStep step, void *user) {
  if (settings->split_input) {
    return holm_file_error(tool->context, settings->output,
                           "a directory holds one model, so the input cannot "
                           "be split");
  }
  const char *directory = job_model_directory(tool, input);
  bool is_in_place = directory && path_is_same(directory, settings->output);
  if (!is_in_place && !check_outside_input(tool, input, settings->output))
    return false;
  HolmSource *stored = open_input(tool, settings, input);
  HolmSource *source = stored ? gzip_expand(stored) : NULL;
  return source &&
         process_input(&(Job){tool, settings, step, user, NULL, false}, source);
}
