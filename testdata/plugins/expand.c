// --expand replaces each call that can be with the body of its callee.

#include "holm/analyses/calls.h"
#include "holm/sdk/inline.h"

static void expand_calls(HolmInliner *inliner, const HolmCalls *calls,
                         HolmOp *func) {
  HOLM_WALK (op, func) {
    HolmOpList callees = calls->callees(calls, op);
    if (callees.size == 1 && callees.data[0] &&
        !holm_inliner_obstacle(inliner, op, callees.data[0]))
      holm_inline_call(inliner, op, callees.data[0], false);
  }
}

static bool run(HolmPass *pass, HolmOp *module) {
  (void)module;
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  if (!calls) return false;
  HolmInliner *inliner = holm_inliner_create(holm_pass_arena(pass));
  for (size_t i = 0; i < calls->num_groups; i++) {
    if (!calls->groups[i].is_recursive)
      expand_calls(inliner, calls, calls->groups[i].members.data[0]);
  }
  holm_inliner_finish(inliner);
  return true;
}

HOLM_PASS_PLUGIN(.name = "expand", .summary = "Inline all calls",
                 .anchor = HOLM_MODULE, .needs = "analysis:" HOLM_CALLS,
                 .run = run);
