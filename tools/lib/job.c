#include "tools/lib/job.h"

#include "core/support/strings.h"
#include "tools/lib/expectations.h"
#include "tools/lib/paths.h"

#define SPLIT_MARKER "// -----"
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
    {"mlir-disable-threading", NULL, FLAG_SWITCH, FIELD(ignored),
     "Use one thread, as Holm does anyway"},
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

typedef struct Job {
  Tool *tool;
  const JobSettings *settings;
  JobStep step;
  void *user;
  OutputFile *output;
} Job;

static bool process(const Job *job, HolmSource *source) {
  if (!job->settings->verify_diagnostics)
    return job->step(job->user, source, job->output);
  Expectations *expectations = expectations_begin(job->tool, source);
  job->step(job->user, source, job->output);
  return expectations_end(expectations);
}

// Each part keeps the name and the line numbers of the whole file.
static bool process_parts(const Job *job, const HolmSource *whole) {
  HolmStr rest = holm_source_bytes(whole);
  HolmStr part = {rest.data, 0};
  uint32_t first_line = 1;
  bool ok = true;
  for (uint32_t line = 1;; line++) {
    bool is_end = !rest.size;
    part = holm_str_between(part.data, rest.data);
    HolmStr text = holm_str_trim(holm_str_take_until(&rest, '\n'));
    if (!is_end && !holm_str_is(text, SPLIT_MARKER)) continue;
    ok &= process(job, holm_source_from_memory(job->tool->context,
                                               holm_source_name(whole), part,
                                               first_line));
    if (is_end) return ok;
    ok &= output_file_write(job->output, holm_str(SPLIT_MARKER "\n"));
    part.data = rest.data;
    first_line = line + 1;
  }
}

// Returns NULL after a diagnostic.
static HolmSource *open_input(Tool *tool, const JobSettings *settings,
                              const char *input) {
  HolmContext *context = tool->context;
  holm_context_allow_unknown_dialects(context,
                                      settings->allow_unknown_dialects);
  bool is_stdin = strcmp(input, "-") == 0;
  const char *file =
      path_is_directory(input) ? holm_format_main_file(context, input) : input;
  if (!file) {
    holm_file_error(context, input,
                    "this directory holds no model of a known format");
    return NULL;
  }
  const char *directory = job_model_directory(tool, input);
  if (directory && path_is_within(tool->arena, settings->output, directory)) {
    holm_file_error(context, settings->output,
                    "writing here would change the input '%s'; name a path "
                    "outside it",
                    directory);
    return NULL;
  }
  // Whoever writes to standard input may be using the terminal.
  if (!is_stdin) tool_begin(tool, "reading the input");
  return holm_source_from_file(context, file);
}

bool job_run(Tool *tool, const JobSettings *settings, const char *input,
             JobStep step, void *user) {
  HolmSource *source = open_input(tool, settings, input);
  if (!source) return false;
  Job job = {tool, settings, step, user,
             output_file_open(tool->context, tool->arena, settings->output,
                              OUTPUT_MODE)};
  return job.output &&
         (settings->split_input ? process_parts(&job, source)
                                : process(&job, source)) &&
         output_file_commit(job.output);
}

bool job_run_without_file(Tool *tool, const JobSettings *settings,
                          const char *input, JobStep step, void *user) {
  if (settings->split_input) {
    return holm_file_error(tool->context, settings->output,
                           "a directory holds one model, so the input cannot "
                           "be split");
  }
  HolmSource *source = open_input(tool, settings, input);
  if (!source) return false;
  if (path_is_within(tool->arena, input, settings->output)) {
    return holm_file_error(tool->context, settings->output,
                           "writing here would replace the input '%s'; name "
                           "another path",
                           input);
  }
  return process(&(Job){tool, settings, step, user, NULL}, source);
}
