// Putting the page together: its data, as JSON, between its fixed parts.
//
//   {"steps": [STEP...], "source": TEXT, "ok": BOOL, "errors": [TEXT...],
//    "patterns": [TEXT...]}
//
// The first step is the input, and each other a pass. See page/model.js.

#ifndef HOLM_PLUGINS_INSTRUMENTS_REPORT_PAGE_H_
#define HOLM_PLUGINS_INSTRUMENTS_REPORT_PAGE_H_

#include "plugins/instruments/report/history.h"
#include "plugins/lib/ir/op_census.h"

typedef struct Page Page;

typedef struct Remark {
  HolmSeverity severity;
  HolmLoc loc;
  const char *message;
} Remark;

typedef enum Outcome { OUTCOME_DONE, OUTCOME_FAILED, OUTCOME_NOT_RUN } Outcome;

typedef struct Step {
  const HolmPassDef *def;  // NULL for the input.
  Outcome outcome;
  uint64_t nanoseconds;
  uint64_t *statistics;  // One for each in `def`, or NULL.
  HOLM_LIST(Remark) remarks;
  // Both are NULL if the IR is as it was.
  const Change *change;
  const OpCensus *census;
} Step;

// Starts the page about a module, in `arena`.
Page *page_create(HolmArena *arena, const HolmOp *module);

// Copies all that `step` holds.
void page_add_step(Page *page, const Step *step);

// Returns all of the HTML.
HolmStr page_finish(Page *page, const HolmConclusion *conclusion);

#endif  // HOLM_PLUGINS_INSTRUMENTS_REPORT_PAGE_H_
