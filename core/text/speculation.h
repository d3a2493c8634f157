// Parsing with several threads, by speculation.
//
// The text is cut into chunks. A helper takes each line at the start of its
// chunk for the start of an op, and parses a *run*: ops that follow each other
// in some block, which it does not know. Names from outside get placeholders.
// Where that block ends, it begins another run.
//
// The leader parses the text as if it were alone. But when it comes to an op
// where a run starts, it checks what the helper assumed, takes over the ops and
// skips their text. Any other run is dropped, as is one with a diagnostic. So a
// wrong guess costs only time.

#ifndef HOLM_CORE_TEXT_SPECULATION_H_
#define HOLM_CORE_TEXT_SPECULATION_H_

#include "core/text/op_reader.h"

HOLM_BEGIN_DECLS

typedef struct HolmRun {
  struct HolmRun *next;
  const char *start;
  const char *end;
  HolmStr last_gap;
  HolmBlock ops;
  HolmBindings *bindings;
  HolmScopes *scopes;
  HolmScope scope;

  // What it assumes of the leader.
  const char *default_dialect;
  bool needs_default_dialect;
  bool had_trailing_locs;

  // What it would have done to the leader.
  bool has_trailing_locs;
  uint64_t weight;
  size_t num_counted_results;
} HolmRun;

// parse_run.c

// Parses the ops from `run->start` on that start before `end`. Returns false if
// it has to give up, as it does at any op that starts after `limit`.
bool holm_run_parse(HolmRun *run, HolmParser *helper, HolmArena *arena,
                    const char *end, const char *limit);

// Appends the ops of a run that starts at the leader's place to `block`, and
// moves on. Returns false, having changed nothing, if the run does not fit.
bool holm_run_adopt(HolmRun *run, HolmParser *leader, HolmBlock *block);

// speculation.c

// Called at an op that starts at or after `leader->checkpoint`. Returns whether
// a run was adopted, which then holds that op.
bool holm_speculation_meet(HolmParser *leader, HolmBlock *block);

// Ends any speculation for good. The helpers are then no longer running.
void holm_speculation_stop(HolmParser *leader);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_SPECULATION_H_
