// Checks after each pass that the module still behaves as it did. It traces
// each function that can be called from outside, and compares that with the
// trace from before the pass.

#include "holm/analyses/calls.h"
#include "holm/dialects/func.h"
#include "plugins/instruments/verify_effects/census.h"
#include "plugins/instruments/verify_effects/compare.h"
#include "plugins/instruments/verify_effects/tracer.h"

// The liberties that change what a trace holds. Two traces can be compared only
// if they were recorded under the same ones.
enum {
  TRACING_LIBERTIES =
      HOLM_LIBERTY_REFINES_TYPES | HOLM_LIBERTY_REPLACES_VALUES |
      HOLM_LIBERTY_REWRITES_ACCESSES | HOLM_LIBERTY_DROPS_ASSERTIONS,
};

// The traces of a module at one time.
typedef struct Snapshot {
  HolmArena *arena;  // NULL if there are none.
  HolmMap *by_name;
  Traces traces;
} Snapshot;

typedef struct Checker {
  HolmContext *context;
  const HolmPass *last_pass;
  bool is_quiet;
  Memory memory;
  Snapshot last;
  HolmArena *arena;
  HOLM_LIST(HolmArena *) originals;  // Of the snapshots that are still needed.
} Checker;

// A name is unique only in a module, and modules need have no names.
static const void *name_of(Memory *memory, const HolmOp *func) {
  const HolmOp *parent = holm_op_parent(func);
  const HolmOp *scope = holm_op_is(parent, HOLM_MODULE) ? parent : func;
  return term_key(term_mix(term_mix(0, memory_serial(memory, scope)),
                           term_of(holm_symbol_name(func))));
}

static void add_trace(Snapshot *snapshot, const Snapshot *before,
                      Tracer *tracer, const HolmOp *func, bool is_public) {
  const void *name = name_of(tracer->memory, func);
  Trace *old = before->arena ? holm_map_get(before->by_name, name) : NULL;
  // No caller outside can tell if a private function becomes another.
  if (old && !old->is_public &&
      !keeps_type(old->type, holm_func_type(func), tracer->memory->liberties))
    old = NULL;
  Trace *trace = tracer_run(tracer, func, old);
  trace->is_public = is_public;
  if (old && old->type != trace->type &&
      tracer->memory->liberties & HOLM_LIBERTY_REWRITES_ACCESSES)
    trace->inexact = "the pass changed what it takes or gives";
  if (old) carry_original(trace);
  holm_map_set(snapshot->by_name, name, trace);
  HOLM_PUSH(snapshot->arena, &snapshot->traces, trace);
}

static bool has_body(const HolmOp *op) {
  return holm_op_is(op, HOLM_FUNC) && holm_func_body(op);
}

// Traces the public functions, and then those that no trace has entered.
static bool take_snapshot(Checker *checker, const HolmPass *pass,
                          const HolmOp *module, const Snapshot *before,
                          Snapshot *snapshot) {
  HolmArena *arena = holm_arena_create();
  *snapshot = (Snapshot){.arena = arena, .by_name = holm_map_create(arena)};
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  Tracer tracer;
  if (!calls ||
      !tracer_start(&tracer, arena, &checker->memory, holm_pass_analyses(pass)))
    return false;
  tracer.is_final =
      pass == checker->last_pass && holm_pass_has_changed_ir(pass);
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (has_body(func) && holm_symbol_is_public(func))
      add_trace(snapshot, before, &tracer, func, true);
  }
  for (size_t i = calls->num_groups; i--;) {
    HolmOpList members = calls->groups[i].members;
    for (size_t j = 0; j < members.size; j++) {
      if (has_body(members.data[j]) &&
          !tracer_has_entered(&tracer, members.data[j]))
        add_trace(snapshot, before, &tracer, members.data[j], false);
    }
  }
  return !tracer.has_failed;
}

