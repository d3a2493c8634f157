#include "plugins/passes/resources/resource_op_lifting/variables.h"

#include "holm/sdk/type_compat.h"
#include "plugins/passes/resources/resource_op_lifting/accesses.h"

void variable_refine(Variable *variable, const HolmType *type) {
  if (!variable->refined_type) {
    variable->refined_type = type;
  } else if (holm_types_cast_compatible(variable->refined_type, type)) {
    variable->refined_type = holm_types_refine(variable->refined_type, type);
  } else {
    variable->stays = true;
  }
}

static void add_plain_access(Variable *variable, Access *access) {
  access->variable = variable;
  variable->handle = holm_op_operand(access->op, 0);
  if (!variable->first_type) variable->first_type = accessed_type(access->op);
  variable_refine(variable, accessed_type(access->op));
  if (!access->writes) {
    variable->last_read = access->op;
    return;
  }
  if (!variable->num_assignments++) {
    variable->first_assignment = access->op;
  } else if (variable->last_assigning_region == access->region) {
    // Forwarding left both, so something in between may see the first.
    variable->stays = true;
  }
  variable->last_assigning_region = access->region;
}

VariableList variables_find(Program *program, AccessList accesses) {
  size_t scan = ++program->handles.now;
  VariableList variables = {0};
  for (size_t i = 0; i < accesses.size; i++) {
    Access *access = &accesses.data[i];
    Handle *handle = access->handle;
    if (handle->noted_at != scan || !variables.size) {
      handle->noted_at = scan;
      handle->position = variables.size;
      HOLM_PUSH(program->arena, &variables,
                HOLM_NEW(program->arena, Variable, 1));
    }
    Variable *variable = variables.data[handle->position];
    if (access->op) {
      add_plain_access(variable, access);
    } else if (access->is_operand) {
      variable->stays = true;
    }
  }
  for (size_t i = 0; i < variables.size; i++)
    variables.data[i]->stays |= !variables.data[i]->handle;
  return variables;
}

// One pass over the accesses, in the direction opposite to that in which
// accesses move: forwards for the reads, and backwards for the assignments.
typedef struct Sweep {
  Handles *handles;
  AccessList accesses;
  HolmFlowKind flow;
  bool is_backwards;
  size_t start;  // Step i is at the time start + 1 + i.
} Sweep;

static const Access *access_at(const Sweep *sweep, size_t step) {
  return &sweep->accesses
              .data[sweep->is_backwards ? sweep->accesses.size - 1 - step
                                        : step];
}

// The nearest access so far that may touch what `access` does, or NULL.
static const Access *nearest(const Sweep *sweep, const Timeline *timeline,
                             const Access *access) {
  size_t time = timeline_latest(timeline, access->handle);
  return time > sweep->start ? access_at(sweep, time - sweep->start - 1) : NULL;
}

static bool is_foreign(const Access *other, const Access *access) {
  return other && other->variable != access->variable;
}

static bool shares_region(const Access *other, const Access *access) {
  return other && other->region == access->region;
}

static bool is_blocked(const Sweep *sweep, const Access *access) {
  const Access *read = nearest(sweep, &sweep->handles->reads, access);
  const Access *write = nearest(sweep, &sweep->handles->writes, access);
  // In a loop, every access comes both before and after every other.
  if (sweep->flow == HOLM_FLOW_LOOP &&
      (is_foreign(write, access) ||
       (access->variable->num_assignments && is_foreign(read, access))))
    return true;
  if (!access->writes)
    return !sweep->is_backwards && shares_region(write, access);
  // A branch that does not assign would write the old value back.
  if (sweep->flow == HOLM_FLOW_BRANCH && is_foreign(write, access)) return true;
  return sweep->is_backwards &&
         (shares_region(read, access) || shares_region(write, access));
}

static void run_sweep(Sweep sweep) {
  sweep.start = sweep.handles->now;
  for (size_t step = 0; step < sweep.accesses.size; step++) {
    const Access *access = access_at(&sweep, step);
    if (access_moves(access) && is_blocked(&sweep, access))
      access->variable->stays = true;
    // Assignments that leave together do not pass each other.
    if (sweep.is_backwards && sweep.flow == HOLM_FLOW_WRAPPER &&
        access->writes && access_moves(access)) {
      sweep.handles->now++;
    } else {
      handles_touch(sweep.handles, access->handle, access->writes);
    }
  }
}

void variables_hold_back(Program *program, AccessList accesses,
                         HolmFlowKind flow) {
  Sweep sweep = {
      .handles = &program->handles, .accesses = accesses, .flow = flow};
  run_sweep(sweep);
  sweep.is_backwards = true;
  run_sweep(sweep);
}
