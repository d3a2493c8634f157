// Computes the footprints of a module's ops.
//
// That of a plain op follows from its definition, and is worked out when asked
// for. An op with regions or callees has a summary. One walk adds each op to
// its parent's summary, and a worklist then carries summaries from callees to
// their callers. A summary only gains bits, so recursion needs no special care
// and the time is linear.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_type.h"
#include "holm/dialects/tfl.h"
#include "plugins/analyses/effects/cells.h"

typedef struct Summary {
  HolmFootprint footprint;
  struct Summary *parent;
  HOLM_LIST(struct Summary *) callers;
  bool is_referenced;
} Summary;

typedef struct Analysis {
  HolmEffects interface;  // First, so that the public handle leads here.
  HolmArena *arena;
  Cells *cells;
  HolmTable *summaries;  // A Summary * for each op.
  HOLM_LIST(Summary *) worklist;
} Analysis;

static const HolmFootprint ANYTHING = {.writes = UINT64_MAX};

// Returns whether that added anything.
static bool add(HolmFootprint *to, HolmFootprint more) {
  HolmFootprint old = *to;
  *to = (HolmFootprint){old.reads | more.reads, old.writes | more.writes,
                        old.must_execute || more.must_execute};
  return to->reads != old.reads || to->writes != old.writes ||
         to->must_execute != old.must_execute;
}

static bool is_pure(HolmEffectList effects) {
  return effects.known && !effects.size;
}

static bool claims_no_effects(const HolmOp *op) {
  return is_pure(holm_op_declared_effects(op)) ||
         holm_attr_is_true(holm_op_attr(op, "is_stateless"));
}

static bool is_pure_flex_op(const Analysis *analysis, const HolmOp *op) {
  HolmStr name = holm_tfl_flex_op_name(op);
  if (!name.size) return false;
  const char *tf_name =
      holm_arena_format(analysis->arena, "tf.%.*s", HOLM_STR_ARG(name));
  return is_pure(holm_declared_effects(holm_op_context(op), holm_str(tf_name)));
}

static bool is_only_read(const HolmOp *op, size_t operand) {
  HolmEffectList effects = holm_op_declared_effects(op);
  bool is_read = false;
  for (size_t i = 0; i < effects.size; i++) {
    if (effects.data[i].target != HOLM_ON_OPERAND) continue;
    HolmSpan group = holm_op_operand_group(op, effects.data[i].group);
    if (operand - group.start >= group.count) continue;
    if (effects.data[i].action != HOLM_READ) return false;
    is_read = true;
  }
  return is_read;
}

// An op with declared effects writes each handle that it does not say it only
// reads.
static HolmFootprint declared_footprint(const Analysis *analysis,
                                        const HolmOp *op) {
  HolmFootprint footprint = {0};
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    if (!holm_tf_type_is_resource(holm_value_type(operand))) continue;
    *(is_only_read(op, i) ? &footprint.reads : &footprint.writes) |=
        cells_of(analysis->cells, operand);
  }
  bool has_handles = holm_footprint_is_ordered(footprint);
  HolmEffectList effects = holm_op_declared_effects(op);
  for (size_t i = 0; i < effects.size; i++) {
    if (has_handles && effects.data[i].target == HOLM_ON_OPERAND) continue;
    *(effects.data[i].action == HOLM_READ ? &footprint.reads
                                          : &footprint.writes) |=
        HOLM_CELL_WORLD;
  }
  return footprint;
}

static bool takes_reference(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_type_is_ref(holm_op_operand_type(op, i))) return true;
  }
  return false;
}

// What an op does apart from its regions and callees.
static HolmFootprint own_footprint(const Analysis *analysis, const HolmOp *op) {
  HolmFootprint footprint = {
      .reads = takes_reference(op) ? HOLM_CELL_WORLD : 0,
      .must_execute = holm_op_has_trait(op, HOLM_TRAIT_MUST_EXECUTE),
  };
  HolmEffectList effects = holm_op_declared_effects(op);
  if (is_pure(effects) || holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT))
    return footprint;
  if (effects.known) {
    if (!is_named_handle(op)) add(&footprint, declared_footprint(analysis, op));
  } else if (!claims_no_effects(op) && !is_pure_flex_op(analysis, op) &&
             !holm_op_is(op, HOLM_FUNC)) {
    add(&footprint, ANYTHING);
  }
  return footprint;
}

static bool needs_summary(const HolmOp *op) {
  return holm_op_num_regions(op) ||
         holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT);
}

static Summary *summary_of(Analysis *analysis, const HolmOp *op) {
  Summary **slot = holm_table_op(analysis->summaries, op);
  if (!*slot) *slot = HOLM_NEW(analysis->arena, Summary, 1);
  return *slot;
}

static void link_to_callees(Analysis *analysis, HolmSymbols *symbols,
                            const HolmOp *op, HolmAttrList refs) {
  for (size_t i = 0; i < refs.size; i++) {
    const HolmOp *callee = holm_func_resolve(symbols, op, refs.data[i]);
    // Any reference counts as a call here, since it lets the function be
    // called.
    Summary *called = callee ? summary_of(analysis, callee) : NULL;
    if (called) called->is_referenced = true;
    if (!holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT)) continue;
    if (called && holm_func_body(callee)) {
      if (!called->callers.size)
        HOLM_PUSH(analysis->arena, &analysis->worklist, called);
      HOLM_PUSH(analysis->arena, &called->callers, summary_of(analysis, op));
    } else if (!claims_no_effects(op)) {
      add(&summary_of(analysis, op)->footprint, ANYTHING);
    }
  }
}

// Returns the functions.
static HolmOpList link_calls(Analysis *analysis, HolmOp *module) {
  HolmSymbols *symbols = holm_symbols_create(analysis->arena);
  HolmOpList functions = {0};
  HolmAttrList refs = {0};
  HOLM_WALK (op, module) {
    if (holm_op_is(op, HOLM_FUNC)) HOLM_PUSH(analysis->arena, &functions, op);
    refs.size = 0;
    holm_symbol_collect_refs(analysis->arena, holm_op_attrs(op), &refs);
    link_to_callees(analysis, symbols, op, refs);
  }
  return functions;
}

static void summarize_regions(Analysis *analysis, HolmOp *module) {
  HOLM_WALK (op, module) {
    if (op == module) break;
    cells_add_results(analysis->cells, op);
    HolmFootprint footprint = own_footprint(analysis, op);
    Summary *parent = summary_of(analysis, holm_op_parent(op));
    if (needs_summary(op)) {
      Summary *summary = summary_of(analysis, op);
      summary->parent = parent;
      add(&summary->footprint, footprint);
      footprint = summary->footprint;
    }
    add(&parent->footprint, footprint);
  }
}

static void pass_on(Analysis *analysis, const Summary *from, Summary *to) {
  if (to && add(&to->footprint, from->footprint))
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
  const Analysis *analysis = (const Analysis *)effects;
  if (!needs_summary(op)) return own_footprint(analysis, op);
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
