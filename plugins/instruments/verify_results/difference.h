// How two values differ, beyond what rounding explains.

#ifndef HOLM_VERIFY_RESULTS_DIFFERENCE_H_
#define HOLM_VERIFY_RESULTS_DIFFERENCE_H_

#include "holm/sdk/interpreter.h"

// A text that goes on from the name of the value, or NULL if they agree or one
// is not known. `scale` multiplies the tolerance.
const char *find_difference(HolmArena *arena, const HolmDatum *before,
                            const HolmDatum *after, double scale);

// The value that keeps a datum or one of its items from being known, or NULL.
const HolmDatum *find_unknown(const HolmDatum *datum);

// The kinds of guess that a datum or its items depend on.
uint32_t guesses_in(const HolmDatum *datum);

#endif  // HOLM_VERIFY_RESULTS_DIFFERENCE_H_
