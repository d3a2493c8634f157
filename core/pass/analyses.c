// The cache of analyses.

#include "core/pass/pass.h"
#include "core/support/check.h"
#include "holm/ir.h"

HolmAnalyses *holm_pass_analyses(const HolmPass *pass) {
  // An instrument may ask for them between runs.
  HOLM_CHECK(!pass->def->is_thread_safe ||
                 holm_worker(pass->pipeline->context)->pass != pass,
             "a thread-safe pass may not use analyses");
  return &pass->pipeline->analyses;
}

void holm_analyses_clear(HolmAnalyses *analyses) {
  holm_arena_reset(analyses->arena);
  analyses->results = NULL;
}

const void *holm_analyses_get(HolmAnalyses *analyses, const char *name) {
  HolmContext *context = holm_op_context(analyses->module);
  const void *found = NULL;
  if (!context->find_def(context, "analysis", holm_str(name), &found))
    return NULL;
  const HolmAnalysisDef *def = found;
  if (!def) {
    holm_error(context, holm_loc_unknown(),
               "no plugin provides the analysis '%s'", name);
    return NULL;
  }

  if (!analyses->results) analyses->results = holm_map_create(analyses->arena);
  void *const in_progress = analyses;
  const void *result = holm_map_get(analyses->results, def);
  if (result == in_progress) {
    holm_error(context, holm_loc_unknown(), "the analysis '%s' needs itself",
               name);
    return NULL;
  }
  if (result) return result;
  holm_map_set(analyses->results, def, in_progress);
  result = def->compute(analyses, analyses->arena, analyses->module);
  holm_map_set(analyses->results, def, (void *)result);
  return result;
}
