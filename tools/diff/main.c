// holm-diff: says what differs between two models, of any formats.

#include <stddef.h>

#include "holm/source.h"
#include "tools/diff/compare.h"
#include "tools/lib/faults.h"
#include "tools/lib/gzip.h"
#include "tools/lib/job.h"
#include "tools/lib/paths.h"
#include "tools/lib/tool.h"

// As for diff.
#define EXIT_DIFFERENT EXIT_BAD_INPUT
#define EXIT_TROUBLE EXIT_BAD_USAGE

typedef struct Settings {
  JobSettings job;  // Only for the plugins.
  bool is_brief;
  bool allow_unknown_dialects;
  bool help;
  bool version;
} Settings;

#define FIELD(name) offsetof(Settings, name)

static const Flag FLAGS[] = {
    {"brief", NULL, FLAG_SWITCH, FIELD(is_brief),
     "Only say whether they differ"},
    {"q", NULL, FLAG_SWITCH, FIELD(is_brief), NULL},
    {"load-pass", "PLUGIN", FLAG_LIST, FIELD(job.plugins),
     "Load a plugin, such as a dialect or a format"},
    {"plugin-dir", "DIR", FLAG_LIST, FIELD(job.plugin_dirs),
     "Look for plugins in DIR first"},
    {"allow-unregistered-dialect", NULL, FLAG_SWITCH,
     FIELD(allow_unknown_dialects), "Accept unknown dialects unchecked"},
    TOOL_COLOR_FLAG,
    {"version", NULL, FLAG_SWITCH, FIELD(version), "Print the version"},
    {"help", NULL, FLAG_SWITCH, FIELD(help), "Print this help"},
    {"h", NULL, FLAG_SWITCH, FIELD(help), NULL},
};

static bool keep(void *user, HolmStr bytes) {
  HolmSourceBuffer *buffer = user;
  if (!holm_source_buffer_reserve(buffer, bytes.size + 1)) return false;
  memcpy(buffer->data + buffer->size, bytes.data, bytes.size);
  buffer->size += bytes.size;
  return true;
}

// The listing lives as long as the context.
static bool list(Tool *tool, const char *path, HolmStr *listing) {
  HolmContext *context = tool->context;
  const char *file =
      path_is_directory(path) ? holm_format_main_file(context, path) : path;
  if (!file)
    return holm_file_error(context, path,
                           "this directory holds no model of a known format");
  tool_begin(tool, "reading a model");
  tool->input = file;
  HolmSource *source = holm_source_from_file(context, file);
  if (source) source = gzip_expand(source);
  HolmOp *module = source ? holm_read(source, NULL) : NULL;
  const HolmFormatDef *format =
      module ? holm_format_find(context, "listing") : NULL;
  HolmSourceBuffer buffer = {0};
  bool ok = format && format->write(module, (HolmSink){keep, &buffer});
  if (buffer.data)
    *listing =
        holm_source_bytes(holm_source_from_buffer(context, file, buffer));
  tool->input = NULL;
  return ok;
}

static ExitStatus compare(Tool *tool, const Settings *settings,
                          HolmNameList paths) {
  HolmStr before = {0}, after = {0};
  holm_context_allow_unknown_dialects(tool->context,
                                      settings->allow_unknown_dialects);
  if (!job_find_plugins(tool, &settings->job) ||
      !list(tool, paths.data[0], &before) ||
      !list(tool, paths.data[1], &after) || !faults_check_inputs(tool->context))
    return EXIT_TROUBLE;
  tool_begin(tool, NULL);
  if (!compare_listings(tool->context, tool->arena, before, after,
                        settings->is_brief ? NULL : stdout))
    return EXIT_OK;
  if (settings->is_brief)
    printf("Models %s and %s differ\n", paths.data[0], paths.data[1]);
  return EXIT_DIFFERENT;
}

static ExitStatus run(Tool *tool, char **argv) {
  FlagTable flags = {FLAGS, HOLM_COUNT(FLAGS)};
  Settings settings = {0};
  Arguments rest = {0};
  if (!tool_read_flags(tool, flags, argv, &settings, &rest))
    return EXIT_TROUBLE;
  if (settings.version) {
    tool_print_version(tool);
  } else if (settings.help) {
    puts(
        "Usage: holm-diff BEFORE AFTER [FLAG]...\n\n"
        "Prints a line for each node, signature or variable that was removed "
        "(-),\n"
        "added (+) or changed (~). The status is 0 if there is none, 1 if "
        "there is,\n"
        "and 2 after an error.\n\nFlags:");
    tool_print_flags(tool, flags);
  } else if (rest.other_flags.size) {
    tool_unknown_flag(tool, rest.other_flags.data[0].name, flags,
                      (HolmNameList){0});
    return EXIT_TROUBLE;
  } else if (rest.positional.size != 2) {
    tool_usage_error(tool, "expected two models, but got %zu",
                     rest.positional.size);
    return EXIT_TROUBLE;
  } else {
    return compare(tool, &settings, rest.positional);
  }
  return EXIT_OK;
}

int main(int argc, char **argv) {
  Tool tool;
  tool_start(&tool, "holm-diff");
  return tool_finish(&tool, run(&tool, argv + (argc > 0)));
}
