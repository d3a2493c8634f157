// Between the files of the command line and the ports of a program.

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

#include "holm/strings.h"
#include "tools/lib/paths.h"
#include "tools/run/npy.h"
#include "tools/run/request.h"

static bool report_unknown_name(const Request *request, const char *kind,
                                HolmStr name, HolmPortList ports) {
  enum { MOST_LISTED = 8 };
  HolmArena *arena = request->tool->arena;
  const char *list = ports.size ? "" : " none";
  for (size_t i = 0; i < ports.size && i < MOST_LISTED; i++)
    list = holm_arena_format(arena, "%s%s '%s'", list, i ? "," : "",
                             ports.data[i].name);
  return holm_file_error(request->tool->context, request->model,
                         "there is no %s '%.*s'; the model has%s%s", kind,
                         HOLM_STR_ARG(name), list,
                         ports.size > MOST_LISTED ? " and more" : "");
}

// ## Inputs

static const HolmDatum *read_input(const Request *request, HolmMachine *machine,
                                   HolmPort port, const char *path) {
  HolmContext *context = request->tool->context;
  const HolmSource *source = holm_source_from_file(context, path);
  const HolmType *type = holm_value_type(port.value);
  HolmTensor tensor;
  if (!source ||
      !npy_read(request->tool->arena, source, holm_type_element(type), &tensor))
    return NULL;
  if (holm_shape_is_compatible(tensor.shape, holm_type_shape(type)))
    return holm_machine_tensor(machine, &tensor);
  holm_file_error(
      context, path, "this is a %s, but the input '%s' is a %s",
      holm_type_text(holm_type_tensor(tensor.element, tensor.shape)), port.name,
      holm_type_text(type));
  return NULL;
}

bool read_inputs(const Request *request, const HolmProgram *program,
                 HolmMachine *machine, HolmDatumList *inputs) {
  HolmPortList ports = program->inputs;
  for (size_t i = 0; i < ports.size; i++)
    HOLM_PUSH(request->tool->arena, inputs, NULL);
  for (size_t i = 0; i < request->inputs.size; i++) {
    HolmStr path = holm_str(request->inputs.data[i]);
    HolmStr name = holm_str_take_until(&path, '=');
    if (holm_str_ends_with(name, ":0")) name.size -= 2;
    size_t at = 0;
    while (at < ports.size && !holm_str_is(name, ports.data[at].name)) at++;
    if (at == ports.size)
      return report_unknown_name(request, "input", name, ports);
    inputs->data[at] = read_input(request, machine, ports.data[at], path.data);
    if (!inputs->data[at]) return false;
  }
  return true;
}

// ## Outputs

bool find_outputs(const Request *request, const HolmProgram *program,
                  HolmNameList names, const char *prefix, HolmPortList *ports) {
  HolmArena *arena = request->tool->arena;
  for (size_t i = 0; i < names.size; i++) {
    HolmPort port = holm_program_output(
        arena, program,
        holm_arena_format(arena, "%s%s", prefix, names.data[i]));
    if (!port.value)
      return report_unknown_name(request, *prefix ? "node" : "output",
                                 holm_str(names.data[i]), program->outputs);
    HOLM_PUSH(arena, ports, port);
  }
  return true;
}

bool report_trouble(const Request *request, const HolmDatum *trouble) {
  return trouble->culprit
             ? holm_op_error(trouble->culprit, "%s", trouble->reason)
             : holm_file_error(request->tool->context, request->model,
                               "the model %s", trouble->reason);
}

// A name becomes one part of a path, whatever is in it.
static const char *path_for(const Request *request, const char *name,
                            HolmNameList taken) {
  HolmArena *arena = request->tool->arena;
  const char *output = request->job.output;
  if (holm_str_ends_with(holm_str(output), ".npy")) return output;
  char *stem = holm_arena_copy(arena, holm_str(name));
  for (char *c = stem; *c; c++) {
    if (!isalnum((unsigned char)*c) && (c == stem || *c != '-')) *c = '_';
  }
  const char *path = holm_arena_format(arena, "%s/%.200s.npy", output, stem);
  for (size_t n = 2; holm_names_contain(taken, path); n++)
    path = holm_arena_format(arena, "%s/%.200s.%zu.npy", output, stem, n);
  return path;
}

static bool check_output(const Request *request, HolmPort port,
                         const HolmDatum *value, const char *path) {
  Tool *tool = request->tool;
  if (value->kind >= HOLM_DATUM_UNKNOWN) return report_trouble(request, value);
  if (value->kind != HOLM_DATUM_TENSOR)
    return holm_error(
        tool->context, holm_value_loc(port.value),
        "the output '%s' is %s; name others with --output", port.name,
        value->kind == HOLM_DATUM_DEAD ? "in a branch that did not run"
                                       : "no tensor");
  for (size_t i = 0; i < request->inputs.size; i++) {
    if (path_is_same(path, strchr(request->inputs.data[i], '=') + 1))
      return holm_file_error(tool->context, path,
                             "this is an input; give another place with -o");
  }
  return job_check_file(tool, request->model, path);
}

bool write_outputs(const Request *request, HolmPortList ports,
                   HolmDatumList values) {
  Tool *tool = request->tool;
  const char *output = request->job.output;
  bool is_file = holm_str_ends_with(holm_str(output), ".npy");
  if (is_file && ports.size != 1)
    return holm_file_error(tool->context, output,
                           "there are %zu outputs; name a directory, or one "
                           "output with --output",
                           ports.size);
  HolmNameList paths = {0};
  for (size_t i = 0; i < ports.size; i++) {
    HOLM_PUSH(tool->arena, &paths,
              path_for(request, ports.data[i].name, paths));
    if (!check_output(request, ports.data[i], values.data[i], paths.data[i]))
      return false;
  }
  if (!is_file && !path_make_directories(tool->arena, output))
    return holm_file_error(tool->context, output,
                           "cannot make this directory: %s", strerror(errno));
  for (size_t i = 0; i < ports.size; i++) {
    const HolmTensor *tensor = &values.data[i]->tensor;
    if (!output_file_save(tool->context, paths.data[i],
                          npy_write(tool->arena, tensor)))
      return false;
    printf("%s: %s\n", paths.data[i],
           holm_type_text(holm_type_tensor(tensor->element, tensor->shape)));
  }
  return true;
}
