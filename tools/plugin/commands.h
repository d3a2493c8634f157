// The commands of holm-plugin. Each returns false after a diagnostic.

#ifndef HOLM_TOOLS_PLUGIN_COMMANDS_H_
#define HOLM_TOOLS_PLUGIN_COMMANDS_H_

#include "tools/lib/tool.h"

typedef struct Request {
  Tool *tool;
  HolmNameList operands;  // What follows the command.
  const char *output;     // NULL unless -o is given.
  HolmNameList plugin_dirs;
  bool no_default_plugins;
  bool force;
  bool help;
  bool version;
} Request;

// scaffold.c
bool command_new(const Request *request);

// inspect.c
bool command_describe(const Request *request);
bool command_list(const Request *request);
bool command_check(const Request *request);
bool command_pack(const Request *request);

// install.c
bool command_install(const Request *request);
bool command_remove(const Request *request);
bool command_index(const Request *request);

#endif  // HOLM_TOOLS_PLUGIN_COMMANDS_H_
