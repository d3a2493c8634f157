// holm-plugin: makes, inspects, packs and installs plugins.

#include <stdio.h>

#include "holm/strings.h"
#include "tools/plugin/commands.h"

typedef struct Command {
  const char *name;
  const char *operands;  // As the help shows them.
  size_t min_operands;
  size_t max_operands;
  bool (*run)(const Request *request);
  const char *help;
} Command;

static const Command COMMANDS[] = {
    {"new", "NAME", 1, 1, command_new, "Make a folder with a working pass"},
    {"describe", "PLUGIN", 1, 1, command_describe,
     "Print the manifest of a .so or a package"},
    {"list", "", 0, 0, command_list, "List the plugins, and load none"},
    {"check", "[PLUGIN]...", 0, SIZE_MAX, command_check,
     "Load these plugins, or all, and check them"},
    {"pack", "PLUGIN", 1, 1, command_pack,
     "Make NAME-VERSION.tar.gz of a plugin"},
    {"install", "PACKAGE...", 1, SIZE_MAX, command_install,
     "Install or upgrade plugins"},
    {"remove", "NAME...", 1, SIZE_MAX, command_remove,
     "Remove installed plugins"},
    {"index", "", 0, 0, command_index,
     "Index the installation's plugins, for a quicker start"},
};

static const Flag FLAGS[] = {
    {"o", "FILE", FLAG_TEXT, offsetof(Request, output),
     "Where describe or pack writes"},
    {"plugin-dir", "DIR", FLAG_LIST, offsetof(Request, plugin_dirs),
     "Look here first; install and remove here"},
    {"no-default-plugins", NULL, FLAG_SWITCH,
     offsetof(Request, no_default_plugins),
     "Skip HOLM_PLUGIN_PATH and the installation"},
    {"force", NULL, FLAG_SWITCH, offsetof(Request, force),
     "Remove a plugin even if others need it"},
    TOOL_COLOR_FLAG,
    {"version", NULL, FLAG_SWITCH, offsetof(Request, version),
     "Print the version"},
    {"help", NULL, FLAG_SWITCH, offsetof(Request, help), "Print this help"},
    {"h", NULL, FLAG_SWITCH, offsetof(Request, help), NULL},
};

static const FlagTable FLAG_TABLE = {FLAGS, HOLM_COUNT(FLAGS)};

static void print_help(Tool *tool) {
  puts(
      "Usage: holm-plugin COMMAND [FLAG]...\n\n"
      "A plugin is native code, and runs with your rights. `check`, `pack` "
      "and\n"
      "`describe` on a .so load it; the other commands load "
      "nothing.\n\nCommands:");
  for (size_t i = 0; i < HOLM_COUNT(COMMANDS); i++) {
    tool_print_entry(2,
                     holm_arena_format(tool->arena, "%s %s", COMMANDS[i].name,
                                       COMMANDS[i].operands),
                     COMMANDS[i].help);
  }
  puts("\nFlags:");
  tool_print_flags(tool, FLAG_TABLE);
}

// Returns NULL after reporting a wrong command line.
static const Command *find_command(Tool *tool, HolmNameList words) {
  if (!words.size) {
    tool_usage_error(tool, "expected a command; see --help");
    return NULL;
  }
  HolmSuggestion suggestion = {.typed = holm_str(words.data[0])};
  for (size_t i = 0; i < HOLM_COUNT(COMMANDS); i++) {
    const Command *command = &COMMANDS[i];
    holm_suggestion_offer(&suggestion, holm_str(command->name));
    if (strcmp(command->name, words.data[0]) != 0) continue;
    size_t count = words.size - 1;
    if (count >= command->min_operands && count <= command->max_operands)
      return command;
    tool_usage_error(tool, "expected: holm-plugin %s %s", command->name,
                     command->operands);
    return NULL;
  }
  tool_usage_error(tool, "unknown command '%s'%s", words.data[0],
                   holm_suggestion_hint(tool->arena, &suggestion, ""));
  return NULL;
}

static ExitStatus run(Tool *tool, char **argv) {
  Request request = {.tool = tool};
  Arguments arguments = {0};
  if (!tool_read_flags(tool, FLAG_TABLE, argv, &request, &arguments))
    return EXIT_BAD_USAGE;
  if (arguments.other_flags.size) {
    tool_unknown_flag(tool, arguments.other_flags.data[0].name, FLAG_TABLE,
                      (HolmNameList){0});
    return EXIT_BAD_USAGE;
  }
  if (request.version || request.help) {
    (request.version ? tool_print_version : print_help)(tool);
    return EXIT_OK;
  }
  HolmNameList words = arguments.positional;
  const Command *command = find_command(tool, words);
  if (!command) return EXIT_BAD_USAGE;
  request.operands = (HolmNameList){words.data + 1, words.size - 1, 0};
  return command->run(&request) ? EXIT_OK : EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
  Tool tool;
  tool_start(&tool, "holm-plugin");
  return tool_finish(&tool, run(&tool, argv + (argc > 0)));
}
