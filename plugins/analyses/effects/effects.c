// Computes the footprints of a module's ops.
//
// That of a plain op follows from its definition, and is worked out when asked
// for. An op with regions or callees has a summary. One walk adds each op to
// its parent's summary, and a worklist then carries summaries from callees to
// their callers. A summary only gains bits, so recursion needs no special care
// and the time is linear.

#include "holm/dialects/func.h"
#include "plugins/analyses/effects/definition.h"

typedef struct Summary {
  HolmFootprint footprint;
  struct Summary *parent;
  HOLM_LIST(struct Summary *) callers;
  bool is_referenced;
  bool has_unseen_callee;
} Summary;

typedef struct Analysis {
  HolmEffects interface;  // First, so that the public handle leads here.
  HolmArena *arena;
  Cells *cells;
  HolmTable *summaries;  // A Summary * for each op.
  HOLM_LIST(Summary *) worklist;
  HolmAttrList refs;
} Analysis;

// The symbols that an op names. The list lasts until the next call.
static HolmAttrList refs_of(Analysis *analysis, const HolmOp *op) {
  analysis->refs.size = 0;
  holm_symbol_collect_refs(analysis->arena, holm_op_attrs(op), &analysis->refs);
  return analysis->refs;
}

// Whether `op` may run the functions that it names.
static bool may_call(const HolmOp *op) {
  return !holm_op_is(op, HOLM_FUNC) && !holm_op_is(op, HOLM_FUNC_CONSTANT);
}

static bool needs_summary(Analysis *analysis, const HolmOp *op) {
  return holm_op_num_regions(op) ||
         (refs_of(analysis, op).size && may_call(op));
}

static Summary *summary_of(Analysis *analysis, const HolmOp *op) {
  Summary **slot = holm_table_op(analysis->summaries, op);
  if (!*slot) *slot = HOLM_NEW(analysis->arena, Summary, 1);
  return *slot;
}

static void link_call(Analysis *analysis, const HolmOp *op,
                      const HolmOp *callee) {
  Summary *caller = summary_of(analysis, op);
  if (!holm_func_body(callee)) {
    caller->has_unseen_callee = true;
    return;
  }
  Summary *called = summary_of(analysis, callee);
  if (!called->callers.size)
    HOLM_PUSH(analysis->arena, &analysis->worklist, called);
  HOLM_PUSH(analysis->arena, &called->callers, caller);
}

static void link_to_callees(Analysis *analysis, HolmSymbols *symbols,
                            const HolmOp *op) {
  HolmAttrList refs = refs_of(analysis, op);
  for (size_t i = 0; i < refs.size; i++) {
    const HolmOp *callee = holm_func_resolve(symbols, op, refs.data[i]);
    if (callee) {
      summary_of(analysis, callee)->is_referenced = true;
      if (may_call(op)) link_call(analysis, op, callee);
    } else if (holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT)) {
      summary_of(analysis, op)->has_unseen_callee = true;
    }
  }
}

// Returns the functions.
static HolmOpList link_calls(Analysis *analysis, HolmOp *module) {
  HolmSymbols *symbols = holm_symbols_create(analysis->arena);
  HolmOpList functions = {0};
  HOLM_WALK (op, module) {
    if (holm_op_is(op, HOLM_FUNC)) HOLM_PUSH(analysis->arena, &functions, op);
    link_to_callees(analysis, symbols, op);
  }
  return functions;
}

static void summarize_regions(Analysis *analysis, HolmOp *module) {
  HOLM_WALK (op, module) {
    if (op == module) break;
    cells_add_results(analysis->cells, op);
    HolmFootprint footprint = own_footprint(analysis->cells, op);
    Summary *parent = summary_of(analysis, holm_op_parent(op));
    if (needs_summary(analysis, op)) {
      Summary *summary = summary_of(analysis, op);
      summary->parent = parent;
      if (summary->has_unseen_callee)
        footprint_add(&footprint, unseen_callee_footprint(analysis->cells, op));
      footprint_add(&summary->footprint, footprint);
      footprint = summary->footprint;
    }
    footprint_add(&parent->footprint, footprint);
  }
}

static void pass_on(Analysis *analysis, const Summary *from, Summary *to) {
  if (to && footprint_add(&to->footprint, from->footprint))
    HOLM_PUSH(analysis->arena, &analysis->worklist, to);
}

static void propagate_to_callers(Analysis *analysis) {
  while (analysis->worklist.size) {
    const Summary *summary = HOLM_POP(&analysis->worklist);
    pass_on(analysis, summary, summary->parent);
    for (size_t i = 0; i < summary->callers.size; i++)
      pass_on(analysis, summary, summary->callers.data[i]);
  }
}

static HolmFootprint footprint_of(const HolmEffects *effects,
                                  const HolmOp *op) {
  Analysis *analysis = (Analysis *)effects;
  if (!needs_summary(analysis, op)) return own_footprint(analysis->cells, op);
  const Summary *summary = *(Summary **)holm_table_op(analysis->summaries, op);
  return summary ? summary->footprint : ANYTHING;
}

static const void *compute(HolmAnalyses *analyses, HolmArena *arena,
                           HolmOp *module) {
  (void)analyses;
  Analysis *analysis = HOLM_NEW(arena, Analysis, 1);
  analysis->interface = (HolmEffects){sizeof(HolmEffects), footprint_of};
  analysis->arena = arena;
  analysis->cells = cells_create(arena);
  analysis->summaries = holm_table_create(arena, sizeof(Summary *));

  HolmOpList functions = link_calls(analysis, module);
  for (size_t i = 0; i < functions.size; i++) {
    const HolmOp *func = functions.data[i];
    Summary *summary = summary_of(analysis, func);
    if (!holm_func_body(func)) summary->footprint = ANYTHING;
    if (!summary->is_referenced)
      cells_add_entry_function(analysis->cells, func);
  }
  summarize_regions(analysis, module);
  propagate_to_callers(analysis);
  return analysis;
}

static const HolmAnalysisDef ANALYSES[] = {{HOLM_EFFECTS, compute}};

HOLM_PLUGIN(.name = "effects", .summary = "What each op can read and write",
            .analyses = HOLM_ROWS(ANALYSES));
