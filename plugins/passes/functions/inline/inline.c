// Inlines calls and simplifies each function, in turns. A branch on a constant
// becomes a call in one turn, and is inlined in the next.

#include "holm/plugin.h"

static bool take_turns(HolmPass *pass, HolmOp *module, HolmPipeline *inliner,
                       HolmPipeline *simplifier) {
  uint64_t total = 0;
  for (int64_t turn = 0; turn < holm_pass_int(pass, "max-iterations"); turn++) {
    if (!holm_pipeline_run(inliner, module)) return false;
    uint64_t count =
        holm_pass_statistic(holm_pipeline_pass(inliner, 0), 0) - total;
    total += count;
    holm_pass_add_statistic(pass, "calls-inlined", count);
    if (turn && !count) break;
    if (!holm_pipeline_run(simplifier, module)) return false;
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmPipeline *inliner = holm_pipeline_create(holm_op_context(module));
  HolmPipeline *simplifier = holm_pipeline_create(holm_op_context(module));
  const char *steps =
      holm_arena_format(holm_pass_arena(pass), "func.func(%s)",
                        holm_pass_string(pass, "default-pipeline").data);
  bool ok = holm_pipeline_parse(inliner, holm_str("inline-calls")) &&
            holm_pipeline_parse(simplifier, holm_str(steps)) &&
            take_turns(pass, module, inliner, simplifier);
  holm_pipeline_destroy(simplifier);
  holm_pipeline_destroy(inliner);
  return ok;
}

static const HolmOptionDef OPTIONS[] = {
    {"default-pipeline", HOLM_OPTION_STRING, "canonicalize",
     "The passes that simplify each function"},
    {"max-iterations", HOLM_OPTION_INT, "4", "How many turns to take at most"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"calls-inlined", "Calls that were replaced by the body of their callee"},
};

HOLM_PASS_PLUGIN(.name = "inline",
                 .summary = "Inline calls, and simplify the functions",
                 .anchor = HOLM_MODULE,
                 .needs = "pass:inline-calls pass:canonicalize",
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES |
                              HOLM_LIBERTY_DROPS_ASSERTIONS,
                 .run = run, .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS));
