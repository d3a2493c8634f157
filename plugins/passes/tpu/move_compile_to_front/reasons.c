#include "plugins/passes/tpu/move_compile_to_front/reasons.h"

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/describe.h"

static const char *move_text(HolmArena *arena, Outcome outcome) {
  if (outcome.to == outcome.from) return "stays in its place";
  bool is_up = outcome.to < outcome.from;
  size_t distance =
      is_up ? outcome.from - outcome.to : outcome.to - outcome.from;
  return holm_arena_format(arena, "moves %s %zu place%s", is_up ? "up" : "down",
                           distance, holm_plural(distance));
}

static const char *obstacle_text(HolmArena *arena, HolmDescriber *phrases,
                                 Outcome outcome) {
  if (!outcome.awaited) {
    return outcome.to ? "only other compilations and what they need go first"
                      : "it is first in its block";
  }
  const char *awaited = holm_describe_op(phrases, outcome.awaited);
  // In a graph, edges alone give the order.
  bool is_graph =
      holm_op_is(holm_op_parent(outcome.op), HOLM_TF_EXECUTOR_GRAPH);
  const char *conflict =
      is_graph ? NULL
               : holm_describe_conflict(phrases, outcome.awaited, outcome.op);
  if (conflict)
    return holm_arena_format(arena, "it cannot pass %s, which %s", awaited,
                             conflict);
  if (!outcome.effect || is_graph)
    return holm_arena_format(arena, "it needs %s", awaited);
  bool is_direct = outcome.effect == outcome.awaited;
  return holm_arena_format(
      arena, "it needs %s%s%s, which %s and so passes no other effect", awaited,
      is_direct ? "" : ", which waits for ",
      is_direct ? "" : holm_describe_op(phrases, outcome.effect),
      holm_describe_effects(phrases, outcome.effect));
}

void explain_schedule(const HolmPass *pass, const HolmEffects *effects,
                      const Schedule *schedule) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmDescriber *phrases = holm_describer_create(pass, effects);
  Outcomes outcomes = schedule_outcomes(schedule);
  for (size_t i = 0; i < outcomes.size; i++) {
    Outcome outcome = outcomes.data[i];
    holm_pass_explain(
        pass, holm_op_loc(outcome.op), "'%s'%s %s: %s",
        holm_op_name(outcome.op).data,
        outcome.urgency == HOLDS_COMPILE ? ", which holds a compilation," : "",
        move_text(arena, outcome), obstacle_text(arena, phrases, outcome));
  }
}
