// Asking a question of every op in a large module, with all processors.

#ifndef HOLM_SURVEY_H_
#define HOLM_SURVEY_H_

#include "holm/arena.h"
#include "holm/base.h"

HOLM_BEGIN_DECLS

// A check of single ops. Its functions run on several threads at once, and may
// do what a dialect's hooks for verifying may.
typedef struct HolmSurvey {
  // Returns the state for one thread, which lives as long as `arena`.
  void *(*start)(HolmArena *arena, const void *user);
  // Whether all is well with an op. The ops come in no fixed order.
  bool (*check)(void *state, const HolmOp *op);
  const void *user;
} HolmSurvey;

// Returns true if threads find all well with `root` and each op in it, and
// nothing to report. Otherwise, or if there are no threads or few ops, it
// reports nothing and returns false. The caller then checks the ops in order.
HOLM_API bool holm_survey(const HolmOp *root, HolmSurvey survey);

HOLM_END_DECLS

#endif  // HOLM_SURVEY_H_
