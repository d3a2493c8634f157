// The text of a module from pass to pass.
//
// The printer numbers values anew each time, so one erased op changes every
// line after it. Here a value keeps the name that it has in the input, and one
// that pass 3 makes is called as in %7_p3. However well or badly values are
// recognized, each listing is the module under other names, so a diff can be
// longer than need be but cannot hide a change.

#ifndef HOLM_PLUGINS_INSTRUMENTS_REPORT_HISTORY_H_
#define HOLM_PLUGINS_INSTRUMENTS_REPORT_HISTORY_H_

#include "plugins/instruments/report/listing.h"

typedef struct History History;

// How a listing differs from the one before it, which at first is empty.
typedef struct Change {
  const Listing *before;
  const Listing *after;
  // For each line after, the line before that reads the same but for its
  // indentation, or ALIGN_NONE. These rise.
  const size_t *origins;
  // For each line after, the line that it was, however changed, or NULL.
  const Line **sources;
} Change;

// The history is freed with `arena`.
History *history_create(HolmArena *arena);

// Adds the module as it is after pass `number`, or as the input if that is 0.
// `flags` are as for listing_create. The result is valid until the next call.
Change history_record(History *history, const HolmOp *module, size_t number,
                      uint32_t flags);

#endif  // HOLM_PLUGINS_INSTRUMENTS_REPORT_HISTORY_H_
