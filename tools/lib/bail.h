// Ending a run on the spot, from a signal handler on any thread, without
// leaving anything half written.

#ifndef HOLM_TOOLS_LIB_BAIL_H_
#define HOLM_TOOLS_LIB_BAIL_H_

#include "tools/lib/tool.h"

HOLM_BEGIN_DECLS

typedef enum BailOccasion {
  BAIL_ALWAYS,
  BAIL_AFTER_CRASH,
} BailOccasion;

// From now on, `tool` is the one whose run may end so. With NULL, none is.
void bail_watch(Tool *tool);

// Has `action(data)` called if the run ends so while `arena` lives. The latest
// runs first. It had better not call malloc, which may be what was cut short.
void bail_defer(HolmArena *arena, BailOccasion occasion,
                void (*action)(void *data), void *data);

// The tool that is watched, or NULL, as in a child that a plugin has forked.
Tool *bail_tool(void);

// Returns that tool, for the caller to report and end the process. Returns NULL
// if this thread has begun before. Any other thread that calls it then waits
// for the end.
Tool *bail_begin(void);

// Runs the actions for an occasion, and those for all.
void bail_run_actions(BailOccasion occasion);

// Reports that `event` came during the tool's activity. `cause` may be NULL.
void bail_report(Tool *tool, const char *event, const char *cause);

// Prints a diagnostic without a location, and without calling malloc.
void bail_print(Tool *tool, HolmSeverity severity, const char *format, ...)
    HOLM_PRINTF(3);

HOLM_END_DECLS

#endif  // HOLM_TOOLS_LIB_BAIL_H_
