// Computes the footprints of a module's ops, from callees to callers and from
// the inside out.

#include "holm/analyses/calls.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/declared_effects.h"

#include "plugins/analyses/effects/apart.h"
#include "plugins/analyses/effects/callee.h"
#include "plugins/analyses/effects/conventions.h"
#include "plugins/analyses/effects/definition.h"
#include "plugins/analyses/effects/lite.h"
#include "plugins/analyses/effects/sequence.h"

// Each region around an op copies its accesses. A list longer than the first
// number becomes one access after as many regions as the second.
enum { LONG_LIST = 64, MAX_HEIGHT = 16 };

typedef struct Analysis {
  HolmEffects interface;   // First, so that the public handle leads here.
  const HolmCalls *calls;  // NULL if callees are left out.
  Draft draft;
  States states;
  HolmTable *summaries;
  HolmMap *callees;  // A Callee for each function with a body.
} Analysis;

static Summary *summary_of(Analysis *analysis, const HolmOp *op) {
  return holm_table_op(analysis->summaries, op);
}

static void add_regions(Analysis *analysis, const HolmOp *op) {
  Draft *draft = &analysis->draft;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      HOLM_FOR_OPS (child, block) {
        if (holm_op_next(child) || !is_closing_terminator(child))
          draft_add_summary(draft, summary_of(analysis, child));
      }
    }
  }
  if (draft->accesses.size > LONG_LIST && ++draft->height > MAX_HEIGHT)
    draft_widen(draft);
}

static void add_callees(Analysis *analysis, const HolmOp *op) {
  if (!analysis->calls || !holm_may_call(op) ||
      holm_op_is(op, HOLM_FUNC_CONSTANT))
    return;
  HolmOpList callees = analysis->calls->callees(analysis->calls, op);
  for (size_t i = 0; i < callees.size; i++) {
    const Callee *callee =
        callees.data[i] ? holm_map_get(analysis->callees, callees.data[i])
                        : NULL;
    if (callee) {
      callee_apply(&analysis->draft, op, callee);
    } else if (callees.data[i] ||
               holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT)) {
      add_unseen_callee(&analysis->draft, op);
    }
  }
}

static Summary summarize(Analysis *analysis, const HolmOp *op) {
  if (holm_op_num_regions(op)) {
    add_regions(analysis, op);
    if (holm_op_is(op, HOLM_FUNC)) return draft_finish(&analysis->draft);
  }
  add_callees(analysis, op);
  add_own_effects(&analysis->states, op);
  if (holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT))
    apply_conventions(&analysis->draft, op);
  return draft_finish(&analysis->draft);
}

// Most ops only compute, which is quicker to tell than to summarize.
static bool only_computes(const Analysis *analysis, const HolmOp *op) {
  return holm_declares_no_effects(holm_op_declared_effects(op)) &&
         !holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) &&
         !holm_op_has_trait(op, HOLM_TRAIT_MUST_EXECUTE) &&
         !holm_op_num_regions(op) && !analysis->states.has_variable_tensors &&
         !holm_may_call(op) && !holm_tf_takes_reference(op);
}

// A third of a graph's ops close an island. They count for nothing there, and
// are summarized if anybody asks.
static void summarize_members(Analysis *analysis, HolmOpList members) {
  for (size_t i = 0; i < members.size; i++) {
    HOLM_WALK (op, members.data[i]) {
      if (holm_op_is(op, HOLM_TF_EXECUTOR_YIELD) &&
          !holm_op_has_symbol_refs(op))
        continue;
      *summary_of(analysis, op) = only_computes(analysis, op)
                                      ? (Summary){.is_known = true}
                                      : summarize(analysis, op);
    }
  }
}

static bool has_body(const HolmOp *member) {
  return holm_op_is(member, HOLM_FUNC) && holm_func_body(member);
}

static void set_callee(Analysis *analysis, const HolmOp *func, Callee callee) {
  Callee *copy = HOLM_NEW(analysis->draft.arena, Callee, 1);
  *copy = callee;
  holm_map_set(analysis->callees, func, copy);
}

