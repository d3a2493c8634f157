#include "plugins/analyses/effects/callee.h"

#include "holm/analyses/calls.h"
#include "holm/dialects/func.h"
#include "plugins/analyses/effects/definition.h"

// Each call costs this list's length.
enum { MAX_SHARED_ACCESSES = 256 };

static HolmAccess access_to_argument(const Draft *draft,
                                     const HolmValue *argument) {
  HolmAccess most = {0};
  if (!holm_tf_is_handle(argument)) return most;
  HolmResourceSet set = draft->aliases->resources(draft->aliases, argument);
  for (size_t i = 0; i < set.size; i++) {
    HolmAccess access = draft_find(draft, set.data[i]);
    if (access.actual > most.actual) most.actual = access.actual;
    if (access.customary > most.customary) most.customary = access.customary;
  }
  return most;
}

// No caller can name what a function makes for itself.
static bool is_visible_to_callers(const HolmResource *resource) {
  return !resource || (resource->kind != HOLM_RESOURCE_ARGUMENT &&
                       resource->kind != HOLM_RESOURCE_FRESH);
}

Callee callee_describe(Draft *draft, const HolmOp *func, const Summary *body) {
  const HolmBlock *entry = holm_func_body(func);
  size_t count = holm_block_num_args(entry);
  Callee callee = {.arguments = HOLM_NEW(draft->arena, HolmAccess, count),
                   .num_arguments = count};
  draft_add_summary(draft, body);
  draft_drop_customary(draft);
  for (size_t i = 0; i < count; i++)
    callee.arguments[i] = access_to_argument(draft, holm_block_arg(entry, i));

  Summary all = draft_finish(draft);
  for (size_t i = 0; i < all.size; i++) {
    if (is_visible_to_callers(all.accesses[i].resource))
      draft_add(draft, all.accesses[i]);
  }
  if (draft->accesses.size > MAX_SHARED_ACCESSES) draft_widen(draft);
  draft->flags = all.flags;
  callee.shared = draft_finish(draft);
  return callee;
}

Callee callee_of_level(Draft *draft, HolmAccessLevel level, uint8_t flags) {
  draft_add(draft, (HolmAccess){NULL, level, level});
  draft->flags = flags;
  return (Callee){.shared = draft_finish(draft)};
}

static void apply_to_handles(Draft *draft, const HolmOp *op,
                             const Callee *callee) {
  HolmSpan operands = holm_call_arguments(op);
  // In later rounds a loop passes what it would give.
  bool repeats = holm_flow_is_loop(op);
  size_t first = holm_flow_of(op)->num_own_args;
  for (size_t i = 0; i < operands.count && first + i < callee->num_arguments;
       i++) {
    HolmAccess access = callee->arguments[first + i];
    if (!access.actual) continue;
    draft_add_handle(draft,
                     repeats && i < holm_op_num_results(op)
                         ? holm_op_result(op, i)
                         : holm_op_operand(op, operands.start + i),
                     access.actual, access.customary);
  }
}

// How such an op hands its operands on is not known. TensorFlow leaves its
// callees out, as those of a dataset run only later.
static void apply_to_other_op(Draft *draft, const HolmOp *op,
                              const Callee *callee) {
  HolmAccessLevel level = HOLM_ACCESS_NONE;
  for (size_t i = 0; i < callee->num_arguments; i++) {
    if (callee->arguments[i].actual > level)
      level = callee->arguments[i].actual;
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_is_handle(holm_op_operand(op, i)))
      draft_add_handle(draft, holm_op_operand(op, i), level, HOLM_ACCESS_NONE);
  }
  for (size_t i = 0; i < callee->shared.size; i++) {
    HolmAccess access = callee->shared.accesses[i];
    access.customary = HOLM_ACCESS_NONE;
    draft_add(draft, access);
  }
  draft->flags |= callee->shared.flags & MUST_EXECUTE;
}

void callee_apply(Draft *draft, const HolmOp *op, const Callee *callee) {
  if (!holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) &&
      !runs_compiled_code(op)) {
    apply_to_other_op(draft, op, callee);
    return;
  }
  apply_to_handles(draft, op, callee);
  draft_add_summary(draft, &callee->shared);
}
