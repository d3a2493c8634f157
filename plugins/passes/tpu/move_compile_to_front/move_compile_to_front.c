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

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/conflicts.h"
#include "plugins/passes/tpu/move_compile_to_front/reasons.h"
#include "plugins/passes/tpu/move_compile_to_front/schedule.h"

#define STRICT "strict"

// Trust costs a walk of each op in a block, so it ends at this depth.
enum { MAX_TRUSTED_DEPTH = 8 };

typedef struct BlockPlan {
  Schedule *schedule;
  // NULL unless an urgent op has effects, as all others keep their order. Also
  // NULL in a graph, where only edges order effects.
  HolmConflicts *conflicts;
} BlockPlan;

// Where an op stands in the schedule of its block. Zero if there is none.
typedef struct Place {
  BlockPlan *block;
  uint32_t position;
  Urgency urgency;
} Place;

typedef struct Plan {
  HolmArena *arena;
  const HolmEffects *effects;
  const HolmCalls *calls;
  // The function, if no op can look up its arguments by name. Otherwise NULL.
  const HolmOp *entry;
  HolmTable *places;
  HOLM_LIST(Schedule *) schedules;
} Plan;

static Place *place_of(Plan *plan, const HolmOp *op) {
  return holm_table_op(plan->places, op);
}

static HolmConflicts *create_conflicts(const Plan *plan, const HolmOp *op) {
  for (size_t i = 0; op && op != plan->entry && i < MAX_TRUSTED_DEPTH; i++)
    op = holm_op_parent(op);
  HolmConflicts *conflicts = HOLM_NEW(plan->arena, HolmConflicts, 1);
  *conflicts =
      (HolmConflicts){.arena = plan->arena,
                      .effects = plan->effects,
                      .calls = plan->calls,
                      .trust = op && op == plan->entry ? HOLM_TRUST_ARGUMENTS
                                                       : HOLM_TRUST_NOTHING};
  return conflicts;
}

static bool is_in_graph(const HolmOp *op) {
  return holm_op_is(holm_op_parent(op), HOLM_TF_EXECUTOR_GRAPH);
}

// Returns the plan for the block of `op`, which it makes if there is none.
static BlockPlan *plan_block(Plan *plan, const HolmOp *op) {
  BlockPlan *block = place_of(plan, op)->block;
  if (block) return block;
  block = HOLM_NEW(plan->arena, BlockPlan, 1);
  block->schedule =
      schedule_create(plan->arena, holm_op_block(op), is_in_graph(op));
  HOLM_PUSH(plan->arena, &plan->schedules, block->schedule);
  uint32_t position = 0;
  HOLM_FOR_OPS (sibling, holm_op_block(op))
    *place_of(plan, sibling) = (Place){block, position++, ORDINARY};
  return block;
}

static HolmOpList find_compilations(HolmArena *arena, HolmOp *func) {
  HolmOpList compilations = {0};
  HOLM_WALK (op, func) {
    if (holm_op_is(op, HOLM_TF_TPU_COMPILE))
      HOLM_PUSH(arena, &compilations, op);
  }
  return compilations;
}

// A read whose result nobody looks at cannot tell when it ran.
static bool has_observed_effects(const HolmEffects *effects, const HolmOp *op) {
  if (!holm_effects_is_ordered(effects, op)) return false;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_value_is_used(holm_op_result(op, i))) return true;
  }
  return !holm_effects_is_removable(effects, op);
}

static void make_urgent(Plan *plan, const HolmOp *compile, const HolmOp *func) {
  for (const HolmOp *op = compile;
       op != func && place_of(plan, op)->urgency == ORDINARY;
       op = holm_op_parent(op)) {
    BlockPlan *block = plan_block(plan, op);
    if (!block->conflicts && !is_in_graph(op) &&
        has_observed_effects(plan->effects, op))
      block->conflicts = create_conflicts(plan, op);
    place_of(plan, op)->urgency = op == compile ? COMPILES : HOLDS_COMPILE;
  }
}

static void add_to_schedule(Plan *plan, HolmOp *op, const Place *place) {
  const BlockPlan *block = place->block;
  bool has_effects = has_observed_effects(plan->effects, op);
  schedule_add_op(block->schedule, op, place->urgency, has_effects);
  if (!has_effects || !block->conflicts) return;
  HolmOpList awaited = holm_conflicts_append(block->conflicts, op);
  for (size_t i = 0; i < awaited.size; i++)
    schedule_add_use(block->schedule,
                     place_of(plan, awaited.data[i])->position);
}

// A pre-order walk meets all that is inside an op before the next op of that
// block. So a use at any depth belongs to the newest op of the producer's
// block.
static void find_dependencies(Plan *plan, HolmOp *func) {
  HOLM_WALK_PRE (op, func) {
    const Place *place = place_of(plan, op);
    if (place->block) add_to_schedule(plan, op, place);
    for (size_t i = 0; i < holm_op_num_operands(op); i++) {
      const HolmOp *producer = holm_value_op(holm_op_operand(op, i));
      const Place *source = producer ? place_of(plan, producer) : NULL;
      if (source && source->block)
        schedule_add_use(source->block->schedule, source->position);
    }
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList compilations = find_compilations(arena, func);
  if (!compilations.size) return true;
  Plan plan = {.arena = arena,
               .effects = holm_effects_get(holm_pass_analyses(pass)),
               .calls = holm_calls_get(holm_pass_analyses(pass)),
               .places = holm_table_create(arena, sizeof(Place))};
  if (!plan.effects || !plan.calls) return false;
  if (!holm_pass_bool(pass, STRICT) && !plan.calls->is_called(plan.calls, func))
    plan.entry = func;

  for (size_t i = 0; i < compilations.size; i++)
    make_urgent(&plan, compilations.data[i], func);
  find_dependencies(&plan, func);
  for (size_t i = 0; i < plan.schedules.size; i++) {
    Schedule *schedule = plan.schedules.data[i];
    holm_pass_add_statistic(pass, "ops-moved", schedule_apply(schedule));
    holm_pass_add_statistic(pass, "ops-held-back",
                            schedule_count_held(schedule));
    if (holm_pass_is_explaining(pass))
      explain_schedule(pass, plan.effects, schedule);
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {STRICT, HOLM_OPTION_BOOL, "true",
     "Keep ops with unknown effects in order with every resource access"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"ops-moved", "Compilations, their holders and producers that moved up"},
    {"ops-held-back", "Compilations and holders that wait for an effect"},
};

HOLM_PASS_PLUGIN(.name = "tf-move-tpu-compile-to-front",
                 .summary = "Start TPU compilations as early as possible",
                 .anchor = HOLM_FUNC,
                 .needs = "dialect:tf analysis:" HOLM_CALLS
                          " analysis:" HOLM_EFFECTS,
                 .liberties = HOLM_LIBERTY_TRUSTS_UNKNOWN_OPS, .run = run,
                 .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
