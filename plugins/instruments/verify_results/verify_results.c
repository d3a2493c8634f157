// --verify-results: runs the module before and after each pass, on the same
// seeded inputs, and compares what it gives and what it leaves in variables.

#include <math.h>
#include <stdlib.h>

#include "holm/dialects/func.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/nodes.h"
#include "holm/strings.h"
#include "plugins/instruments/verify_results/difference.h"
#include "plugins/instruments/verify_results/origin.h"

// A loop that never ends is given up after this many ops, and some for each op
// of the module.
enum { FREE_OPS = 20000, RUNS_PER_OP = 200 };

// A copy of the module at one time, and what it has answered.
typedef struct Version {
  HolmArena *arena;
  HolmOp *module;
  HolmBudget budget;
  double seconds_left;
  HolmMap *outcomes;  // By the key of the trial.
} Version;

typedef struct Checker {
  HolmContext *context;
  bool is_quiet;
  double scale;
  double seconds;
  double mebibytes;  // Of one tensor.
  Version *last;
} Checker;

// What one pass came to.
typedef struct Verdict {
  HolmArena *arena;
  const HolmPass *pass;
  Version *versions[2];
  size_t num_checked;
  size_t num_unchecked;
  const char *first_gap;
} Verdict;

// ## Versions

// Only as a graph does a function for sessions say what each node waits for.
static bool restore_graphs(HolmOp *module) {
  bool is_needed = false;
  HOLM_FOR_OPS (func, holm_op_body(module, 0))
    is_needed |=
        holm_func_is_session_graph(func) && holm_edges_are_remembered(func);
  if (!is_needed) return true;
  HolmPipeline *pipeline = holm_pipeline_create(holm_op_context(module));
  holm_pipeline_set_verify_each(pipeline, false);
  bool ok = holm_pipeline_parse(pipeline,
                                holm_str("tf-functional-to-executor-conversion,"
                                         "tf-executor-break-up-islands")) &&
            holm_pipeline_run(pipeline, module);
  holm_pipeline_destroy(pipeline);
  return ok;
}

static void drop_version(Version *version) {
  if (!version) return;
  holm_op_erase(version->module);
  holm_arena_destroy(version->arena);
}

static Version *take_version(const Checker *checker, const HolmOp *module) {
  HolmArena *arena = holm_arena_create();
  Version *version = HOLM_NEW(arena, Version, 1);
  size_t max_bytes = (size_t)(fmin(checker->mebibytes, INT32_MAX) * (1 << 20));
  *version = (Version){arena,
                       holm_op_clone(module, NULL),
                       {.max_ops = FREE_OPS, .max_tensor_bytes = max_bytes},
                       checker->seconds,
                       holm_map_create(arena)};
  HOLM_WALK (op, version->module) version->budget.max_ops += RUNS_PER_OP;
  if (restore_graphs(version->module)) return version;
  drop_version(version);
  return NULL;
}

static const Outcome *outcome_of(Version *version, const Trial *trial,
                                 Side side) {
  const void *key = holm_hash_key(trial->key | 1);
  Outcome *outcome = holm_map_get(version->outcomes, key);
  if (outcome) return outcome;
  outcome = HOLM_NEW(version->arena, Outcome, 1);
  version->budget.deadline = holm_seconds() + version->seconds_left;
  *outcome = run_trial(version->arena, trial, side,
                       (HolmMachineOptions){&version->budget, .guesses = true},
                       NUM_CALLS);
  version->seconds_left = version->budget.deadline - holm_seconds();
  holm_map_set(version->outcomes, key, outcome);
  return outcome;
}

// ## Comparing

static void note_gap(Verdict *verdict, const char *what, const char *why) {
  if (!verdict->num_unchecked++)
    verdict->first_gap = holm_arena_format(verdict->arena, "%s: %s", what, why);
}

static const char *reason_of(HolmArena *arena, const HolmDatum *unknown) {
  return unknown->culprit
             ? holm_arena_format(arena, "'%s' %s",
                                 holm_op_name(unknown->culprit).data,
                                 unknown->reason)
             : unknown->reason;
}

