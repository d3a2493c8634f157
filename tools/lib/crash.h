// Turning a crash, as of a plugin, into an error that says where it happened.

#ifndef HOLM_TOOLS_LIB_CRASH_H_
#define HOLM_TOOLS_LIB_CRASH_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// From now on a fatal signal or a call of `exit` is reported with the
// activity of bail_tool, and ends the process with EXIT_BAD_INPUT. A sanitizer
// keeps its own report and status.
void crash_watch(void);

HOLM_END_DECLS

#endif  // HOLM_TOOLS_LIB_CRASH_H_
