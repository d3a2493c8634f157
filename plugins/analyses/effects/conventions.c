#include "plugins/analyses/effects/conventions.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/declared_effects.h"
#include "plugins/analyses/effects/definition.h"

#define BARRIER ((HolmAccess){NULL, HOLM_ACCESS_NONE, HOLM_ACCESS_WRITE})

bool is_closing_terminator(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_EXECUTOR_YIELD) ||
         holm_op_is(op, HOLM_TF_EXECUTOR_FETCH);
}

static void hide_all(Draft *draft) {
  draft->any.customary = HOLM_ACCESS_NONE;
  for (size_t i = 0; i < draft->accesses.size; i++)
    draft->accesses.data[i].customary = HOLM_ACCESS_NONE;
}

// Returns whether there were any.
static bool write_handles(Draft *draft, const HolmOp *op) {
  size_t num_operands = holm_op_num_operands(op);
  bool has_any = false;
  for (size_t i = 0; i < num_operands + holm_op_num_results(op); i++) {
    const HolmValue *value = i < num_operands
                                 ? holm_op_operand(op, i)
                                 : holm_op_result(op, i - num_operands);
    if (!holm_tf_is_handle(value)) continue;
    draft_add_handle(draft, value, HOLM_ACCESS_NONE, HOLM_ACCESS_WRITE);
    has_any = true;
  }
  return has_any;
}

static bool orders_state(const Draft *draft) {
  for (size_t i = 0; i < draft->accesses.size; i++) {
    HolmAccess access = draft->accesses.data[i];
    if (access.customary && access.resource->kind >= HOLM_RESOURCE_STATE)
      return true;
  }
  return false;
}

static void apply_to_call(Draft *draft, const HolmOp *op) {
  // TensorFlow looks into these calls, and into no other op with functions.
  bool is_plain_call = holm_flow_kind(op) == HOLM_FLOW_CALL &&
                       (!holm_flow_has(op, HOLM_FLOW_PLACES) ||
                        holm_op_is(op, HOLM_TF_DEVICE_CLUSTER_FUNC));
  if (is_plain_call && !(draft->flags & IMPURE)) {
    hide_all(draft);
    return;
  }
  if (!is_plain_call && !holm_op_is(op, HOLM_TF_IF)) draft->flags |= IMPURE;
  bool has_handles = write_handles(draft, op);
  if (draft->flags & OPAQUE || (!has_handles && !orders_state(draft)))
    draft_add(draft, BARRIER);
}

static bool is_seen_through(const HolmOp *op) {
  if (holm_str_is(holm_op_dialect(op), "tf_executor"))
    return holm_op_num_regions(op) > 0;
  HolmFlowKind kind = holm_flow_kind(op);
  return kind != HOLM_FLOW_PARALLEL && kind != HOLM_FLOW_REPLICATE &&
         !holm_op_is(op, HOLM_TF_DEVICE_LAUNCH_FUNC);
}

void apply_conventions(Draft *draft, const HolmOp *op) {
  if (holm_op_claims_to_be_pure(op)) {
    draft_drop_customary(draft);
    draft->flags &= ~OPAQUE;
    if (!(draft->flags & IMPURE)) hide_all(draft);
    if (!draft->accesses.size && !draft->any.actual) draft->flags &= ~IMPURE;
  } else if (!is_seen_through(op)) {
    draft_add(draft, BARRIER);
    draft->flags |= is_closing_terminator(op) ? 0 : IMPURE | OPAQUE;
  } else if (holm_op_num_regions(op)) {
    draft->flags |= IMPURE;
  } else {
    apply_to_call(draft, op);
  }
}
