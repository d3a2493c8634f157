// Under TensorFlow 1 control flow, the inputs of an island decide whether its
// ops run at all, and in which frame. A guard keeps that so when they part: it
// makes each of the first ops wait for all of those inputs.

#ifndef HOLM_BREAK_UP_ISLANDS_GUARD_H_
#define HOLM_BREAK_UP_ISLANDS_GUARD_H_

#include "holm/plugin.h"

typedef struct Guard {
  HolmArena *arena;
  HolmTable *visits;  // For each gate, the last search that met it.
  size_t num_searches;
  HolmOp *island;
  // What stands for the data that the island takes from other nodes.
  HolmValueList gates;
  HolmValue *edge;  // NULL until it is needed.
} Guard;

Guard guard_create(HolmArena *arena);

// Turns to the next island. An outer value that it passes on gets a
// tf.Identity.
void guard_island(Guard *guard, HolmOp *island);

// The edge that one of the island's first ops must wait for, or NULL.
HolmValue *guard_edge_for(Guard *guard, HolmOp *op);

#endif  // HOLM_BREAK_UP_ISLANDS_GUARD_H_
