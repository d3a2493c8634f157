// An analysis, and a pass that asks for it. The analysis says when it runs.

#include "holm/plugin.h"

#define CENSUS "census.v1"

typedef struct Census {
  size_t size;
  size_t num_ops;
} Census;

static const void *take_census(HolmAnalyses *analyses, HolmArena *arena,
                               HolmOp *module) {
  (void)analyses;
  Census *census = HOLM_NEW(arena, Census, 1);
  census->size = sizeof *census;
  HOLM_WALK (op, module) census->num_ops++;
  holm_report(holm_op_context(module), HOLM_SEVERITY_REMARK, holm_loc_unknown(),
              "counting");
  return census;
}

static bool report_census(HolmPass *pass, HolmOp *func) {
  const Census *census = holm_analyses_get(holm_pass_analyses(pass), CENSUS);
  if (!census) return false;
  holm_report(holm_op_context(func), HOLM_SEVERITY_REMARK, holm_op_loc(func),
              "one of %zu ops", census->num_ops);
  return true;
}

static const HolmAnalysisDef ANALYSES[] = {{CENSUS, take_census}};

static const HolmPassDef PASSES[] = {{
    .name = "census",
    .summary = "Say how many ops the module has",
    .anchor = "func.func",
    .run = report_census,
}};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES), .analyses = HOLM_ROWS(ANALYSES));
