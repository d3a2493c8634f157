// holm-opt: reads a module, runs passes from plugins on it, and writes it.

#include "core/support/strings.h"
#include "tools/lib/output_file.h"
#include "tools/opt/expectations.h"
#include "tools/opt/passes.h"
#include "tools/opt/reports.h"

#define SPLIT_MARKER "// -----"

typedef struct Job {
  Tool *tool;
  const Settings *settings;
  HolmPipeline *pipeline;
  Reports *reports;
  const char *output_format;
  OutputFile *output;
} Job;

static bool write_module(const Job *job, const HolmOp *module) {
  HolmPrintOptions options = settings_print_options(job->settings);
  options.flags |= HOLM_PRINT_VERIFIED;
  // tf-opt ends a module with an empty line, except in local scope.
  bool ends_in_empty_line = strcmp(job->output_format, HOLM_FORMAT_TEXT) == 0 &&
                            !job->settings->print_local;
  return holm_write(module, job->output_format, options,
                    output_file_sink(job->output)) &&
         (!ends_in_empty_line ||
          output_file_write(job->output, holm_str("\n")));
}

static bool transform(const Job *job, HolmSource *source) {
  HolmOp *module = holm_read(source, job->settings->input_format);
  reports_end_step(job->reports, STEP_READ);
  bool ok = module && holm_pipeline_run(job->pipeline, module) &&
            write_module(job, module);
  reports_end_step(job->reports, STEP_WRITE);
  return ok;
}

static bool process(const Job *job, HolmSource *source) {
  if (!job->settings->verify_diagnostics) return transform(job, source);
  Expectations *expectations = expectations_begin(job->tool, source);
  transform(job, source);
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

static bool run_job(Job *job) {
  const Settings *settings = job->settings;
  Tool *tool = job->tool;
  job->reports = reports_create(tool, settings, job->pipeline);
  HolmSource *source = holm_source_from_file(tool->context, settings->input);
  if (!source) return false;
  job->output_format =
      settings->output_format
          ? settings->output_format
          : holm_format_of_path(tool->context, settings->output);
  if (!job->output_format) return false;
  job->output = output_file_open(tool->context, tool->arena, settings->output,
                                 OUTPUT_MODE);
  if (!job->output) return false;

  bool ok =
      settings->split_input ? process_parts(job, source) : process(job, source);
  reports_print(job->reports);
  return ok && output_file_commit(job->output);
}

static bool check_one_input(Tool *tool, HolmNameList inputs) {
  return inputs.size <= 1 ||
         tool_usage_error(tool, "expected one input, but got '%s' and '%s'",
                          inputs.data[0], inputs.data[1]);
}

static ExitStatus run_passes(Tool *tool, const Settings *settings) {
  holm_context_allow_unknown_dialects(tool->context,
                                      settings->allow_unknown_dialects);
  Job job = {.tool = tool,
             .settings = settings,
             .pipeline = holm_pipeline_create(tool->context)};
  holm_pipeline_verify_each(job.pipeline, settings->verify_each);
  ExitStatus status = EXIT_OK;
  if (!passes_schedule(tool, settings, job.pipeline) ||
      !check_one_input(tool, settings->arguments.positional)) {
    // A plugin that does not load is not the command line's fault.
    status = tool->has_blamed_a_file ? EXIT_BAD_INPUT : EXIT_BAD_USAGE;
  } else if (!run_job(&job)) {
    status = EXIT_BAD_INPUT;
  }
  holm_pipeline_destroy(job.pipeline);
  return status;
}

static ExitStatus run(Tool *tool, char **argv) {
  Settings settings;
  if (!settings_read(tool, argv, &settings)) return EXIT_BAD_USAGE;
  if (settings.version) {
    tool_print_version(tool);
    return EXIT_OK;
  }
  if (!passes_find_plugins(tool, &settings)) return EXIT_BAD_INPUT;
  if (settings.help) {
    passes_print_help(tool);
  } else if (settings.list_passes) {
    passes_print_list(tool);
  } else {
    return run_passes(tool, &settings);
  }
  return EXIT_OK;
}

int main(int argc, char **argv) {
  Tool tool;
  tool_start(&tool, "holm-opt");
  return tool_finish(&tool, run(&tool, argv + (argc > 0)));
}