// What a pass's check leaves out, so that one remark can say it.
typedef struct Gaps {
  const Trace *first;  // The first function that went unchecked.
  const char *reason;
  size_t num_functions;
  size_t num_conflicts;
} Gaps;

static void note_unchecked(Gaps *gaps, const Trace *trace, const char *reason) {
  if (gaps->num_functions++) return;
  gaps->first = trace;
  gaps->reason = reason;
}

// Those that a pass declares, and those that follow from them. A pass that is
// told to be strict does not trust unknown ops.
static uint32_t liberties_of(const HolmPass *pass) {
  const HolmPassDef *def = holm_pass_def(pass);
  uint32_t liberties = def->liberties;
  if (liberties & HOLM_LIBERTY_REWRITES_ACCESSES)
    liberties |= HOLM_LIBERTY_REPLACES_VALUES;
  const HolmOptionDef *options = def->options.rows;
  for (size_t i = 0; i < def->options.count; i++) {
    if (strcmp(options[i].name, "strict") == 0 &&
        options[i].kind == HOLM_OPTION_BOOL && holm_pass_bool(pass, "strict"))
      liberties &= ~(uint32_t)HOLM_LIBERTY_TRUSTS_UNKNOWN_OPS;
  }
  return liberties;
}

// Why a trace may differ from the one before without a fault, or NULL.
static const char *excuse_for(const Trace *trace, uint32_t liberties) {
  if (liberties & HOLM_LIBERTY_REPLACES_VALUES &&
      trace->num_conditions < trace->before->num_conditions)
    return "the pass settled one of its conditions";
  return trace->inexact ? trace->inexact : trace->before->inexact;
}

static bool check_trace(const Checker *checker, const HolmPass *pass,
                        const Trace *trace, Gaps *gaps) {
  const Trace *before = trace->before;
  if (trace->abandoned || before->abandoned) {
    note_unchecked(gaps, trace,
                   trace->abandoned ? trace->abandoned : before->abandoned);
    return true;
  }
  Verdict verdict =
      compare_with_before(trace->arena, trace, liberties_of(pass));
  gaps->num_conflicts += verdict.num_undecided;
  if (!verdict.fault.text) return true;
  const char *excuse = excuse_for(trace, liberties_of(pass));
  if (excuse) {
    note_unchecked(gaps, trace, excuse);
    return true;
  }
  holm_error(checker->context, verdict.fault.loc, "in @%s, the pass '%s' %s",
             trace->name, holm_pass_name(pass), verdict.fault.text);
  if (verdict.note.text)
    holm_report(checker->context, HOLM_SEVERITY_NOTE, verdict.note.loc, "%s",
                verdict.note.text);
  return false;
}

static bool check_public_functions_stay(const Checker *checker,
                                        const HolmPass *pass,
                                        const Snapshot *now) {
  HolmMap *kept = holm_map_create(now->arena);
  for (size_t i = 0; i < now->traces.size; i++) {
    Trace *trace = now->traces.data[i];
    if (trace->before && trace->is_public)
      holm_map_set(kept, trace->before, trace);
  }
  for (size_t i = 0; i < checker->last.traces.size; i++) {
    const Trace *trace = checker->last.traces.data[i];
    if (trace->is_public && !holm_map_get(kept, trace)) {
      return holm_error(checker->context, trace->loc,
                        "the pass '%s' took away the public function @%s",
                        holm_pass_name(pass), trace->name);
    }
  }
  return true;
}

static void report_gaps(const Checker *checker, const HolmPass *pass,
                        Gaps gaps) {
  if (checker->is_quiet) return;
  const char *name = holm_pass_name(pass);
  if (gaps.num_functions) {
    holm_report(
        checker->context, HOLM_SEVERITY_REMARK, gaps.first->loc,
        "after the pass '%s', %zu function%s went unchecked, such as @%s: %s",
        name, gaps.num_functions, gaps.num_functions == 1 ? "" : "s",
        gaps.first->name, gaps.reason);
  }
  if (gaps.num_conflicts) {
    holm_report(checker->context, HOLM_SEVERITY_REMARK, holm_loc_unknown(),
                "after the pass '%s', the order of %zu pairs of effects went "
                "unchecked: the paths between them are too long",
                name, gaps.num_conflicts);
  }
}

