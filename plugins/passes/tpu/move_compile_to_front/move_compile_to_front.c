// Starts each TPU compilation as early in its block as it can, so that it runs
// while other work goes on:
//
//   slow()                           %s = shape(%x)
//   %s = shape(%x)             =>    %p = compile(%s)
//   %p = compile(%s)                 slow()
//
// An op that holds a compilation, such as a launch, moves likewise, but never
// across an effect that conflicts with one inside it. Producers without effects
// come along. All other ops with effects keep their order, and no op changes
// its block.

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "plugins/passes/tpu/move_compile_to_front/schedule.h"

// Where an op stands in the schedule of its block. Zero if there is none.
typedef struct Place {
  Schedule *schedule;
  uint32_t position;
  Urgency urgency;
} Place;

typedef struct Plan {
  HolmArena *arena;
  HolmTable *places;
  HOLM_LIST(Schedule *) schedules;
} Plan;

static Place *place_of(Plan *plan, const HolmOp *op) {
  return holm_table_op(plan->places, op);
}

// Gives a schedule to the block of `op`, unless it has one.
static void plan_block(Plan *plan, const HolmOp *op) {
  if (place_of(plan, op)->schedule) return;
  Schedule *schedule = schedule_create(plan->arena, holm_op_block(op));
  HOLM_PUSH(plan->arena, &plan->schedules, schedule);
  uint32_t position = 0;
  HOLM_FOR_OPS (sibling, holm_op_block(op))
    *place_of(plan, sibling) = (Place){schedule, position++, ORDINARY};
}

static void find_compilations(Plan *plan, HolmOp *func) {
  HOLM_WALK (compile, func) {
    if (!holm_op_is(compile, HOLM_TF_TPU_COMPILE)) continue;
    for (const HolmOp *op = compile;
         op != func && place_of(plan, op)->urgency == ORDINARY;
         op = holm_op_parent(op)) {
      plan_block(plan, op);
      place_of(plan, op)->urgency = op == compile ? COMPILES : HOLDS_COMPILE;
    }
  }
}

// A pre-order walk meets all that is inside an op before the next op of that
// block. So a use at any depth belongs to the newest op of the producer's
// block.
static void find_dependencies(Plan *plan, const HolmEffects *effects,
                              HolmOp *func) {
  HOLM_WALK_PRE (op, func) {
    const Place *place = place_of(plan, op);
    if (place->schedule)
      schedule_add_op(place->schedule, op, place->urgency,
                      holm_effects_of(effects, op));
    for (size_t i = 0; i < holm_op_num_operands(op); i++) {
      const HolmOp *producer = holm_value_op(holm_op_operand(op, i));
      const Place *source = producer ? place_of(plan, producer) : NULL;
      if (source && source->schedule)
        schedule_add_use(source->schedule, source->position);
    }
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  Plan plan = {.arena = arena,
               .places = holm_table_create(arena, sizeof(Place))};
  find_compilations(&plan, func);
  if (!plan.schedules.size) return true;
  const HolmEffects *effects = holm_effects_get(pass);
  if (!effects) return false;

  find_dependencies(&plan, effects, func);
  for (size_t i = 0; i < plan.schedules.size; i++)
    holm_pass_count(pass, "ops-moved", schedule_apply(plan.schedules.data[i]));
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {"ops-moved", "Compilations, their holders and producers that moved up"},
};

HOLM_PASS_PLUGIN(.name = "tf-move-tpu-compile-to-front",
                 .summary = "Start TPU compilations as early as possible",
                 .anchor = HOLM_FUNC,
                 .needs = "dialect:tf analysis:" HOLM_EFFECTS, .run = run,
                 .statistics = HOLM_ROWS(STATISTICS));