// Whether the two made up different things, and these values depend on such.
static bool rests_on_changed_guess(const Outcome *const outcomes[2],
                                   const HolmDatum *const values[2]) {
  uint32_t guesses = 0;
  for (Side side = BEFORE; side <= AFTER; side++)
    guesses |= guesses_in(values[side]) |
               holm_machine_path_guesses(outcomes[side]->machine);
  for (HolmGuess kind = HOLM_GUESS_OP; kind <= HOLM_GUESS_VARIABLE; kind++) {
    if ((guesses & kind || values[AFTER]->kind == HOLM_DATUM_FAILED) &&
        holm_machine_guesses(outcomes[BEFORE]->machine, kind) !=
            holm_machine_guesses(outcomes[AFTER]->machine, kind))
      return true;
  }
  return false;
}

// Returns how the values differ, if that is the fault of the pass.
static const char *judge(const Checker *checker, Verdict *verdict,
                         const Outcome *const outcomes[2], const char *what,
                         const HolmDatum *const values[2]) {
  const char *text = find_difference(verdict->arena, values[BEFORE],
                                     values[AFTER], checker->scale);
  const HolmDatum *unknown = find_unknown(values[BEFORE]);
  if (!unknown) unknown = find_unknown(values[AFTER]);
  if (text && !rests_on_changed_guess(outcomes, values)) return text;
  if (text) {
    note_gap(verdict, what,
             "it depends on variables or ops without a kernel, and the pass "
             "changed those");
  } else if (unknown) {
    note_gap(verdict, what, reason_of(verdict->arena, unknown));
  } else {
    verdict->num_checked++;
  }
  return NULL;
}

static bool blame(const Checker *checker, const Verdict *verdict,
                  const Trial *trial, HolmLoc loc, size_t call,
                  const char *what, const char *text) {
  holm_error(checker->context, loc,
             "the pass '%s' changed a result: after call %zu, %s %s",
             holm_pass_name(verdict->pass), call + 1, what, text);
  HolmBudget budget = verdict->versions[AFTER]->budget;
  budget.num_ops = 0;
  budget.deadline = holm_seconds() + checker->seconds;
  note_origin(trial, (HolmMachineOptions){&budget, .guesses = true}, call + 1,
              checker->scale);
  return false;
}

static bool compare_outputs(const Checker *checker, Verdict *verdict,
                            const Trial *trial,
                            const Outcome *const outcomes[2]) {
  HolmPortList ports = trial->outputs[AFTER];
  for (size_t i = 0; i < NUM_CALLS * ports.size; i++) {
    size_t call = i / ports.size;
    size_t index = i % ports.size;
    const HolmDatum *values[] = {outcomes[BEFORE]->calls[call].data[index],
                                 outcomes[AFTER]->calls[call].data[index]};
    const char *what = holm_arena_format(verdict->arena, "'%s' of %s",
                                         ports.data[index].name, trial->name);
    const char *text = judge(checker, verdict, outcomes, what, values);
    if (text)
      return blame(checker, verdict, trial,
                   holm_value_loc(ports.data[index].value), call, what, text);
  }
  return true;
}

static bool compare_variables(const Checker *checker, Verdict *verdict,
                              const Trial *trial,
                              const Outcome *const outcomes[2]) {
  for (Side side = BEFORE; side <= AFTER; side++) {
    HolmNameList names = holm_machine_written(outcomes[side]->machine);
    for (size_t i = 0; i < names.size; i++) {
      const HolmDatum *values[] = {
          holm_machine_variable(outcomes[BEFORE]->machine, names.data[i]),
          holm_machine_variable(outcomes[AFTER]->machine, names.data[i])};
      const char *what =
          holm_arena_format(verdict->arena, "the variable '%s' in %s",
                            names.data[i], trial->name);
      if (!values[!side]) note_gap(verdict, what, "only one version has it");
      const char *text = values[!side]
                             ? judge(checker, verdict, outcomes, what, values)
                             : NULL;
      if (text)
        return blame(checker, verdict, trial,
                     holm_op_loc(trial->programs[AFTER].func), NUM_CALLS - 1,
                     what, text);
    }
  }
  return true;
}

