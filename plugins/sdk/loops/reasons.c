// The reason for a value that stays is a chain: its user, what needs that, and
// so on to an op that is needed for its own sake. Only the start and the end of
// a long chain are shown, so that each value costs the same.

#include "plugins/sdk/loops/reasons.h"

#include "holm/dialects/func.h"
#include "holm/sdk/describe.h"

enum { MAX_LINKS_SHOWN = 4 };

typedef struct Teller {
  const HolmPass *pass;
  HolmArena *arena;
  const HolmEffects *effects;
  HolmDescriber *phrases;
  HolmLiveness *liveness;
  HolmTable *is_invariant;
} Teller;

// Within a function, each web has one result.
static const char *link_text(const Teller *teller, HolmNeed link) {
  if (link.op) return holm_describe_op(teller->phrases, link.op);
  const HolmWebs *webs = holm_liveness_webs(teller->liveness);
  const HolmWebMember *result = &webs->members.data[link.web];
  HOLM_FOR_WEB (member, webs, link.web) {
    if (member->value && holm_value_op(member->value)) result = member;
  }
  return holm_arena_format(teller->arena, "%s #%u of %s",
                           holm_flow_is_loop(result->op) ? "value" : "result",
                           (unsigned)result->index,
                           holm_describe_op(teller->phrases, result->op));
}

static const char *end_text(const Teller *teller, const HolmOp *end) {
  HolmArena *arena = teller->arena;
  const HolmOp *parent = holm_op_parent(end);
  if (holm_op_is(end, HOLM_FUNC_RETURN)) {
    return holm_arena_format(arena, "a result of %s",
                             holm_describe_op(teller->phrases, parent));
  }
  if (!holm_op_next(end) && holm_flow_is_loop(parent)) {
    return holm_arena_format(arena, "the predicate of %s",
                             holm_describe_op(teller->phrases, parent));
  }
  const char *why = "holds a loop or a function";
  if (!holm_effects_is_removable(teller->effects, end)) {
    why = holm_describe_effects(teller->phrases, end);
  } else if (!holm_op_next(end)) {
    why = "ends its block";
  }
  return holm_arena_format(arena, "%s, which %s",
                           holm_describe_op(teller->phrases, end), why);
}

static const char *chain_text(const Teller *teller, HolmWeb web) {
  HolmArena *arena = teller->arena;
  const HolmNeedChain *chain =
      holm_liveness_chain(teller->liveness, (HolmNeed){.web = web});
  const char *text = "";
  for (int shown = 0; chain->length > 1; shown++) {
    if (shown == MAX_LINKS_SHOWN) {
      text = holm_arena_format(arena, "%s%zu more, then ", text,
                               chain->length - 1);
      break;
    }
    text = holm_arena_format(arena, "%s%s, then ", text,
                             link_text(teller, chain->next));
    chain = holm_liveness_chain(teller->liveness, chain->next);
  }
  return holm_arena_format(arena, "%s%s", text, end_text(teller, chain->end));
}

static void explain_value(const Teller *teller, const HolmOp *loop,
                          size_t index) {
  const HolmValue *result = holm_op_result(loop, index);
  HolmWeb web = holm_web_of_value(holm_liveness_webs(teller->liveness), result);
  bool is_invariant = *(bool *)holm_table_value(teller->is_invariant, result);
  if (holm_liveness_has_web(teller->liveness, web)) {
    holm_pass_explain(teller->pass, holm_op_loc(loop),
                      "value #%zu stays: %sit feeds %s", index,
                      is_invariant && !holm_flow_is_isolated(loop)
                          ? "it never changes, but is needed as another type; "
                          : "",
                      chain_text(teller, web));
  } else {
    holm_pass_explain(
        teller->pass, holm_op_loc(loop), "value #%zu is removed: %s", index,
        is_invariant ? "it never changes, so its users take what it started as"
                     : "no result, predicate or effect depends on it");
  }
}

void holm_explain_loops(const HolmPass *pass, const HolmEffects *effects,
                        HolmLiveness *liveness, HolmOpList loops,
                        HolmValueList invariants) {
  HolmArena *arena = holm_pass_arena(pass);
  Teller teller = {.pass = pass,
                   .arena = arena,
                   .effects = effects,
                   .phrases = holm_describer_create(pass, effects),
                   .liveness = liveness,
                   .is_invariant = holm_table_create(arena, sizeof(bool))};
  for (size_t i = 0; i < invariants.size; i++)
    *(bool *)holm_table_value(teller.is_invariant, invariants.data[i]) = true;
  for (size_t i = 0; i < loops.size; i++) {
    for (size_t j = 0; j < holm_op_num_results(loops.data[i]); j++)
      explain_value(&teller, loops.data[i], j);
  }
}
