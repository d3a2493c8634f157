// Replacing ops with equal ones, so that the names of a model stay valid.
//
// A node that is addressed by name becomes an alias of its equal, and keeps its
// users, so that it can still be fetched and fed. Until the search is over,
// though, those use the equal, which shows whether they are equal too.

#ifndef HOLM_CSE_MERGES_H_
#define HOLM_CSE_MERGES_H_

#include "holm/plugin.h"

typedef struct LentUse LentUse;
typedef struct Merge Merge;

typedef struct Merges {
  HolmArena *arena;
  HOLM_LIST(Merge) pending;
  HOLM_LIST(LentUse) uses;
  size_t count;  // Of the ops that were replaced.
} Merges;

// Has the users of `node`, which is an op or an island that wraps one, take the
// results of `equal`.
void merges_add(Merges *merges, HolmOp *node, const HolmOp *equal);

// Erases the replaced ops, or makes aliases of them.
void merges_finish(Merges *merges);

#endif  // HOLM_CSE_MERGES_H_
