// The diagnostics of a try are held back until it is known to be the last.

#include "core/io/model_files.h"
#include "core/ir/source.h"
#include "holm/format.h"
#include "holm/ir.h"
#include "holm/loader.h"
#include "holm/verify.h"

#define PREFIX "fallback:"

typedef struct Reading {
  HolmContext *context;
  HolmArena *arena;
  HolmReader reader;
  HolmSource *source;  // That of the latest try, as are the next two.
  HolmOp *module;
  HolmHeldDiagnostics held;
} Reading;

static void hold(void *user, const HolmDiagnostic *diagnostic) {
  Reading *reading = user;
  const char *message =
      holm_arena_copy(reading->arena, holm_str(diagnostic->message));
  HOLM_PUSH(
      reading->arena, &reading->held.list,
      (HolmHeldDiagnostic){diagnostic->severity, diagnostic->loc, message});
}

static void try_source(Reading *reading, HolmSource *source) {
  HolmContext *context = reading->context;
  HolmDiagnosticHandler handler = context->handler;
  void *handler_user = context->handler_user;
  uint64_t num_errors = holm_worker(context)->num_errors;
  reading->held.list.size = 0;
  holm_context_on_diagnostic(context, hold, reading);

  reading->source = source;
  reading->module = reading->reader.read(source, reading->reader.user);
  // Only weights are read again.
  holm_source_release(source, 0, source->bytes.size);
  if (reading->module && !holm_verify(reading->module)) {
    holm_op_erase(reading->module);
    reading->module = NULL;
  }
  holm_context_on_diagnostic(context, handler, handler_user);
  holm_worker(context)->num_errors = num_errors;
}

typedef struct Listener {
  HolmDiagnosticHandler handler;
  void *user;
} Listener;

static void soften(void *user, const HolmDiagnostic *diagnostic) {
  const Listener *listener = user;
  HolmDiagnostic warning = *diagnostic;
  if (warning.severity == HOLM_SEVERITY_ERROR)
    warning.severity = HOLM_SEVERITY_WARNING;
  if (listener->handler) listener->handler(listener->user, &warning);
}

// Nobody asked for this plugin, so if it does not load that is only a warning.
static const HolmFallbackDef *load(HolmContext *context, const char *name) {
  Listener listener = {context->handler, context->handler_user};
  uint64_t num_errors = holm_worker(context)->num_errors;
  holm_context_on_diagnostic(context, soften, &listener);
  const void *def = NULL;
  bool ok = context->find_def(context, "fallback", holm_str(name), &def);
  holm_context_on_diagnostic(context, listener.handler, listener.user);
  holm_worker(context)->num_errors = num_errors;
  return ok ? def : NULL;
}

// Returns whether the next fallback is to be asked.
static bool ask(Reading *reading, const char *name) {
  const HolmFallbackDef *def = load(reading->context, name);
  if (!def) return true;
  HolmSource *source = reading->source;
  HolmStr respelled = {0};
  if (!def->examine(source, reading->reader.name, reading->arena, &respelled)) {
    reading->held.list.size = 0;
    return false;
  }
  if (!respelled.data) return true;
  HolmSource *next = holm_source_from_memory(reading->context, source->name,
                                             respelled, source->first_line);
  next->has_resource_reader = source->has_resource_reader;
  try_source(reading, next);
  return !reading->module;
}

static void ask_all(Reading *reading) {
  HolmContext *context = reading->context;
  for (size_t i = 0; i < holm_context_num_plugins(context); i++) {
    const HolmManifest *plugin = holm_context_plugin(context, i);
    for (size_t j = 0; j < plugin->provides.size; j++) {
      const char *capability = plugin->provides.data[j];
      if (holm_str_starts_with(holm_str(capability), PREFIX) &&
          holm_context_provider(context, capability) == plugin &&
          !ask(reading, capability + strlen(PREFIX)))
        return;
    }
  }
}

HolmOp *holm_read_with_fallbacks(HolmSource *source, HolmReader reader) {
  Reading reading = {.context = source->context,
                     .arena = holm_arena_create(),
                     .reader = reader};
  try_source(&reading, source);
  if (!reading.module) ask_all(&reading);
  holm_report_held(reading.context, &reading.held);
  holm_arena_destroy(reading.arena);
  if (!reading.module) return NULL;
  holm_model_files_find(reading.module, source->name);
  holm_check_types(reading.module, HOLM_CHECK_INPUT);
  return reading.module;
}
