// --explain: shows, as remarks, what each pass says about its work.

#include "holm/plugin.h"

typedef struct Listener {
  HolmContext *context;
  bool has_heard;  // From the pass that is running.
} Listener;

static void *start(const HolmPipeline *pipeline, HolmArena *arena,
                   HolmOp *module, HolmStr value) {
  (void)pipeline;
  HolmContext *context = holm_op_context(module);
  if (value.size) {
    holm_error(context, holm_loc_unknown(),
               "--explain takes no value, but got '%.*s'", HOLM_STR_ARG(value));
    return NULL;
  }
  Listener *listener = HOLM_NEW(arena, Listener, 1);
  listener->context = context;
  return listener;
}

static void explain(void *state, const HolmPass *pass, HolmLoc loc,
                    const char *message) {
  Listener *listener = state;
  listener->has_heard = true;
  holm_report(listener->context, HOLM_SEVERITY_REMARK, loc, "%s [%s]", message,
              holm_pass_name(pass));
}

// Silence should not leave the user wondering whether a pass ran.
static bool observe(void *state, HolmPassEvent event, const HolmPass *pass,
                    HolmOp *op) {
  (void)op;
  Listener *listener = state;
  if (event == HOLM_PASS_STARTED) listener->has_heard = false;
  if (event == HOLM_PASS_FINISHED && !listener->has_heard) {
    holm_report(listener->context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
                "the pass '%s' changed %s, and gave no explanation",
                holm_pass_name(pass),
                holm_pass_has_changed_ir(pass) ? "the module" : "nothing");
  }
  return true;
}

static const HolmInstrumentDef INSTRUMENTS[] = {{
    .name = "explain",
    .summary = "Say what each pass did, and why it did not do more",
    .start = start,
    .observe = observe,
    .explain = explain,
}};

HOLM_PLUGIN(.instruments = HOLM_ROWS(INSTRUMENTS));
