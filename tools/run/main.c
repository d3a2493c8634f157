// holm-run: runs a model on arrays in .npy files, and writes what it gives.

#include <stdio.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tfl.h"
#include "tools/run/request.h"

static const Flag FLAGS[] = {
    {"input", "NAME=FILE", FLAG_LIST, offsetof(Request, inputs),
     "The .npy file for an input"},
    {"output", "NAME", FLAG_LIST, offsetof(Request, outputs),
     "An output, or any node of a graph. By default, all outputs"},
    {"o", "PATH", FLAG_TEXT, offsetof(Request, job.output),
     "The directory for the outputs, or the .npy file of the only one"},
    {"signature", "KEY", FLAG_TEXT, offsetof(Request, signature),
     "The signature or function to run, if not serving_default or main"},
    {"first", "NODE", FLAG_LIST, offsetof(Request, targets),
     "A node of a graph to run before, such as an initializer"},
    {"load-pass", "FILE", FLAG_LIST, offsetof(Request, job.plugins),
     "Load a plugin, such as one with kernels"},
    {"plugin-dir", "DIR", FLAG_LIST, offsetof(Request, job.plugin_dirs),
     "Look for plugins in DIR first"},
    {"version", NULL, FLAG_SWITCH, offsetof(Request, job.version),
     "Print the version"},
    {"help", NULL, FLAG_SWITCH, offsetof(Request, job.help), "Print this"},
    {"h", NULL, FLAG_SWITCH, offsetof(Request, job.help), NULL},
    TOOL_COLOR_FLAG,
};

static const FlagTable TABLE = {FLAGS, HOLM_COUNT(FLAGS)};

static bool apply(HolmOp *module, const char *pass, const char *options) {
  HolmPipeline *pipeline = holm_pipeline_create(holm_op_context(module));
  bool ok = holm_pipeline_add(pipeline, holm_str(pass), holm_str(options)) &&
            holm_pipeline_run(pipeline, module);
  holm_pipeline_destroy(pipeline);
  return ok;
}

// The option takes a list. The braces enclose that, and the quotes its one
// item, whatever else it holds. Returns NULL after a diagnostic.
static const char *signature_option(const Request *request) {
  const char *key = request->signature;
  char quote = strchr(key, '"') ? '\'' : '"';
  if (!strchr(key, quote)) {
    return holm_arena_format(request->tool->arena, "signature={%c%s%c}", quote,
                             key, quote);
  }
  holm_file_error(request->tool->context, request->model,
                  "cannot select the signature %s, whose key holds both kinds "
                  "of quote",
                  key);
  return NULL;
}

// The values of a SavedModel's variables are in its checkpoint, and the kernels
// are for TensorFlow's own ops.
static bool prepare(const Request *request, HolmOp *module) {
  Tool *tool = request->tool;
  if (holm_op_attr(module, HOLM_TFL_SCHEMA_VERSION_ATTR))
    return apply(module, "tfl-to-tf", "");
  if (!job_model_directory(tool, request->model)) return true;
  if (!request->signature) return apply(module, "freeze", "");
  const char *option = signature_option(request);
  return option && apply(module, "freeze", option);
}

static bool is_called(const HolmOp *func, const char *name) {
  HolmAttrList names =
      holm_attr_items(holm_op_attr(func, "tf_saved_model.exported_names"));
  for (size_t i = 0; i < names.size; i++) {
    if (holm_str_is(holm_attr_as_str(names.data[i]), name)) return true;
  }
  return holm_str_is(holm_attr_as_str(holm_symbol_name(func)), name);
}

