#include "plugins/passes/resources/resource_op_lifting/forwarding.h"

#include "holm/sdk/type_compat.h"
#include "plugins/passes/resources/resource_op_lifting/accesses.h"
#include "plugins/passes/resources/resource_op_lifting/edits.h"

typedef struct Forwarder {
  Program *program;
  size_t start;
  HolmOpList assignments;  // A handle's note is of its last one.
  HolmValue *truth;
} Forwarder;

static Handle *accessed_handle(const Forwarder *forwarder, const HolmOp *op) {
  return handle_of(&forwarder->program->handles, holm_op_operand(op, 0));
}

// The assignment whose value the variable is sure to hold, or NULL.
static HolmOp *live_assignment(const Forwarder *forwarder,
                               const Handle *handle) {
  const Timeline *writes = &forwarder->program->handles.writes;
  return forwarder->assignments.size && handle->noted_at > forwarder->start &&
                 timeline_latest(writes, handle) == handle->noted_at
             ? forwarder->assignments.data[handle->position]
             : NULL;
}

static bool forward_read(Forwarder *forwarder, HolmOp *read) {
  const HolmOp *assignment =
      live_assignment(forwarder, accessed_handle(forwarder, read));
  const HolmType *type = accessed_type(read);
  if (!assignment ||
      !holm_types_cast_compatible(type, accessed_type(assignment)))
    return false;
  HolmValue *value = holm_op_operand(assignment, 1);
  if (holm_value_type(value) != type) {
    value = holm_tf_cast_before(holm_op_next(assignment), value, type);
    holm_op_set_loc(holm_value_op(value), holm_op_loc(assignment));
  }
  replace_read(forwarder->program, read, value);
  return true;
}

static void note_assignment(Forwarder *forwarder, HolmOp *assignment) {
  Handles *handles = &forwarder->program->handles;
  Handle *handle = accessed_handle(forwarder, assignment);
  HolmOp *earlier = live_assignment(forwarder, handle);
  if (earlier && timeline_latest(&handles->reads, handle) < handle->noted_at)
    holm_op_erase(earlier);
  handle->noted_at = handles_touch(handles, handle, true);
  handle->position = forwarder->assignments.size;
  HOLM_PUSH(forwarder->program->arena, &forwarder->assignments, assignment);
}

static HolmValue *add_truth(HolmOp *anchor) {
  HolmContext *context = holm_op_context(anchor);
  const HolmType *type = holm_type_tensor(
      holm_type_integer(context, 1, HOLM_SIGNLESS), (HolmShape){0});
  return holm_tf_const_before(anchor, holm_attr_dense(type, holm_str("\1")));
}

static bool fold_is_initialized(Forwarder *forwarder, HolmOp *query) {
  const Handle *handle = accessed_handle(forwarder, query);
  if (handle->may_be_uninitialized && !live_assignment(forwarder, handle))
    return false;
  if (!forwarder->truth) forwarder->truth = add_truth(query);
  replace_read(forwarder->program, query, forwarder->truth);
  return true;
}

static void visit(Forwarder *forwarder, HolmOp *op) {
  if (is_plain_assignment(op)) {
    note_assignment(forwarder, op);
    return;
  }
  if (is_plain_read(op) && forward_read(forwarder, op)) return;
  if (holm_op_is(op, HOLM_TF_VAR_IS_INITIALIZED) &&
      fold_is_initialized(forwarder, op))
    return;
  AccessList accesses = accesses_of(forwarder->program, op);
  for (size_t i = 0; i < accesses.size; i++)
    handles_touch(&forwarder->program->handles, accesses.data[i].handle,
                  accesses.data[i].writes);
}

void forward_assignments(Program *program, HolmBlock *block) {
  Forwarder forwarder = {.program = program, .start = program->handles.now};
  HOLM_FOR_OPS (op, block) visit(&forwarder, op);
}
