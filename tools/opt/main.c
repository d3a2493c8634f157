// holm-opt: reads a module, runs passes from plugins on it, and writes it.

#include "tools/lib/output_directory.h"
#include "tools/lib/paths.h"
#include "tools/opt/activities.h"
#include "tools/opt/ir_dumps.h"
#include "tools/opt/output_format.h"
#include "tools/opt/passes.h"
#include "tools/opt/reports.h"
#include "tools/opt/reproducer.h"
#include "tools/opt/roundtrip.h"
#include "tools/opt/side_outputs.h"

typedef struct Optimizer {
  Tool *tool;
  Settings *settings;
  const char *input;
  HolmPipeline *pipeline;
  Reports *reports;
  IrDumps *dumps;
  const char *output_format;   // NULL if it is that of the input.
  OutputDirectory *directory;  // NULL if the output is a file.
  bool is_vetoed;              // By an instrument, at the end.
} Optimizer;

static bool write_module(const Optimizer *optimizer, HolmOp *module,
                         const char *format, OutputFile *output) {
  if (optimizer->directory)
    return output_directory_write(optimizer->directory, module);
  const JobSettings *settings = &optimizer->settings->job;
  HolmPrintOptions options = job_print_options(settings);
  options.flags |= HOLM_PRINT_VERIFIED;
  bool is_text = strcmp(format, HOLM_FORMAT_TEXT) == 0;
  if (is_text) {
    bool is_stdout = strcmp(settings->output, "-") == 0;
    holm_model_files_refer(module,
                           is_stdout ? "/dev/stdout" : settings->output);
  }
  // tf-opt ends a module with an empty line, except in local scope.
  bool ends_in_empty_line = is_text && !settings->print_local;
  return holm_write(module, format, options, output_file_sink(output)) &&
         (!ends_in_empty_line || output_file_write(output, holm_str("\n")));
}

static HolmOp *read_module(HolmSource *source, const char *format,
                           Reproducer *reproducer) {
  bool is_text = strcmp(format, HOLM_FORMAT_TEXT) == 0;
  if (is_text) reproducer_keep_text(reproducer, holm_source_bytes(source));
  HolmOp *module = holm_read(source, format);
  if (module && !is_text) reproducer_keep_module(reproducer, module);
  return module;
}

static bool run_pipeline(const Optimizer *optimizer, HolmOp *module) {
  Tool *tool = optimizer->tool;
  const Settings *settings = optimizer->settings;
  if (settings->dump_pipeline) passes_print_pipeline(tool, optimizer->pipeline);
  if (settings->verify_roundtrip &&
      !roundtrip_check(tool, module, "input", true))
    return false;
  uint64_t num_edits = holm_context_num_edits(tool->context);
  if (!holm_pipeline_run(optimizer->pipeline, module) ||
      ir_dumps_have_failed(optimizer->dumps))
    return false;
  return !(settings->verify_roundtrip || settings->verify_generic_roundtrip) ||
         num_edits == holm_context_num_edits(tool->context) ||
         roundtrip_check(tool, module, "result", settings->verify_roundtrip);
}

static bool transform(void *user, HolmSource *source, OutputFile *output) {
  const Optimizer *optimizer = user;
  Tool *tool = optimizer->tool;
  Settings *settings = optimizer->settings;
  if (settings->run_reproducer &&
      !reproducer_apply(tool, source, settings, optimizer->pipeline))
    return false;
  tool_begin(tool, "reading the input");
  const char *reader = settings->input_format;
  if (!reader) reader = holm_format_of_source(source);
  if (!reader) return false;
  const char *writer = optimizer->output_format;
  if (!writer) writer = output_format_like(tool, source, reader);
  Reproducer *reproducer = NULL;
  if (settings->reproducer) {
    reproducer = reproducer_prepare(tool, settings, optimizer->pipeline);
    if (!reproducer) return false;
  }

  HolmOp *module = read_module(source, reader, reproducer);
  reports_end_step(optimizer->reports, STEP_READ);
  bool ok = module && run_pipeline(optimizer, module);
  if (module && !ok) reproducer_save(reproducer);
  tool_begin(tool, "writing the output");
  ok = ok && write_module(optimizer, module, writer, output);
  reports_end_step(optimizer->reports, STEP_WRITE);
  reproducer_destroy(reproducer);
  return ok;
}

