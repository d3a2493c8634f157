// Following a pipeline, so that progress, a crash and a failure name the pass.

#ifndef HOLM_TOOLS_OPT_ACTIVITIES_H_
#define HOLM_TOOLS_OPT_ACTIVITIES_H_

#include "tools/lib/tool.h"

// Keeps the tool's activity up to date whenever the pipeline runs, and adds a
// note to each failure.
void activities_follow(Tool *tool, HolmPipeline *pipeline);

#endif  // HOLM_TOOLS_OPT_ACTIVITIES_H_
