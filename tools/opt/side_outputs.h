// The files that a run writes besides its output: the reproducer, and those of
// instruments.

#ifndef HOLM_TOOLS_OPT_SIDE_OUTPUTS_H_
#define HOLM_TOOLS_OPT_SIDE_OUTPUTS_H_

#include "tools/opt/settings.h"

// Returns false, after a diagnostic, if one would take the place of something
// that the run reads or writes, or has a model's name. `directory_format` is
// that of the output, or NULL if that is a file.
bool side_outputs_check(Tool *tool, const Settings *settings, const char *input,
                        const char *directory_format);

#endif  // HOLM_TOOLS_OPT_SIDE_OUTPUTS_H_
