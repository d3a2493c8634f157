// Saying how far each compilation moved, and what holds it back.

#ifndef HOLM_MOVE_COMPILE_TO_FRONT_REASONS_H_
#define HOLM_MOVE_COMPILE_TO_FRONT_REASONS_H_

#include "holm/analyses/effects.h"
#include "plugins/passes/tpu/move_compile_to_front/schedule.h"

// Explains each urgent op of a schedule that has been applied.
void explain_schedule(const HolmPass *pass, const HolmEffects *effects,
                      const Schedule *schedule);

#endif  // HOLM_MOVE_COMPILE_TO_FRONT_REASONS_H_
