// What each value owes to reads and to edges between nodes, so that a trace can
// tell which of those matter. A pass may erase dead code, and with it a read,
// or the only edge that happened to order two islands.

#ifndef HOLM_VERIFY_EFFECTS_CAUSES_H_
#define HOLM_VERIFY_EFFECTS_CAUSES_H_

#include "holm/sdk/indices.h"

// 0 is no cause at all.
typedef uint32_t Cause;

typedef struct CauseNode {
  Cause parts[2];
  bool matters;
} CauseNode;

typedef struct Causes {
  HolmArena *arena;
  HOLM_LIST(CauseNode) nodes;
} Causes;

// Returns a new cause, with which `a` and `b` matter too.
static inline Cause cause_add(Causes *causes, Cause a, Cause b) {
  if (!causes->nodes.size)
    HOLM_PUSH(causes->arena, &causes->nodes, (CauseNode){{0, 0}, true});
  HOLM_PUSH(causes->arena, &causes->nodes, (CauseNode){{a, b}, false});
  return (Cause)causes->nodes.size - 1;
}

// Returns what stands for both.
static inline Cause cause_join(Causes *causes, Cause a, Cause b) {
  if (!a || !b || a == b) return a ? a : b;
  return cause_add(causes, a, b);
}

static inline void cause_need(Causes *causes, Cause cause) {
  if (cause) causes->nodes.data[cause].matters = true;
}

// Makes the parts of each cause that matters matter too.
static inline void causes_finish(Causes *causes) {
  for (size_t i = causes->nodes.size; i--;) {
    const CauseNode *node = &causes->nodes.data[i];
    if (!node->matters) continue;
    cause_need(causes, node->parts[0]);
    cause_need(causes, node->parts[1]);
  }
}

static inline bool cause_matters(const Causes *causes, Cause cause) {
  return !cause || causes->nodes.data[cause].matters;
}

#endif  // HOLM_VERIFY_EFFECTS_CAUSES_H_
