// Putting a new model into a directory that exists, in place of the old model
// and of nothing else.

#ifndef HOLM_TOOLS_LIB_MERGE_H_
#define HOLM_TOOLS_LIB_MERGE_H_

#include "holm/holm.h"

typedef struct Merge {
  HolmContext *context;
  HolmArena *arena;
  const char *name;  // Of the target, for messages.
  const char *format;
  const char *fresh;  // The directory that holds the new model.
  const char *target;
  const char *input;  // A file or directory that must not change, or NULL.

  // The plan. Its paths start in `target` and `fresh`.
  bool replaces_model;
  bool keeps_all;         // Whether `fresh` could stand in for the target.
  HolmNameList leaving;   // The main files come first,
  HolmNameList arriving;  // in both lists.
} Merge;

// Fills in the plan, and gives each new file the owner and mode of the one that
// it replaces. The target stays as it is. Returns false after a diagnostic.
bool merge_plan(Merge *merge);

typedef enum MergeOutcome {
  MERGE_DONE,
  MERGE_UNDONE,  // It failed, and the target is as it was.
  MERGE_STUCK,   // It failed, and parts of the old model are still in `trash`.
} MergeOutcome;

// Carries the plan out, and moves the old model into `trash`, a directory that
// it makes. Sets errno if it fails.
MergeOutcome merge_apply(const Merge *merge, const char *trash);

#endif  // HOLM_TOOLS_LIB_MERGE_H_
