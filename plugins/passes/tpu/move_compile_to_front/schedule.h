// Reorders one block so that its urgent ops come early.

#ifndef HOLM_MOVE_COMPILE_TO_FRONT_SCHEDULE_H_
#define HOLM_MOVE_COMPILE_TO_FRONT_SCHEDULE_H_

#include "holm/plugin.h"

typedef struct Schedule Schedule;

typedef enum Urgency { ORDINARY, HOLDS_COMPILE, COMPILES } Urgency;

// Ordinary ops with effects keep their order, unless the block is a graph.
Schedule *schedule_create(HolmArena *arena, HolmBlock *block, bool is_graph);

// Adds the next op of the block.
void schedule_add_op(Schedule *schedule, HolmOp *op, Urgency urgency,
                     bool has_effects);

// Notes that the newest op must follow the op at `position`.
void schedule_add_use(Schedule *schedule, uint32_t position);

// Reorders the block, in O(n log n) time. Returns how many ops it moved.
size_t schedule_apply(Schedule *schedule);

// How many urgent ops must wait for an ordinary op with effects.
size_t schedule_count_held(const Schedule *schedule);

// What became of an urgent op.
typedef struct Outcome {
  const HolmOp *op;
  Urgency urgency;
  uint32_t from;  // Its positions in the block.
  uint32_t to;
  // The last ordinary op with effects that it must follow, or NULL.
  const HolmOp *effect;
  // The op that it depends on directly and that leads there. Without such an
  // effect, the last that it depends on, or NULL.
  const HolmOp *awaited;
} Outcome;

typedef HOLM_LIST(Outcome) Outcomes;

// The outcomes of schedule_apply, in the new order.
Outcomes schedule_outcomes(const Schedule *schedule);

#endif  // HOLM_MOVE_COMPILE_TO_FRONT_SCHEDULE_H_