// The calls in a cycle are first taken to do nothing, which shows how far the
// other ops go. They are then taken to go that far with any resource.
static void assume_for_cycle(Analysis *analysis, HolmOpList members) {
  Callee assumed = {0};
  for (size_t i = 0; i < members.size; i++)
    set_callee(analysis, members.data[i], assumed);
  summarize_members(analysis, members);

  uint8_t level = HOLM_ACCESS_NONE;
  uint8_t flags = 0;
  for (size_t i = 0; i < members.size; i++) {
    const Summary *summary = summary_of(analysis, members.data[i]);
    if (summary->level > level) level = summary->level;
    flags |= summary->flags;
  }
  assumed = callee_of_level(&analysis->draft, (HolmAccessLevel)level, flags);
  for (size_t i = 0; i < members.size; i++)
    set_callee(analysis, members.data[i], assumed);
}

static void summarize_group(Analysis *analysis, HolmCallGroup group) {
  if (group.is_recursive) assume_for_cycle(analysis, group.members);
  summarize_members(analysis, group.members);
  for (size_t i = 0; i < group.members.size; i++) {
    const HolmOp *member = group.members.data[i];
    if (has_body(member) && analysis->calls->is_called(analysis->calls, member))
      set_callee(analysis, member,
                 callee_describe(&analysis->draft, member,
                                 summary_of(analysis, member)));
  }
}

// For an op that no walk has met.
__attribute__((noinline)) static Summary summarize_late(Analysis *analysis,
                                                        const HolmOp *op) {
  if (!holm_op_num_regions(op) && !(analysis->calls && holm_may_call(op)))
    return summarize(analysis, op);
  draft_add(&analysis->draft, ANYTHING);
  return draft_finish(&analysis->draft);
}

static HolmFootprint footprint_of(const HolmEffects *effects,
                                  const HolmOp *op) {
  Analysis *analysis = (Analysis *)effects;
  Summary *summary = summary_of(analysis, op);
  if (!summary->is_known) *summary = summarize_late(analysis, op);
  return (HolmFootprint){summary->accesses, summary->size,
                         (HolmAccessLevel)summary->level,
                         summary->flags & MUST_EXECUTE};
}

static void start(Analysis *analysis, HolmArena *arena,
                  const HolmAliases *aliases) {
  analysis->interface =
      (HolmEffects){sizeof(HolmEffects), footprint_of,  sequence_create,
                    sequence_append,     sequence_fork, sequence_next_branch,
                    sequence_join,       aliases};
  analysis->draft = draft_create(arena, aliases);
  analysis->states = states_create(&analysis->draft);
  analysis->summaries = holm_table_create(arena, sizeof(Summary));
}

static const Analysis *analyze(HolmAnalyses *analyses, HolmArena *arena,
                               HolmOp *module, bool is_lite) {
  const HolmCalls *calls = holm_calls_get(analyses);
  const HolmAliases *aliases = calls ? holm_aliases_get(analyses) : NULL;
  if (!aliases) return NULL;
  Analysis *analysis = HOLM_NEW(arena, Analysis, 1);
  start(analysis, arena, aliases);
  analysis->calls = calls;
  analysis->callees = holm_map_create(arena);
  if (is_lite) lite_find_variable_tensors(&analysis->states, module);
  for (size_t i = 0; i < calls->num_groups; i++)
    summarize_group(analysis, calls->groups[i]);
  return analysis;
}

static const void *compute(HolmAnalyses *analyses, HolmArena *arena,
                           HolmOp *module) {
  return analyze(analyses, arena, module, false);
}

static const void *compute_for_lite(HolmAnalyses *analyses, HolmArena *arena,
                                    HolmOp *module) {
  return analyze(analyses, arena, module, true);
}

static const void *compute_locally(HolmAnalyses *analyses, HolmArena *arena,
                                   HolmOp *module) {
  (void)analyses;
  (void)module;
  Analysis *analysis = HOLM_NEW(arena, Analysis, 1);
  start(analysis, arena, apart_create(arena, &analysis->draft));
  return analysis;
}

static const HolmAnalysisDef ANALYSES[] = {
    {HOLM_EFFECTS, compute},
    {HOLM_LITE_EFFECTS, compute_for_lite},
    {HOLM_LOCAL_EFFECTS, compute_locally},
};

HOLM_PLUGIN(.name = "effects", .summary = "What each op can read and write",
            .needs = "analysis:" HOLM_CALLS " analysis:" HOLM_ALIASES,
            .analyses = HOLM_ROWS(ANALYSES));