// The one that is named, or else the only one that is public.
static HolmOp *find_function(const Request *request, const HolmOp *module) {
  const char *name = job_model_directory(request->tool, request->model)
                         ? NULL
                         : request->signature;
  HolmOp *only = NULL;
  size_t count = 0;
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (!holm_op_is(op, HOLM_FUNC) || !holm_func_body(op)) continue;
    if (is_called(op, name ? name : "main")) return op;
    if (holm_symbol_is_public(op) && !count++) only = op;
  }
  if (count == 1 && !name) return only;
  holm_file_error(request->tool->context, request->model,
                  "there is no signature or function '%s'; name one with "
                  "--signature",
                  name ? name : "main");
  return NULL;
}

static bool execute(const Request *request, HolmOp *func) {
  HolmArena *arena = request->tool->arena;
  HolmProgram program = holm_program_of(arena, func);
  HolmBudget budget = {0};
  HolmMachine *machine =
      holm_machine_create(arena, (HolmMachineOptions){.budget = &budget});
  HolmDatumList inputs = {0};
  HolmPortList targets = {0};
  HolmPortList outputs = {0};
  if (!read_inputs(request, &program, machine, &inputs) ||
      !find_outputs(request, &program, request->targets, "^", &targets) ||
      !find_outputs(request, &program, request->outputs, "", &outputs))
    return false;
  for (size_t i = 0; !request->outputs.size && i < program.outputs.size; i++) {
    if (!holm_tf_executor_is_control(program.outputs.data[i].value))
      HOLM_PUSH(arena, &outputs, program.outputs.data[i]);
  }
  tool_begin(request->tool, "running the model");
  for (size_t i = 0; i < targets.size; i++)
    holm_machine_run(machine, &program, inputs.data,
                     (HolmPortList){&targets.data[i], 1, 0});
  HolmDatumList values =
      holm_machine_run(machine, &program, inputs.data, outputs);
  tool_begin(request->tool, NULL);
  const HolmDatum *failure = holm_machine_failure(machine);
  return failure ? report_trouble(request, failure)
                 : write_outputs(request, outputs, values);
}

static bool run_model(void *user, HolmSource *source, OutputFile *unused) {
  (void)unused;
  const Request *request = user;
  HolmOp *module = holm_read(source, NULL);
  HolmOp *func = module && prepare(request, module)
                     ? find_function(request, module)
                     : NULL;
  return func && execute(request, func);
}

static bool read_request(Tool *tool, char **argv, Request *request) {
  Arguments *rest = &request->job.arguments;
  if (!tool_read_flags(tool, TABLE, argv, request, rest)) return false;
  if (rest->other_flags.size)
    return tool_unknown_flag(tool, rest->other_flags.data[0].name, TABLE,
                             (HolmNameList){0});
  for (size_t i = 0; i < request->inputs.size; i++) {
    if (!strchr(request->inputs.data[i], '='))
      return tool_usage_error(tool, "--input takes NAME=FILE, not '%s'",
                              request->inputs.data[i]);
  }
  if (!rest->positional.size && !request->job.help && !request->job.version)
    return tool_usage_error(tool, "name a model to run");
  request->model = job_input(tool, &request->job);
  return request->model != NULL;
}

static ExitStatus run(Tool *tool, char **argv) {
  Request request = {JOB_DEFAULTS, .tool = tool};
  if (!read_request(tool, argv, &request)) return EXIT_BAD_USAGE;
  if (request.job.version) tool_print_version(tool);
  if (request.job.help) {
    puts(
        "Usage: holm-run MODEL [--input NAME=FILE]... [FLAG]...\n\n"
        "Runs a model without TensorFlow, and writes a .npy file for each "
        "output.\n");
    tool_print_flags(tool, TABLE);
  }
  if (request.job.version || request.job.help) return EXIT_OK;
  if (!strcmp(request.job.output, "-")) request.job.output = ".";
  return job_find_plugins(tool, &request.job) &&
                 job_run_without_file(tool, &request.job, request.model,
                                      run_model, &request)
             ? EXIT_OK
             : EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
  Tool tool;
  tool_start(&tool, "holm-run");
  return tool_finish(&tool, run(&tool, argv + (argc > 0)));
}
