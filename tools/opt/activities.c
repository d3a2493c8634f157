#include "tools/opt/activities.h"

typedef struct Follower {
  Tool *tool;
  const HolmPipeline *pipeline;
  size_t index;  // Of the pass that started last.
} Follower;

static const char *library_of(Tool *tool, const HolmPass *pass) {
  const char *capability =
      holm_arena_format(tool->arena, "pass:%s", holm_pass_name(pass));
  return holm_context_provider(tool->context, capability)->library;
}

static void begin(Follower *follower, const char *verb, const HolmPass *pass) {
  Tool *tool = follower->tool;
  size_t count = holm_pipeline_num_passes(follower->pipeline);
  while (holm_pipeline_pass(follower->pipeline, follower->index) != pass)
    follower->index = (follower->index + 1) % count;
  const char *text =
      holm_arena_format(tool->arena, "%s the pass '%s' (%zu of %zu)", verb,
                        holm_pass_name(pass), follower->index + 1, count);
  tool_begin(tool, text);
  tool->activity.library = library_of(tool, pass);
}

static void observe(void *user, HolmPassEvent event, const HolmPass *pass,
                    const HolmOp *op) {
  Follower *follower = user;
  Tool *tool = follower->tool;
  switch (event) {
    case HOLM_PASS_STARTED:
      begin(follower, "running", pass);
      break;
    case HOLM_PASS_BEFORE_OP: {
      const HolmAttr *name = holm_symbol_name(op);
      tool->activity.symbol = name ? holm_attr_as_str(name).data : NULL;
      break;
    }
    case HOLM_PASS_FINISHED:
      begin(follower, "checking the result of", pass);
      break;
    case HOLM_PASS_AFTER_OP:
    case HOLM_PASS_VERIFIED:
      break;
    case HOLM_PASS_FAILED:
      holm_report(tool->context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
                  "the run failed at the pass '%s', which is from %s",
                  holm_pass_name(pass), library_of(tool, pass));
      break;
  }
}

void activities_follow(Tool *tool, HolmPipeline *pipeline) {
  Follower *follower = HOLM_NEW(tool->arena, Follower, 1);
  *follower = (Follower){tool, pipeline, 0};
  holm_pipeline_add_coarse_observer(pipeline, observe, follower);
}
