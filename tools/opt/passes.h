// The passes that holm-opt knows, and those that its command line asks for.

#ifndef HOLM_TOOLS_OPT_PASSES_H_
#define HOLM_TOOLS_OPT_PASSES_H_

#include "tools/opt/settings.h"

// Tells the context of all plugins. Returns false after a diagnostic.
bool passes_find_plugins(Tool *tool, Settings *settings);

// Fills the pipeline. Returns false after a diagnostic.
bool passes_schedule(Tool *tool, const Settings *settings,
                     HolmPipeline *pipeline);

// Prints a line for each pass and pipeline, and loads none.
void passes_print_list(Tool *tool);

void passes_print_dialects(Tool *tool);

// Prints to standard error what --pass-pipeline would take.
void passes_print_pipeline(Tool *tool, const HolmPipeline *pipeline);

// Prints the usage, the flags, and each pass with its options.
void passes_print_help(Tool *tool);

#endif  // HOLM_TOOLS_OPT_PASSES_H_
