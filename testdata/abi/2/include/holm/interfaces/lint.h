// Lints: what is worth a warning in an op that is well-typed, such as that it
// will fail if it ever runs. They are applied to the input only.

#ifndef HOLM_INTERFACES_LINT_H_
#define HOLM_INTERFACES_LINT_H_

#include "holm/interfaces/infer.h"

// The name of the interface.
#define HOLM_LINT "lint.v1"

// A row. It notes a problem as a shape rule does, with a function, a pattern
// for holm_infer_pattern, or both.
typedef struct HolmLint {
  const char *ops;
  void (*check)(HolmInference *in, HolmSymbols *symbols);
  const char *pattern;
} HolmLint;

#endif  // HOLM_INTERFACES_LINT_H_