static bool conclude(const Optimizer *optimizer, bool ok) {
  const char *input = optimizer->input;
  return holm_pipeline_end_job(
      optimizer->pipeline,
      &(HolmConclusion){strcmp(input, "-") != 0 ? input : NULL, ok,
                        optimizer->tool->errors});
}

// There is no output unless the instruments have written theirs.
static bool approve(void *user) {
  Optimizer *optimizer = user;
  optimizer->is_vetoed = !conclude(optimizer, true);
  return !optimizer->is_vetoed;
}

static bool run_to_directory(Tool *tool, Optimizer *optimizer,
                             const char *input) {
  const JobSettings *settings = &optimizer->settings->job;
  const char *format = optimizer->output_format;
  const char *model = job_model_directory(tool, input);
  optimizer->directory = output_directory_open(tool->context, tool->arena,
                                               settings->output, format);
  return optimizer->directory &&
         job_run_without_file(tool, settings, input, transform, optimizer) &&
         approve(optimizer) &&
         output_directory_commit(optimizer->directory, model ? model : input);
}

static bool run_job(Tool *tool, Optimizer *optimizer, const char *input) {
  const char *format = optimizer->output_format;
  bool is_directory = format && holm_format_is_directory(tool->context, format);
  if (!side_outputs_check(tool, optimizer->settings, input,
                          is_directory ? format : NULL))
    return false;
  JobSettings *settings = &optimizer->settings->job;
  settings->approve = approve;
  holm_pipeline_begin_job(optimizer->pipeline);
  bool ok = is_directory ? run_to_directory(tool, optimizer, input)
                         : job_run(tool, settings, input, transform, optimizer);
  if (!ok && !optimizer->is_vetoed) conclude(optimizer, false);
  return ok;
}

// A model is written over itself as a whole, also if -o names its main file.
static const char *whole_output(Tool *tool, const char *input,
                                const char *output) {
  const char *model = job_model_directory(tool, input);
  const char *named = model ? job_model_directory(tool, output) : NULL;
  return named && !path_is_directory(output) && path_is_same(named, model)
             ? named
             : output;
}

static bool optimize(Tool *tool, Settings *settings, const char *input,
                     HolmPipeline *pipeline) {
  Optimizer optimizer = {.tool = tool,
                         .settings = settings,
                         .input = input,
                         .pipeline = pipeline,
                         .reports = reports_create(tool, settings, pipeline)};
  settings->job.output = whole_output(tool, input, settings->job.output);
  if (!output_format_choose(tool, settings, input, &optimizer.output_format))
    return false;
  // An input of several parts is text, and so is an output in its format.
  settings->job.writes_text =
      !optimizer.output_format ||
      strcmp(optimizer.output_format, HOLM_FORMAT_TEXT) == 0;
  optimizer.dumps = ir_dumps_create(tool, settings, input, pipeline);
  activities_follow(tool, pipeline);
  bool ok = run_job(tool, &optimizer, input);
  reports_print(optimizer.reports);
  return ok;
}

static ExitStatus run_passes(Tool *tool, Settings *settings) {
  HolmPipeline *pipeline = holm_pipeline_create(tool->context);
  holm_pipeline_set_verify_each(pipeline, settings->verify_each);
  settings->writes_directory = output_format_will_be_directory(tool, settings);
  const char *input = passes_schedule(tool, settings, pipeline)
                          ? job_input(tool, &settings->job)
                          : NULL;
  ExitStatus status = EXIT_OK;
  if (!input) {
    // A plugin that does not load is not the command line's fault.
    status = tool->has_blamed_a_file ? EXIT_BAD_INPUT : EXIT_BAD_USAGE;
  } else if (!optimize(tool, settings, input, pipeline)) {
    status = EXIT_BAD_INPUT;
  }
  holm_pipeline_destroy(pipeline);
  return status;
}

static ExitStatus run(Tool *tool, char **argv) {
  Settings settings;
  if (!settings_read(tool, argv, &settings)) return EXIT_BAD_USAGE;
  if (settings.job.version) {
    tool_print_version(tool);
    return EXIT_OK;
  }
  if (!passes_find_plugins(tool, &settings)) return EXIT_BAD_INPUT;
  if (settings.job.help) {
    passes_print_help(tool);
  } else if (settings.list_passes) {
    passes_print_list(tool);
  } else if (settings.show_dialects) {
    passes_print_dialects(tool);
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
