// An instrument that counts what the analyses know after each pass, and a
// fallback that reads the text "nothing" as an empty module.

#include "holm/analyses/calls.h"
#include "holm/analyses/effects.h"
#include "holm/plugin.h"

static void *start(const HolmPipeline *pipeline, HolmArena *arena,
                   HolmOp *module, HolmStr value) {
  (void)pipeline;
  (void)module;
  (void)value;
  return arena;
}

static bool observe(void *state, HolmPassEvent event, const HolmPass *pass,
                    HolmOp *module) {
  if (event != HOLM_PASS_VERIFIED) return true;
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!calls || !effects) return false;

  HolmSequence *sequence = effects->sequence(effects, state, HOLM_ORDER_ACTUAL);
  size_t num_calls = 0;
  size_t num_edges = 0;
  HOLM_WALK (op, module) {
    num_calls += calls->callees(calls, op).size;
    if (!holm_op_num_regions(op))
      num_edges += effects->append(sequence, op).size;
  }
  const HolmStatisticDef *first =
      holm_pass_def(pass)->statistics.count
          ? holm_rows_at(holm_pass_def(pass)->statistics, 0)
          : NULL;
  holm_report(holm_op_context(module), HOLM_SEVERITY_REMARK, holm_loc_unknown(),
              "after %s, which counts %s: %zu calls, %zu resources, %zu edges",
              holm_pass_name(pass), first ? first->name : "nothing", num_calls,
              effects->aliases->num_resources, num_edges);
  return true;
}

static bool examine(const HolmSource *source, const char *reader,
                    HolmArena *arena, HolmStr *respelled) {
  (void)reader;
  (void)arena;
  if (holm_str_is(holm_source_bytes(source), "nothing\n"))
    *respelled = holm_str("module {}\n");
  return true;
}

static const HolmInstrumentDef INSTRUMENTS[] = {
    {.name = "watch",
     .summary = "Count calls, resources and edges after each pass",
     .start = start,
     .observe = observe}};

static const HolmFallbackDef FALLBACKS[] = {
    {"nothing", "Read 'nothing' as an empty module", examine}};

HOLM_PLUGIN(.name = "watcher",
            .needs = "analysis:" HOLM_CALLS " analysis:" HOLM_EFFECTS,
            .instruments = HOLM_ROWS(INSTRUMENTS),
            .fallbacks = HOLM_ROWS(FALLBACKS));
