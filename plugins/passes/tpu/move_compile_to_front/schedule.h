// Reorders one block so that its urgent ops come early.

#ifndef HOLM_MOVE_COMPILE_TO_FRONT_SCHEDULE_H_
#define HOLM_MOVE_COMPILE_TO_FRONT_SCHEDULE_H_

#include "holm/analyses/effects.h"

typedef struct Schedule Schedule;

typedef enum Urgency { ORDINARY, HOLDS_COMPILE, COMPILES } Urgency;

Schedule *schedule_create(HolmArena *arena, HolmBlock *block);

// Adds the next op of the block.
void schedule_add_op(Schedule *schedule, HolmOp *op, Urgency urgency,
                     HolmFootprint footprint);

// Notes that the newest op uses a result of the op at `position`.
void schedule_add_use(Schedule *schedule, uint32_t position);

// Reorders the block, in O(n log n) time. Returns how many ops it moved.
size_t schedule_apply(Schedule *schedule);

#endif  // HOLM_MOVE_COMPILE_TO_FRONT_SCHEDULE_H_
