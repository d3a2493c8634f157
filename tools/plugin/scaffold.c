// holm-plugin new: a folder with a pass, its test and its BUILD file.

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "holm/strings.h"
#include "tools/lib/output_file.h"
#include "tools/opt/settings.h"
#include "tools/plugin/commands.h"
#include "tools/plugin/templates.h"

#define PLACEHOLDER "@NAME@"
#define INSTALLED_PLUGINS "/lib/holm/plugins"

static bool write_template(Tool *tool, const char *dir, const char *file_name,
                           const char *text) {
  const char *path = holm_arena_format(tool->arena, "%s/%s", dir, file_name);
  OutputFile *file =
      output_file_open(tool->context, tool->arena, path, OUTPUT_MODE);
  if (!file) return false;
  for (const char *mark; (mark = strstr(text, PLACEHOLDER));
       text = mark + strlen(PLACEHOLDER)) {
    output_file_write(file, holm_str_between(text, mark));
    output_file_write(file, holm_str(holm_path_base(dir)));
  }
  output_file_write(file, holm_str(text));
  return output_file_commit(file);
}

// Returns `path` as one word of a shell command.
static const char *quoted(HolmArena *arena, const char *path) {
  if (!strpbrk(path, " \t\n\"#$&'()*;<>?[\\]`{|}~!")) return path;
  const char *word = "'";
  for (const char *quote; (quote = strchr(path, '\'')); path = quote + 1)
    word = holm_arena_format(arena, "%s%.*s'\\''", word, (int)(quote - path),
                             path);
  return holm_arena_format(arena, "%s%s'", word, path);
}

static void print_next_steps(Tool *tool, const char *dir) {
  const char *name = holm_path_base(dir);
  const char *plugins = holm_context_installed_plugin_dir(tool->context);
  const char *prefix = "PREFIX";
  if (plugins && holm_str_ends_with(holm_str(plugins), INSTALLED_PLUGINS)) {
    prefix = holm_arena_copy(
        tool->arena,
        (HolmStr){plugins, strlen(plugins) - strlen(INSTALLED_PLUGINS)});
  }
  printf(
      "Made %s. To build the pass and run it:\n\n"
      "  cd %s\n"
      "  cc -shared -fPIC -I %s/include %s.c %s/lib/libholm_sdk.a -o %s.so\n"
      "  holm-opt --load-pass=./%s.so --%s %s_test.mlir\n",
      dir, quoted(tool->arena, dir), quoted(tool->arena, prefix), name,
      quoted(tool->arena, prefix), name, name, name, name);
}

bool command_new(const Request *request) {
  Tool *tool = request->tool;
  const char *dir = request->operands.data[0];
  const char *name = holm_path_base(dir);
  if (!holm_manifest_allows_name(holm_str(name))) {
    return holm_error(
        tool->context, holm_loc_unknown(),
        "'%s' cannot name a pass: use letters and digits, with - or _ "
        "between them",
        name);
  }
  if (tool_find_flag(settings_flags(tool->arena), holm_str(name))) {
    return holm_error(
        tool->context, holm_loc_unknown(),
        "'%s' cannot name a pass: holm-opt has a flag --%s of its own", name,
        name);
  }
  if (mkdir(dir, DIRECTORY_MODE) != 0)
    return holm_file_error(tool->context, dir, "cannot make this folder: %s",
                           strerror(errno));
  if (!write_template(tool, dir, holm_arena_format(tool->arena, "%s.c", name),
                      TEMPLATE_PASS_C) ||
      !write_template(tool, dir,
                      holm_arena_format(tool->arena, "%s_test.mlir", name),
                      TEMPLATE_TEST_MLIR) ||
      !write_template(tool, dir, "BUILD", TEMPLATE_BUILD))
    return false;
  print_next_steps(tool, dir);
  return true;
}
