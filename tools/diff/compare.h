// Comparing two listings. Each line of one is a key and then fields, as in
// "name=value", with tabs between.

#ifndef HOLM_TOOLS_DIFF_COMPARE_H_
#define HOLM_TOOLS_DIFF_COMPARE_H_

#include <stdio.h>

#include "holm/holm.h"

// Returns how many keys differ, and prints a line for each unless `out` is
// NULL.
size_t compare_listings(HolmContext *context, HolmArena *arena, HolmStr before,
                        HolmStr after, FILE *out);

#endif  // HOLM_TOOLS_DIFF_COMPARE_H_
