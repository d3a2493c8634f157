// Which format holm-opt writes.

#ifndef HOLM_TOOLS_OPT_OUTPUT_FORMAT_H_
#define HOLM_TOOLS_OPT_OUTPUT_FORMAT_H_

#include "tools/opt/settings.h"

// Goes by the flag, the output's name, and whether the input or the output is a
// directory. Sets `*format` to NULL if the output is to be what the input turns
// out to be. Returns false after a diagnostic.
bool output_format_choose(Tool *tool, const Settings *settings,
                          const char *input, const char **format);

// The format that writes what `source` is, which `reader` has read.
const char *output_format_like(Tool *tool, const HolmSource *source,
                               const char *reader);

// Whether that will choose a format whose models are directories. This reports
// nothing of a wrong command line.
bool output_format_will_be_directory(Tool *tool, const Settings *settings);

#endif  // HOLM_TOOLS_OPT_OUTPUT_FORMAT_H_
