// A line on the terminal that says what a long run is doing.
//
// There is one terminal, so there is one such line in a process. It shows only
// once the run has lasted two seconds, and gives way to all that is printed
// to the terminal through `stderr` or `stdout`, also by plugins.

#ifndef HOLM_TOOLS_LIB_PROGRESS_H_
#define HOLM_TOOLS_LIB_PROGRESS_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Starts the clock. Standard error must be a terminal, and nothing printed yet.
// Without this call, the others do nothing.
void progress_start(const char *tool_name);

// Sets the text, such as "reading the input", which must stay as it is. With
// NULL, the line is empty.
void progress_show(const char *activity);

// Clears the line for good. This is safe after a crash.
void progress_stop(void);

HOLM_END_DECLS

#endif  // HOLM_TOOLS_LIB_PROGRESS_H_
