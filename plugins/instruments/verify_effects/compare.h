// Compares the trace of a function with that from before a pass.

#ifndef HOLM_VERIFY_EFFECTS_COMPARE_H_
#define HOLM_VERIFY_EFFECTS_COMPARE_H_

#include "plugins/instruments/verify_effects/trace.h"

// Something to say at a place. Its text is NULL if there is nothing.
typedef struct Message {
  HolmLoc loc;
  const char *text;
} Message;

typedef struct Verdict {
  Message fault;  // What the pass did wrong, starting with a verb.
  Message note;
  size_t num_undecided;  // Conflicts whose order was too costly to find.
} Verdict;

// Finds the first difference that the HolmLiberty flags do not allow.
Verdict compare_with_before(HolmArena *arena, const Trace *after,
                            uint32_t liberties);

// Whether the liberties allow a function to go from one type to the other.
bool keeps_type(const HolmType *before, const HolmType *after,
                uint32_t liberties);

// Gives `after`, which has a trace before it, its `original`. This comes first.
void carry_original(Trace *after);

#endif  // HOLM_VERIFY_EFFECTS_COMPARE_H_
