// Finding a long common subsequence, in n log n time.

#ifndef HOLM_PLUGINS_INSTRUMENTS_REPORT_ALIGN_H_
#define HOLM_PLUGINS_INSTRUMENTS_REPORT_ALIGN_H_

#include "holm/plugin.h"

#define ALIGN_NONE SIZE_MAX

// Items that are alike have the same key.
typedef HOLM_LIST(const void *) KeyList;

// Returns, for each item of `after`, the index of an item with its key in
// `before`, or ALIGN_NONE. The indices rise.
size_t *align(HolmArena *arena, KeyList before, KeyList after);

#endif  // HOLM_PLUGINS_INSTRUMENTS_REPORT_ALIGN_H_
