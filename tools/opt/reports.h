// What holm-opt can say about a run on standard error: the time of each step,
// and the passes' statistics.

#ifndef HOLM_TOOLS_OPT_REPORTS_H_
#define HOLM_TOOLS_OPT_REPORTS_H_

#include "tools/opt/settings.h"

typedef struct Reports Reports;

// The steps outside the passes.
typedef enum Step { STEP_READ, STEP_VERIFY, STEP_WRITE, NUM_STEPS } Step;

// Starts to observe the pipeline, and starts the clock.
Reports *reports_create(Tool *tool, const Settings *settings,
                        HolmPipeline *pipeline);

// Charges the time since the last step ended to `step`.
void reports_end_step(Reports *reports, Step step);

// Prints the times and statistics that were asked for.
void reports_print(const Reports *reports);

#endif  // HOLM_TOOLS_OPT_REPORTS_H_
