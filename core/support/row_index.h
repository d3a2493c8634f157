// Finds a plugin's rows by name. Each run indexes thousands of them to ask for
// a few, so adding is kept far cheaper than in a general hash table: nothing is
// copied, compared or moved.

#ifndef HOLM_CORE_SUPPORT_ROW_INDEX_H_
#define HOLM_CORE_SUPPORT_ROW_INDEX_H_

#include "holm/arena.h"

HOLM_BEGIN_DECLS

typedef struct HolmRowIndex HolmRowIndex;

HolmRowIndex *holm_row_index_create(HolmArena *arena);

// Adds each row under each word of its name. The rows must outlive the index.
void holm_row_index_add(HolmRowIndex *index, HolmRows rows);

// The first row that was added under `name`, as a table of one row or none.
HolmRows holm_row_index_find(const HolmRowIndex *index, HolmStr name);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_ROW_INDEX_H_
