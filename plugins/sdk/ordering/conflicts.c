// Opaque ops are kept out of the analysis's sequence and form a chain of their
// own, which the ops that touch the same state are tied into.

#include "holm/sdk/conflicts.h"

#include "holm/dialects/tf.h"
#include "holm/sdk/lazy_sequence.h"

static bool may_write_anything(HolmFootprint footprint) {
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    HolmAccess access = footprint.accesses[i];
    if (!access.resource && access.actual == HOLM_ACCESS_WRITE) return true;
  }
  return false;
}

static bool is_trusted(HolmTrust trust, const HolmResource *resource) {
  return resource && (trust == HOLM_TRUST_ARGUMENTS
                          ? resource->kind == HOLM_RESOURCE_ARGUMENT
                          : resource->kind < HOLM_RESOURCE_STATE);
}

static bool meets_opaque_ops(HolmTrust trust, HolmFootprint footprint) {
  for (size_t i = 0; i < footprint.num_accesses; i++) {
    HolmAccess access = footprint.accesses[i];
    if (access.actual >= HOLM_ACCESS_READ &&
        !is_trusted(trust, access.resource))
      return true;
  }
  return false;
}

// Python code can hold variables of its own.
static bool runs_python(const HolmOp *op) {
  return holm_op_is(op, "tf.PyFunc") || holm_op_is(op, "tf.EagerPyFunc");
}

static bool can_reach_resources(const HolmConflicts *conflicts,
                                const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_is_handle(holm_op_operand(op, i))) return true;
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_tf_is_handle(holm_op_result(op, i))) return true;
  }
  return holm_op_num_regions(op) || runs_python(op) ||
         conflicts->calls->callees(conflicts->calls, op).size;
}

static void await_all(HolmConflicts *conflicts, HolmOpList ops) {
  HOLM_PUSH_ALL(conflicts->arena, &conflicts->answer, ops);
}

static void await_last_opaque(HolmConflicts *conflicts) {
  if (!conflicts->last_opaque) return;
  HOLM_PUSH(conflicts->arena, &conflicts->answer, conflicts->last_opaque);
}

static HolmOpList append_to_sequence(HolmConflicts *conflicts, HolmOp *op) {
  return holm_lazy_sequence_append(conflicts->effects, conflicts->arena,
                                   HOLM_ORDER_ACTUAL, &conflicts->sequence, op);
}

static void append_part(HolmConflicts *conflicts, HolmOp *op) {
  HolmFootprint footprint = holm_effects_of(conflicts->effects, op);
  if (may_write_anything(footprint) && !can_reach_resources(conflicts, op)) {
    await_last_opaque(conflicts);
    await_all(conflicts, conflicts->since_opaque);
    conflicts->since_opaque.size = 0;
    conflicts->last_opaque = op;
    return;
  }
  await_all(conflicts, append_to_sequence(conflicts, op));
  if (meets_opaque_ops(conflicts->trust, footprint)) {
    await_last_opaque(conflicts);
    HOLM_PUSH(conflicts->arena, &conflicts->since_opaque, op);
  }
}

static bool only_runs_regions(const HolmOp *op) {
  return holm_op_num_regions(op) &&
         holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT);
}

HolmOpList holm_conflicts_append(HolmConflicts *conflicts, HolmOp *op) {
  if (conflicts->trust == HOLM_TRUST_NOTHING)
    return append_to_sequence(conflicts, op);

  // The footprint of the whole would not tell the opaque ops in it from others.
  HolmOpList *answer = &conflicts->answer;
  answer->size = 0;
  HOLM_WALK (part, op) {
    if (!only_runs_regions(part)) append_part(conflicts, part);
  }
  for (size_t i = 0; i < answer->size; i++)
    answer->data[i] = holm_op_ancestor_in(answer->data[i], holm_op_block(op));
  return *answer;
}