// The widest comes first.
static const struct {
  HolmLiberty liberty;
  uint32_t covers;  // Those that then need no remark.
  const char *gap;
} LIBERTIES[] = {
    {HOLM_LIBERTY_REWRITES_EFFECTS, UINT32_MAX,
     "rewrites effects on purpose, so its effects, their order and its results "
     "went unchecked"},
    {HOLM_LIBERTY_MOVES_EFFECTS, UINT32_MAX,
     "moves effects between functions, so their operands, their order and its "
     "results went unchecked"},
    {HOLM_LIBERTY_REWRITES_ACCESSES, HOLM_LIBERTY_REPLACES_VALUES,
     "rewrites accesses to resources, so those and the values that it computes "
     "went unchecked"},
    {HOLM_LIBERTY_REPLACES_VALUES, 0,
     "replaces pure values, so the values that it computes went unchecked"},
    {HOLM_LIBERTY_DROPS_ASSERTIONS, 0,
     "may remove assertions, so those went unchecked"},
    {HOLM_LIBERTY_REFINES_TYPES, 0,
     "refines types, so shapes in signatures and attributes went unchecked"},
    {HOLM_LIBERTY_DROPS_ORDER, 0,
     "may leave ordering to a later pass, so the order of effects went "
     "unchecked"},
    {HOLM_LIBERTY_REPLACES_EDGES, 0,
     "replaces control edges on purpose, so the order between the nodes of a "
     "graph went unchecked"},
    {HOLM_LIBERTY_TRUSTS_UNKNOWN_OPS, 0,
     "takes unknown ops to leave variables alone, so the order between the two "
     "went unchecked"},
};

static void report_liberties(const Checker *checker, const HolmPass *pass) {
  uint32_t liberties = checker->is_quiet ? 0 : liberties_of(pass);
  for (size_t i = 0; i < HOLM_COUNT(LIBERTIES); i++) {
    if (!(liberties & LIBERTIES[i].liberty)) continue;
    holm_report(checker->context, HOLM_SEVERITY_REMARK, holm_loc_unknown(),
                "the pass '%s' %s", holm_pass_name(pass), LIBERTIES[i].gap);
    liberties &= ~LIBERTIES[i].covers;
  }
}

// Whether a trace of `snapshot` has its original in the one before.
static bool has_new_original(const Snapshot *snapshot) {
  for (size_t i = 0; i < snapshot->traces.size; i++) {
    const Trace *trace = snapshot->traces.data[i];
    if (trace->original && trace->original == trace->before) return true;
  }
  return false;
}

static void replace_last(Checker *checker, Snapshot snapshot) {
  if (has_new_original(&snapshot)) {
    HOLM_PUSH(checker->arena, &checker->originals, checker->last.arena);
  } else {
    holm_arena_destroy(checker->last.arena);
  }
  while (!snapshot.arena && checker->originals.size)
    holm_arena_destroy(HOLM_POP(&checker->originals));
  checker->last = snapshot;
}

static bool check_pass(Checker *checker, const HolmPass *pass,
                       const HolmOp *module) {
  Snapshot now;
  bool ok = take_snapshot(checker, pass, module, &checker->last, &now) &&
            check_public_functions_stay(checker, pass, &now);
  Gaps gaps = {0};
  for (size_t i = 0; ok && i < now.traces.size; i++) {
    if (now.traces.data[i]->before)
      ok = check_trace(checker, pass, now.traces.data[i], &gaps);
  }
  if (ok) report_gaps(checker, pass, gaps);
  replace_last(checker, now);
  return ok;
}

