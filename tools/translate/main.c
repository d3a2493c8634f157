// holm-translate: converts between a model format and MLIR text, with the flags
// of TensorFlow's tf-mlir-translate and flatbuffer_translate.

#include "tools/lib/paths.h"
#include "tools/lib/suffixes.h"
#include "tools/translate/translations.h"

static HolmOp *import(HolmSource *source, const void *user) {
  const Request *request = user;
  return request->def->read(source, request->options);
}

// TensorFlow's tools end a text in local scope without a newline.
typedef struct Trimmer {
  OutputFile *output;
  bool holds_newline;
} Trimmer;

static bool write_trimmed(void *user, HolmStr bytes) {
  Trimmer *trimmer = user;
  if (!bytes.size) return true;
  bool ok = !trimmer->holds_newline ||
            output_file_write(trimmer->output, holm_str("\n"));
  trimmer->holds_newline = bytes.data[bytes.size - 1] == '\n';
  bytes.size -= trimmer->holds_newline;
  return ok && output_file_write(trimmer->output, bytes);
}

static bool translate(void *user, HolmSource *source, OutputFile *output) {
  const Request *request = user;
  HolmSink sink = output_file_sink(output);
  tool_begin(request->tool, "translating the input");
  if (request->def->write) {
    const HolmOp *module = holm_read_text(source);
    return module && holm_check_types(module, HOLM_CHECK_FOR_MODEL) &&
           request->def->write(module, request->options, sink);
  }
  const HolmOp *module = holm_read_with_fallbacks(
      source, (HolmReader){request->def->name, import, request});
  HolmPrintOptions options = job_print_options(request->settings);
  options.flags |= HOLM_PRINT_VERIFIED;
  Trimmer trimmer = {output, false};
  if (request->settings->print_local)
    sink = (HolmSink){write_trimmed, &trimmer};
  return module && holm_write_text(module, options, sink);
}

static bool check_output(const Request *request, const char *input) {
  Tool *tool = request->tool;
  const char *output = request->settings->output;
  if (path_is_input(output, input)) {
    return holm_file_error(tool->context, output,
                           "this is the input, which would change its format; "
                           "name another file");
  }
  return request->def->write ||
         suffix_check_text(tool->context, tool->arena, output);
}

static ExitStatus run(Tool *tool, char **argv) {
  JobSettings settings;
  if (!translations_read_settings(tool, argv, &settings)) return EXIT_BAD_USAGE;
  if (settings.version) {
    tool_print_version(tool);
    return EXIT_OK;
  }
  if (!job_find_plugins(tool, &settings)) return EXIT_BAD_INPUT;
  if (settings.help) {
    translations_print_help(tool);
    return EXIT_OK;
  }

  Request request;
  const char *input = translations_read_request(tool, argv, &settings, &request)
                          ? job_input(tool, request.settings)
                          : NULL;
  if (!input) return tool->has_blamed_a_file ? EXIT_BAD_INPUT : EXIT_BAD_USAGE;
  return check_output(&request, input) &&
                 job_run(tool, request.settings, input, translate, &request)
             ? EXIT_OK
             : EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
  Tool tool;
  tool_start(&tool, "holm-translate");
  return tool_finish(&tool, run(&tool, argv + (argc > 0)));
}
