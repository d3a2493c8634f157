// Turning a crash, as of a plugin, into an error that says where it happened.

#ifndef HOLM_TOOLS_LIB_CRASH_H_
#define HOLM_TOOLS_LIB_CRASH_H_

#include "tools/lib/tool.h"

HOLM_BEGIN_DECLS

// From now on a fatal signal or a call of `exit` is reported with the tool's
// activity, and ends the process with EXIT_BAD_INPUT. A sanitizer keeps its own
// report and status.
void crash_watch(Tool *tool);

// Ends that.
void crash_unwatch(void);

// Calls `action(data)` after the report of a crash that comes while `arena`
// lives. The latest runs first. It had better not call malloc, whose heap may
// be damaged.
void crash_defer(HolmArena *arena, void (*action)(void *data), void *data);

// Prints a diagnostic without a location, and without calling malloc.
void crash_print(Tool *tool, HolmSeverity severity, const char *format, ...)
    HOLM_PRINTF(3);

HOLM_END_DECLS

#endif  // HOLM_TOOLS_LIB_CRASH_H_