static bool check_moves(Checker *checker, const HolmPass *pass,
                        const HolmOp *module) {
  Snapshot now;
  bool ok = take_snapshot(checker, pass, module, &(Snapshot){0}, &now);
  Message fault = compare_censuses(now.arena, checker->last.traces, now.traces);
  if (ok && fault.text) {
    ok = holm_error(checker->context, fault.loc, "the pass '%s' %s",
                    holm_pass_name(pass), fault.text);
  }
  replace_last(checker, now);
  return ok;
}

// Sees to it that the last snapshot is one that `pass` can be checked against.
static bool prepare(Checker *checker, const HolmPass *pass,
                    const HolmOp *module) {
  Memory *memory = &checker->memory;
  uint32_t liberties = liberties_of(pass) & TRACING_LIBERTIES;
  if (checker->last.arena && liberties == memory->liberties) return true;
  if ((liberties ^ memory->liberties) & HOLM_LIBERTY_REFINES_TYPES) {
    memory->meanings = meanings_create(checker->arena);
    memory->meanings.ignores_shapes = liberties & HOLM_LIBERTY_REFINES_TYPES;
  }
  memory->liberties = liberties;
  Snapshot first;
  bool ok = take_snapshot(checker, pass, module, &(Snapshot){0}, &first);
  // The IR is the same, so equally many events are the same events.
  Traces last = checker->last.traces;
  for (size_t i = 0; i < last.size && i < first.traces.size; i++) {
    if (first.traces.data[i]->events.size == last.data[i]->events.size)
      first.traces.data[i]->original = last.data[i]->original;
  }
  replace_last(checker, first);
  return ok;
}

static bool observe(void *state, HolmPassEvent event, const HolmPass *pass,
                    HolmOp *op) {
  Checker *checker = state;
  bool is_checked =
      !(holm_pass_def(pass)->liberties & HOLM_LIBERTY_REWRITES_EFFECTS);
  if (event == HOLM_PASS_STARTED && is_checked)
    return prepare(checker, pass, op);
  if (event != HOLM_PASS_VERIFIED || !holm_pass_has_changed_ir(pass))
    return true;
  report_liberties(checker, pass);
  if (!is_checked) {
    replace_last(checker, (Snapshot){0});
    return true;
  }
  return liberties_of(pass) & HOLM_LIBERTY_MOVES_EFFECTS
             ? check_moves(checker, pass, op)
             : check_pass(checker, pass, op);
}

static void *start(const HolmPipeline *pipeline, HolmArena *arena,
                   HolmOp *module, HolmStr value) {
  HolmContext *context = holm_op_context(module);
  if (value.size && !holm_str_is(value, "quiet")) {
    holm_error(context, holm_loc_unknown(),
               "--verify-effects takes 'quiet' or nothing, not '%.*s'",
               HOLM_STR_ARG(value));
    return NULL;
  }
  Checker *checker = HOLM_NEW(arena, Checker, 1);
  size_t num_passes = holm_pipeline_num_passes(pipeline);
  *checker = (Checker){
      .context = context,
      .last_pass =
          num_passes ? holm_pipeline_pass(pipeline, num_passes - 1) : NULL,
      .is_quiet = value.size > 0,
      .arena = arena,
      .memory = memory_create(arena)};
  return checker;
}

static bool finish(void *state, HolmOp *module, bool ok) {
  (void)module;
  (void)ok;
  replace_last(state, (Snapshot){0});
  return true;
}

static const HolmInstrumentDef INSTRUMENTS[] = {{
    .name = "verify-effects",
    .summary = "Check that each pass keeps effects, their order and results",
    .start = start,
    .observe = observe,
    .finish = finish,
}};

HOLM_PLUGIN(.needs = "analysis:" HOLM_CALLS " analysis:" HOLM_EFFECTS
                     " analysis:" HOLM_LOCAL_EFFECTS,
            .instruments = HOLM_ROWS(INSTRUMENTS));
