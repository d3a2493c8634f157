#include "tools/opt/output_format.h"

#include <strings.h>
#include <unistd.h>

#include "core/io/format.h"
#include "core/support/strings.h"
#include "tools/lib/gzip.h"
#include "tools/lib/paths.h"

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

const char *output_format_choose(Tool *tool, const Settings *settings,
                                 const char *input) {
  if (settings->output_format) return settings->output_format;
  HolmContext *context = tool->context;
  const char *output = settings->job.output;
  const char *model = job_model_directory(tool, input);
  const char *main_file = model ? holm_format_main_file(context, model) : NULL;
  if (holm_str_ends_with(holm_str(output), "/") || path_is_directory(output)) {
    return main_file ? holm_format_of_path(context, main_file)
                     : only_directory_format(context, output);
  }

  const char *format = holm_format_of_path(context, output);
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
