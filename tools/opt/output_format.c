#include "tools/opt/output_format.h"

#include <strings.h>
#include <unistd.h>

#include "holm/strings.h"
#include "tools/lib/gzip.h"
#include "tools/lib/paths.h"
#include "tools/lib/suffixes.h"

// How the name of a format's twin in text ends, as in "graphdef-text".
#define TEXT_TWIN "-text"

// The one format whose models are directories, or NULL after a diagnostic.
static const char *only_directory_format(HolmContext *context,
                                         const char *output) {
  HolmNameList formats = {0};
  HolmArena *arena = holm_arena_create();
  for (size_t i = 0; i < holm_context_num_plugins(context); i++) {
    HolmNameList provides = holm_context_plugin(context, i)->provides;
    for (size_t j = 0; j < provides.size; j++) {
      if (!holm_str_starts_with(holm_str(provides.data[j]), "file:")) continue;
      const char *format =
          holm_format_of_path(context, provides.data[j] + strlen("file:"));
      if (format && !holm_names_contain(formats, format))
        HOLM_PUSH(arena, &formats, format);
    }
  }
  const char *only = formats.size == 1 ? formats.data[0] : NULL;
  if (!only) {
    holm_file_error(context, output, "this names a directory, but %s",
                    formats.size ? "several formats are written as one; choose "
                                   "with --output-format"
                                 : "no format is written as one");
  }
  holm_arena_destroy(arena);
  return only;
}

// Whether `output`, whose suffix no format owns, is meant as a file of text.
static bool names_text(const char *output) {
  const char *dot = strrchr(output, '.');
  return strcmp(output, "-") == 0 || access(output, F_OK) == 0 ||
         gzip_owns_path(output) ||
         (dot && !strcasecmp(dot, "." HOLM_FORMAT_TEXT));
}

// Returns NULL after a diagnostic.
static const char *format_of_output(Tool *tool, const char *input,
                                    const char *output) {
  HolmContext *context = tool->context;
  const char *model = job_model_directory(tool, input);
  const char *main_file = model ? holm_format_main_file(context, model) : NULL;
  if (holm_str_ends_with(holm_str(output), "/") || path_is_directory(output)) {
    return main_file ? holm_format_of_path(context, main_file)
                     : only_directory_format(context, output);
  }

  const char *format = suffix_format(context, tool->arena, output);
  if (format && holm_format_is_directory(context, format)) {
    holm_file_error(
        context, output,
        "this file is only a part of a model; give -o the directory");
    return NULL;
  }
  if (!format || strcmp(format, HOLM_FORMAT_TEXT) != 0) return format;
  return main_file && !names_text(output)
             ? holm_format_of_path(context, main_file)
             : format;
}

// Whether both end alike, as a.bin and b.bin do, in a suffix other than .mlir.
static bool share_suffix(Tool *tool, const char *input, const char *output) {
  const char *suffix = suffix_of(tool->arena, output);
  return *suffix && strcmp(suffix, "." HOLM_FORMAT_TEXT) != 0 &&
         strcmp(suffix, suffix_of(tool->arena, input)) == 0;
}

bool output_format_choose(Tool *tool, const Settings *settings,
                          const char *input, const char **format) {
  const char *output = settings->job.output;
  bool is_file = !job_model_directory(tool, input);
  *format = settings->output_format;
  if (*format || (is_file && path_is_input(output, input))) return true;
  *format = format_of_output(tool, input, output);
  if (!*format) return false;
  if (is_file && strcmp(*format, HOLM_FORMAT_TEXT) == 0 &&
      share_suffix(tool, input, output))
    *format = NULL;
  return true;
}

bool output_format_will_be_directory(Tool *tool, const Settings *settings) {
  const char *output = settings->job.output;
  HolmNameList inputs = settings->job.arguments.positional;
  if (holm_str_ends_with(holm_str(output), "/") || path_is_directory(output))
    return true;
  if (inputs.size != 1 || !job_model_directory(tool, inputs.data[0]))
    return false;
  const char *format = settings->output_format;
  if (!format) format = holm_format_of_path(tool->context, output);
  if (!format || strcmp(format, HOLM_FORMAT_TEXT) == 0)
    return !settings->output_format && !names_text(output);
  return holm_context_provider(
             tool->context,
             holm_arena_format(tool->arena, "format:%s", format)) &&
         holm_format_is_directory(tool->context, format);
}

const char *output_format_like(Tool *tool, const HolmSource *source,
                               const char *reader) {
  HolmStr stem = holm_str(reader);
  if (holm_str_ends_with(stem, TEXT_TWIN)) stem.size -= strlen(TEXT_TWIN);
  // Each of two twins may read what the other writes.
  const char *twin = holm_arena_format(
      tool->arena, "format:%.*s%s", HOLM_STR_ARG(stem),
      holm_looks_like_text(holm_source_bytes(source)) ? TEXT_TWIN : "");
  return holm_context_provider(tool->context, twin) ? twin + strlen("format:")
                                                    : reader;
}
