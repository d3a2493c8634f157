#include "plugins/passes/resources/resource_op_lifting/summaries.h"

#include "holm/dialects/func.h"
#include "plugins/passes/resources/resource_op_lifting/accesses.h"
#include "plugins/passes/resources/resource_op_lifting/variables.h"

// Each op around a list, and each caller, copies it. So a long list becomes one
// access to anything: at once for a function, and else after some regions.
enum { LONG_LIST = 64, MAX_HEIGHT = 16 };

// Returns a new list with one access for each handle.
static AccessList merge_by_handle(Program *program, AccessList accesses) {
  size_t scan = ++program->handles.now;
  AccessList merged = {0};
  for (size_t i = 0; i < accesses.size; i++) {
    Handle *handle = accesses.data[i].handle;
    if (handle->noted_at != scan || !merged.size) {
      handle->noted_at = scan;
      handle->position = merged.size;
      HOLM_PUSH(program->arena, &merged, (Access){.handle = handle});
    }
    merged.data[handle->position].writes |= accesses.data[i].writes;
  }
  return merged;
}

static AccessList widen(Program *program, AccessList accesses) {
  Access any = {.handle = &program->handles.anything};
  for (size_t i = 0; i < accesses.size; i++)
    any.writes |= accesses.data[i].writes;
  AccessList list = {0};
  HOLM_PUSH(program->arena, &list, any);
  return list;
}

static size_t height_inside(const Program *program, const HolmOp *op) {
  size_t height = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      HOLM_FOR_OPS (child, block) {
        const Site *site = site_of(program, child);
        if (site && site->height > height) height = site->height;
      }
    }
  }
  return height;
}

void summarize_regions(Program *program, const HolmOp *op) {
  Site *site = site_for(program, op);
  site->inner = merge_by_handle(program, accesses_inside(program, op));
  if (site->inner.size <= LONG_LIST) return;
  site->height = height_inside(program, op) + 1;
  if (site->height > MAX_HEIGHT) site->inner = widen(program, site->inner);
}

// Whether all uses are plain reads, plain assignments or the return, directly
// in the function.
static bool is_used_plainly(const HolmValue *parameter) {
  HOLM_FOR_USES (use, parameter) {
    const HolmOp *user = holm_use_op(use);
    if (holm_op_block(user) != holm_value_block(parameter) ||
        !(is_plain_read(user) || is_plain_assignment(user) ||
          holm_op_is(user, HOLM_FUNC_RETURN)))
      return false;
  }
  return true;
}

static void find_liftable(Program *program, Function *function,
                          AccessList accesses) {
  const HolmBlock *body = holm_func_body(function->op);
  Parameter *parameters = function->parameters;
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    const HolmValue *parameter = holm_block_arg(body, i);
    parameters[i].is_liftable =
        holm_tf_is_handle(parameter) && is_used_plainly(parameter);
  }
  VariableList variables = variables_find(program, accesses);
  for (size_t i = 0; i < variables.size; i++) {
    Variable *variable = variables.data[i];
    const HolmValue *handle = variable->handle;
    if (!handle) continue;
    if (holm_value_op(handle) || holm_value_block(handle) != body ||
        !parameters[holm_value_index(handle)].is_liftable)
      variable->stays = true;
  }
  variables_hold_back(program, accesses, HOLM_FLOW_WRAPPER);

  for (size_t i = 0; i < accesses.size; i++) {
    const Variable *variable = accesses.data[i].variable;
    if (!variable || holm_value_op(variable->handle) ||
        holm_value_block(variable->handle) != body)
      continue;
    size_t index = holm_value_index(variable->handle);
    parameters[index] = (Parameter){.is_liftable = !variable->stays,
                                    .is_assigned = variable->num_assignments,
                                    .first_type = variable->first_type,
                                    .refined_type = variable->refined_type};
    if (accesses.data[i].writes && !variable->stays)
      HOLM_PUSH(program->arena, &function->assigned, index);
  }
}

// A parameter can also be written through a handle that is made from it.
static void find_written(Program *program, Function *function,
                         AccessList accesses) {
  Handles *handles = &program->handles;
  size_t start = handles->now;
  for (size_t i = 0; i < accesses.size; i++)
    handles_touch(handles, accesses.data[i].handle, accesses.data[i].writes);
  const HolmBlock *body = holm_func_body(function->op);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    const HolmValue *parameter = holm_block_arg(body, i);
    function->parameters[i].may_be_written =
        holm_tf_is_handle(parameter) && holm_value_is_used(parameter) &&
        timeline_latest(&handles->writes, handle_of(handles, parameter)) >
            start;
  }
}

static bool is_visible_to_callers(const Handle *handle) {
  for (size_t i = 0; i < handle->resources.size; i++) {
    if (handle->resources.data[i]->kind == HOLM_RESOURCE_SHARED) return true;
  }
  return handle->resources.is_unknown;
}

// Overwrites `accesses`.
static AccessList find_hidden(Program *program, const HolmBlock *body,
                              AccessList accesses) {
  size_t scan = ++program->handles.now;
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    const HolmValue *parameter = holm_block_arg(body, i);
    if (holm_tf_is_handle(parameter))
      handle_of(&program->handles, parameter)->noted_at = scan;
  }
  size_t count = 0;
  for (size_t i = 0; i < accesses.size; i++) {
    Access access = accesses.data[i];
    if (access.handle->noted_at == scan ||
        !is_visible_to_callers(access.handle))
      continue;
    if (access.handle->resources.is_unknown && access.writes)
      return widen(program, accesses);
    accesses.data[count++] = access;
  }
  accesses.size = count;
  AccessList hidden = merge_by_handle(program, accesses);
  return hidden.size > LONG_LIST ? widen(program, hidden) : hidden;
}

void summarize_function(Program *program, Function *function) {
  const HolmBlock *body = holm_func_body(function->op);
  if (!body) return;
  AccessList accesses = accesses_inside(program, function->op);
  function->parameters =
      HOLM_NEW(program->arena, Parameter, holm_block_num_args(body));
  function->assigned.size = 0;
  find_liftable(program, function, accesses);
  find_written(program, function, accesses);
  function->hidden = find_hidden(program, body, accesses);
}
