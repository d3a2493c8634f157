// What every command-line tool does alike: start-up, flags and messages.

#ifndef HOLM_TOOLS_LIB_TOOL_H_
#define HOLM_TOOLS_LIB_TOOL_H_

#include "holm/holm.h"

HOLM_BEGIN_DECLS

typedef enum ExitStatus {
  EXIT_OK = 0,
  EXIT_BAD_INPUT = 1,
  EXIT_BAD_USAGE = 2,
} ExitStatus;

// What a tool is doing, for the progress line and the report of a crash. Any
// field may be NULL.
typedef struct Activity {
  const char *text;     // Such as "reading the input".
  const char *symbol;   // The function that it is at.
  const char *library;  // The plugin that does it.
} Activity;

typedef struct Tool {
  const char *name;
  HolmContext *context;  // Prints its diagnostics to standard error.
  HolmArena *arena;
  const char *input;    // The file that it is working on, or NULL.
  HolmNameList errors;  // The first few that were printed, a line for each.
  bool has_reported_error;
  bool has_blamed_a_file;  // Some error named a file.
  bool has_color;
  Activity activity;
} Tool;

// `tool` must stay where it is.
void tool_start(Tool *tool, const char *name);

// Returns the status for `main` to return. A run whose only fault is a closed
// pipe ends here, by SIGPIPE and without a word.
int tool_finish(Tool *tool, ExitStatus status);

// Starts an activity, whose text must stay as it is. With NULL, there is none.
void tool_begin(Tool *tool, const char *activity);

// Prints a diagnostic to standard error. `tool` is a Tool *.
void tool_print_diagnostic(void *tool, const HolmDiagnostic *diagnostic);

// The context's usual handler. It adds the name of the input, which the
// locations in a model lack.
void tool_handle_diagnostic(void *tool, const HolmDiagnostic *diagnostic);

// Reports a wrong command line, and returns false.
bool tool_usage_error(Tool *tool, const char *format, ...) HOLM_PRINTF(2);

void tool_print_version(Tool *tool);

// Tells the context of the plugins in `dirs`, and then of the default ones.
// Goes on after a diagnostic, and then returns false.
bool tool_find_plugins(Tool *tool, HolmNameList dirs, bool with_defaults);

// The names, in order, of all that the plugins provide of one kind, such as
// "format".
HolmNameList tool_provided_names(Tool *tool, const char *kind);

// What a flag takes, and the type of the field that it sets.
typedef enum FlagKind {
  FLAG_SWITCH,         // bool. `=true` or `=false` may follow.
  FLAG_NUMBER,         // int64_t, which is not negative.
  FLAG_TEXT,           // const char *
  FLAG_SOLE_TEXT,      // The same, but a second use of the flag is an error.
  FLAG_OPTIONAL_TEXT,  // The same, but the flag alone sets it to "".
  FLAG_LIST,           // HolmNameList, with an item for each use of the flag.
  FLAG_COLOR,          // None: it sets the tool's `has_color`.
} FlagKind;

typedef struct Flag {
  const char *name;   // Without dashes. It may be given with one or two.
  const char *value;  // What to call its value in the help, if it takes one.
  FlagKind kind;
  size_t offset;     // Of its field in the tool's settings.
  const char *help;  // NULL to leave it out of the help.
} Flag;

// A row for the table of every tool.
#define TOOL_COLOR_FLAG                          \
  {                                              \
    "color", "auto|always|never", FLAG_COLOR, 0, \
        "Whether to colour diagnostics"          \
  }

typedef struct FlagTable {
  const Flag *data;
  size_t size;
} FlagTable;

// The flag of this name, which has no dashes, or NULL.
const Flag *tool_find_flag(FlagTable flags, HolmStr name);

// A flag that is not in the table.
typedef struct OtherFlag {
  HolmStr name;
  HolmStr value;
} OtherFlag;

// What is left of a command line when the flags in the table are taken out.
typedef struct Arguments {
  HolmNameList positional;
  HOLM_LIST(OtherFlag) other_flags;
} Arguments;

// Reads `argv`, which ends in NULL, into `settings` and `*rest`. Returns false
// after reporting a wrong command line.
bool tool_read_flags(Tool *tool, FlagTable flags, char **argv, void *settings,
                     Arguments *rest);

// The same, but first reads the words of the environment's `variable`.
bool tool_read_preset_flags(Tool *tool, FlagTable flags, const char *variable,
                            char **argv, void *settings, Arguments *rest);

// Reports a flag that nothing knows, with the nearest of `flags` and `others`.
bool tool_unknown_flag(Tool *tool, HolmStr name, FlagTable flags,
                       HolmNameList others);

// Prints one entry of a help text, indented by `indent`.
void tool_print_entry(int indent, const char *term, const char *help);

void tool_print_flags(Tool *tool, FlagTable flags);

HOLM_END_DECLS

#endif  // HOLM_TOOLS_LIB_TOOL_H_
