// Deals ops out to rounds that take turns: the even ones hold what the
// interpreter runs itself, and the odd ones what it delegates. Each op goes to
// the earliest round that its edges allow.

#ifndef HOLM_PLUGINS_PASSES_LITE_LIB_ROUNDS_H_
#define HOLM_PLUGINS_PASSES_LITE_LIB_ROUNDS_H_

#include "plugins/passes/lite/lib/precedence.h"

typedef struct Rounds {
  uint32_t *of;  // By position.
  uint32_t last;
} Rounds;

static inline bool round_is_delegated(uint32_t round) { return round % 2; }

// How many delegated rounds there are. None of them is empty.
static inline uint32_t rounds_num_delegated(Rounds rounds) {
  return (rounds.last + 1) / 2;
}

// Starts with the kind of the first op, as the interpreter does.
Rounds rounds_from_first_op(const Precedence *precedence);

// Starts with the ops that are not delegated. No order that the edges allow has
// fewer runs of delegated ops.
Rounds rounds_from_builtins(const Precedence *precedence);

#endif  // HOLM_PLUGINS_PASSES_LITE_LIB_ROUNDS_H_