static bool compare(const Checker *checker, Verdict *verdict) {
  Version **versions = verdict->versions;
  Trials trials = find_trials(verdict->arena, versions[BEFORE]->module,
                              versions[AFTER]->module);
  for (size_t i = 0; i < trials.all.size; i++) {
    const Trial *trial = &trials.all.data[i];
    const Outcome *outcomes[] = {outcome_of(versions[BEFORE], trial, BEFORE),
                                 outcome_of(versions[AFTER], trial, AFTER)};
    if (!compare_outputs(checker, verdict, trial, outcomes) ||
        !compare_variables(checker, verdict, trial, outcomes))
      return false;
  }
  for (size_t i = 0; i < trials.missing.size; i++)
    note_gap(verdict, trials.missing.data[i], "its inputs or outputs changed");
  if (verdict->num_unchecked && !checker->is_quiet)
    holm_report(checker->context, HOLM_SEVERITY_REMARK, holm_loc_unknown(),
                "after the pass '%s', %zu values are the same, and %zu went "
                "unchecked, such as %s",
                holm_pass_name(verdict->pass), verdict->num_checked,
                verdict->num_unchecked, verdict->first_gap);
  return true;
}

// ## The instrument

static bool observe(void *state, HolmPassEvent event, const HolmPass *pass,
                    HolmOp *module) {
  Checker *checker = state;
  if (event != HOLM_PASS_VERIFIED || !holm_pass_has_changed_ir(pass))
    return true;
  Verdict verdict = {
      holm_arena_create(), pass,
      .versions = {checker->last, take_version(checker, module)}};
  checker->last = verdict.versions[AFTER];
  bool ok = checker->last && compare(checker, &verdict);
  drop_version(verdict.versions[BEFORE]);
  holm_arena_destroy(verdict.arena);
  return ok;
}

static bool read_setting(Checker *checker, HolmArena *arena, HolmStr setting) {
  HolmStr name = holm_str_take_until(&setting, '=');
  if (holm_str_is(name, "quiet") && !setting.size)
    return checker->is_quiet = true;
  double *field = holm_str_is(name, "seconds") ? &checker->seconds : NULL;
  if (holm_str_is(name, "tolerance")) field = &checker->scale;
  if (holm_str_is(name, "tensor-mib")) field = &checker->mebibytes;
  char *end = NULL;
  if (field) *field = strtod(holm_arena_copy(arena, setting), &end);
  return field && setting.size && !*end && *field >= 0;
}

static void *start(const HolmPipeline *pipeline, HolmArena *arena,
                   HolmOp *module, HolmStr value) {
  (void)pipeline;
  Checker *checker = HOLM_NEW(arena, Checker, 1);
  *checker = (Checker){holm_op_context(module), .scale = 1, .seconds = 10,
                       .mebibytes = 256};
  for (HolmStr setting; holm_str_take_word(&value, &setting);) {
    if (read_setting(checker, arena, setting)) continue;
    holm_error(
        checker->context, holm_loc_unknown(),
        "--verify-results takes 'quiet', 'seconds=N', 'tensor-mib=N' and "
        "'tolerance=FACTOR', not '%.*s'",
        HOLM_STR_ARG(setting));
    return NULL;
  }
  checker->last = take_version(checker, module);
  return checker->last ? checker : NULL;
}

static bool finish(void *state, HolmOp *module, bool ok) {
  (void)module;
  (void)ok;
  drop_version(((Checker *)state)->last);
  return true;
}

static const HolmInstrumentDef INSTRUMENTS[] = {{
    .name = "verify-results",
    .summary = "Run the module before and after each pass, and compare",
    .start = start,
    .observe = observe,
    .finish = finish,
}};

HOLM_PLUGIN(.needs = "dialect:func dialect:tf",
            .instruments = HOLM_ROWS(INSTRUMENTS));
