// Telling observers and instruments what a pipeline does.

#include "core/pass/pass.h"
#include "holm/ir.h"
#include "holm/strings.h"

bool holm_pipeline_add_instrument(HolmPipeline *pipeline, HolmStr name,
                                  HolmStr value) {
  HolmContext *context = pipeline->context;
  const void *def = NULL;
  if (!context->find_def(context, "instrument", name, &def)) return false;
  if (!def) {
    return holm_error(context, holm_loc_unknown(),
                      "no plugin provides an instrument '%.*s'",
                      HOLM_STR_ARG(name));
  }
  HolmStr copy = {holm_arena_copy(pipeline->arena, value), value.size};
  HOLM_PUSH(pipeline->arena, &pipeline->instruments,
            (HolmInstrument){.def = def, .value = copy});
  return true;
}

static void share_diagnostic(void *user, const HolmDiagnostic *diagnostic) {
  const HolmPipeline *pipeline = user;
  for (size_t i = 0; i < pipeline->instruments.size; i++) {
    const HolmInstrument *instrument = &pipeline->instruments.data[i];
    if (instrument->state && instrument->def->diagnose &&
        !pipeline->is_explaining)
      instrument->def->diagnose(instrument->state, diagnostic);
  }
  if (pipeline->handler) pipeline->handler(pipeline->handler_user, diagnostic);
}

static bool start(const HolmPipeline *pipeline, HolmInstrument *instrument,
                  HolmOp *module) {
  instrument->arena = holm_arena_create();
  instrument->state = instrument->def->start(pipeline, instrument->arena,
                                             module, instrument->value);
  return instrument->state != NULL;
}

static bool finish(const HolmInstrument *instrument, HolmOp *module, bool ok) {
  return !instrument->state || !instrument->def->finish ||
         instrument->def->finish(instrument->state, module, ok);
}

void holm_instruments_release(HolmPipeline *pipeline) {
  for (size_t i = 0; i < pipeline->instruments.size; i++) {
    HolmInstrument *instrument = &pipeline->instruments.data[i];
    holm_arena_destroy(instrument->arena);
    instrument->arena = NULL;
    instrument->state = NULL;
  }
}

bool holm_instruments_start(HolmPipeline *pipeline, HolmOp *module) {
  holm_instruments_release(pipeline);
  pipeline->handler = pipeline->context->handler;
  pipeline->handler_user = pipeline->context->handler_user;
  if (pipeline->instruments.size)
    holm_context_on_diagnostic(pipeline->context, share_diagnostic, pipeline);
  for (size_t i = 0; i < pipeline->instruments.size; i++) {
    if (!start(pipeline, &pipeline->instruments.data[i], module)) return false;
  }
  return true;
}

static void notify_observers(const HolmPass *pass, HolmPassEvent event,
                             const HolmOp *op) {
  for (size_t i = 0; i < pass->pipeline->observers.size; i++) {
    const HolmObserver *observer = &pass->pipeline->observers.data[i];
    observer->notify(observer->user, event, pass, op);
  }
}

bool holm_instruments_notify(const HolmPass *pass, HolmPassEvent event,
                             HolmOp *op) {
  const HolmPipeline *pipeline = pass->pipeline;
  // Whoever times a pass should not count the instruments around it.
  bool is_opening = event == HOLM_PASS_STARTED || event == HOLM_PASS_BEFORE_OP;
  bool ok = true;
  if (!is_opening) notify_observers(pass, event, op);
  for (size_t i = 0; i < pipeline->instruments.size; i++) {
    const HolmInstrument *instrument = &pipeline->instruments.data[i];
    if (instrument->def->observe)
      ok &= instrument->def->observe(instrument->state, event, pass, op);
  }
  if (is_opening) notify_observers(pass, event, op);
  return ok;
}

bool holm_instruments_finish(HolmPipeline *pipeline, HolmOp *module, bool ok) {
  if (pipeline->instruments.size) {
    holm_context_on_diagnostic(pipeline->context, pipeline->handler,
                               pipeline->handler_user);
  }
  bool all_ok = ok;
  for (size_t i = 0; i < pipeline->instruments.size; i++)
    all_ok &= finish(&pipeline->instruments.data[i], module, ok);
  if (pipeline->is_in_job) return all_ok;
  return holm_pipeline_end_job(pipeline, &(HolmConclusion){.ok = all_ok}) &&
         all_ok;
}

void holm_pipeline_begin_job(HolmPipeline *pipeline) {
  pipeline->is_in_job = true;
}

static bool run_on_nothing(const HolmPipeline *pipeline,
                           HolmInstrument *instrument) {
  HolmOp *module = holm_module_create(pipeline->context, holm_loc_unknown());
  bool ok =
      start(pipeline, instrument, module) && finish(instrument, module, false);
  holm_op_erase(module);
  return ok;
}

bool holm_pipeline_end_job(HolmPipeline *pipeline,
                           const HolmConclusion *conclusion) {
  bool ok = true;
  for (size_t i = 0; i < pipeline->instruments.size; i++) {
    HolmInstrument *instrument = &pipeline->instruments.data[i];
    if (!instrument->def->conclude) continue;
    if (!instrument->arena) ok &= run_on_nothing(pipeline, instrument);
    if (instrument->state)
      ok &= instrument->def->conclude(instrument->state, conclusion);
  }
  holm_instruments_release(pipeline);
  pipeline->is_in_job = false;
  return ok;
}

bool holm_pass_is_explaining(const HolmPass *pass) {
  for (size_t i = 0; i < pass->pipeline->instruments.size; i++) {
    if (pass->pipeline->instruments.data[i].def->explain) return true;
  }
  return false;
}

void holm_pass_explain(const HolmPass *pass, HolmLoc loc, const char *format,
                       ...) {
  if (!holm_pass_is_explaining(pass)) return;
  va_list args;
  va_start(args, format);
  const char *message = holm_arena_vformat(holm_pass_arena(pass), format, args);
  va_end(args);
  pass->pipeline->is_explaining = true;
  for (size_t i = 0; i < pass->pipeline->instruments.size; i++) {
    const HolmInstrument *instrument = &pass->pipeline->instruments.data[i];
    if (instrument->def->explain)
      instrument->def->explain(instrument->state, pass, loc, message);
  }
  pass->pipeline->is_explaining = false;
}

bool holm_pass_has_changed_ir(const HolmPass *pass) {
  return holm_worker(pass->pipeline->context)->epoch != pass->first_epoch;
}
