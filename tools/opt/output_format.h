// Which format holm-opt writes.

#ifndef HOLM_TOOLS_OPT_OUTPUT_FORMAT_H_
#define HOLM_TOOLS_OPT_OUTPUT_FORMAT_H_

#include "tools/opt/settings.h"

// Goes by the flag, the output's name, and whether the input or the output is a
// directory. Returns NULL after a diagnostic.
const char *output_format_choose(Tool *tool, const Settings *settings,
                                 const char *input);

#endif  // HOLM_TOOLS_OPT_OUTPUT_FORMAT_H_
