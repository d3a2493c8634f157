#include "plugins/passes/resources/resource_op_lifting/regions.h"

#include "holm/sdk/type_compat.h"
#include "plugins/passes/resources/resource_op_lifting/accesses.h"
#include "plugins/passes/resources/resource_op_lifting/edits.h"
#include "plugins/passes/resources/resource_op_lifting/variables.h"

typedef struct Plan {
  HolmOp *op;
  HolmFlowKind flow;
  AccessList accesses;
  VariableList moving;
  VariableList assigned;  // Those that add a result.
} Plan;

static HolmFlowKind flow_of(const HolmOp *op) {
  return holm_op_num_regions(op) == 1 ? HOLM_FLOW_WRAPPER : holm_flow_kind(op);
}

static bool is_captured(const HolmValue *handle, const HolmOp *op) {
  return holm_block_parent(holm_value_block(handle)) != op &&
         holm_value_op(handle) != op;
}

static void refine_by_subtype(Variable *variable) {
  HolmAttrList subtypes =
      holm_type_params(holm_type_element(holm_value_type(variable->handle)));
  if (subtypes.size == 1)
    variable_refine(variable, holm_attr_type(subtypes.data[0]));
}

// Whether two of the assigned variables may be one.
static bool assignments_overlap(Program *program, VariableList assigned) {
  Handles *handles = &program->handles;
  size_t start = handles->now;
  for (size_t i = 0; i < assigned.size; i++) {
    const Handle *handle = handle_of(handles, assigned.data[i]->handle);
    if (timeline_latest(&handles->writes, handle) > start) return true;
    handles_touch(handles, handle, true);
  }
  return false;
}

static void order_by_assignment(Plan *plan) {
  size_t count = 0;
  for (size_t i = 0; i < plan->accesses.size; i++) {
    const Access *access = &plan->accesses.data[i];
    if (access->writes && access_moves(access))
      plan->assigned.data[count++] = access->variable;
  }
}

static Plan make_plan(Program *program, HolmOp *op) {
  Plan plan = {
      .op = op, .flow = flow_of(op), .accesses = accesses_inside(program, op)};
  VariableList variables = variables_find(program, plan.accesses);
  for (size_t i = 0; i < plan.accesses.size; i++) {
    const Access *access = &plan.accesses.data[i];
    // A condition cannot hand a new value on.
    if (access_moves(access) && access->writes &&
        holm_flow_is_condition(op, access->region))
      access->variable->stays = true;
  }
  for (size_t i = 0; i < variables.size; i++) {
    Variable *variable = variables.data[i];
    if (variable->stays) continue;
    variable->stays = !is_captured(variable->handle, op);
    refine_by_subtype(variable);
  }
  variables_hold_back(program, plan.accesses, plan.flow);

  for (size_t i = 0; i < variables.size; i++) {
    Variable *variable = variables.data[i];
    if (variable->stays) continue;
    HOLM_PUSH(program->arena, &plan.moving, variable);
    if (variable->num_assignments)
      HOLM_PUSH(program->arena, &plan.assigned, variable);
  }
  if (plan.assigned.size > 1 && assignments_overlap(program, plan.assigned))
    order_by_assignment(&plan);
  return plan;
}

static void hoist_reads(const Plan *plan) {
  for (size_t i = 0; i < plan->moving.size; i++) {
    Variable *variable = plan->moving.data[i];
    if (variable->last_read ||
        variable->num_assignments < holm_op_num_regions(plan->op))
      variable->initial = add_read(plan->op, variable->handle,
                                   variable->refined_type, variable->last_read);
  }
}

// Makes a region work on values, and yield the final ones. Its accesses start
// at `next`. Returns where they end. The assignments are left in place.
static size_t rewrite_region(Program *program, const Plan *plan, size_t region,
                             size_t next) {
  HolmBlock *block = holm_op_body(plan->op, region);
  for (size_t i = 0; i < plan->assigned.size; i++) {
    Variable *variable = plan->assigned.data[i];
    variable->final = plan->flow == HOLM_FLOW_LOOP
                          ? holm_block_add_arg(block, variable->refined_type,
                                               holm_op_loc(plan->op))
                          : variable->initial;
  }
  const Access *accesses = plan->accesses.data;
  for (; next < plan->accesses.size && accesses[next].region == region;
       next++) {
    if (!access_moves(&accesses[next])) continue;
    Variable *variable = accesses[next].variable;
    if (accesses[next].writes) {
      variable->final = holm_op_operand(accesses[next].op, 1);
    } else {
      replace_read(
          program, accesses[next].op,
          variable->num_assignments ? variable->final : variable->initial);
    }
  }
  HolmOp *yield = holm_block_terminator(block);
  if (holm_flow_is_condition(plan->op, region) &&
      holm_op_num_operands(yield) == 1)
    return next;
  for (size_t i = 0; i < plan->assigned.size; i++)
    holm_op_add_operand(yield, plan->assigned.data[i]->final);
  return next;
}

static const HolmType *yielded_type(Program *program, const Plan *plan,
                                    size_t result) {
  const HolmType *type = NULL;
  for (size_t i = 0; i < holm_op_num_regions(plan->op); i++) {
    if (holm_flow_is_condition(plan->op, i)) continue;
    const HolmType *yielded = holm_op_operand_type(
        holm_block_terminator(holm_op_body(plan->op, i)), result);
    type = type ? holm_types_widen(program->arena, type, yielded) : yielded;
  }
  return type;
}

// Replaces the op with one that also gives the final values, and assigns them.
static HolmOp *sink_assignments(Program *program, const Plan *plan) {
  HolmArena *arena = program->arena;
  HolmOp *op = plan->op;
  size_t num_old = holm_op_num_results(op);
  HolmValueList operands = holm_op_operands(arena, op);
  HolmTypeList types = holm_value_types(arena, holm_op_results(arena, op));
  for (size_t i = 0; i < plan->assigned.size; i++) {
    if (plan->flow == HOLM_FLOW_LOOP)
      HOLM_PUSH(arena, &operands, plan->assigned.data[i]->initial);
    HOLM_PUSH(arena, &types, yielded_type(program, plan, num_old + i));
  }
  HolmOp *successor = add_successor(program, op, operands, types);
  for (size_t i = 0; i < plan->assigned.size; i++) {
    const Variable *variable = plan->assigned.data[i];
    add_assignment(op, variable->handle, holm_op_result(successor, num_old + i),
                   variable->first_assignment);
  }
  for (size_t i = 0; i < plan->accesses.size; i++) {
    const Access *access = &plan->accesses.data[i];
    if (access->writes && access_moves(access)) holm_op_erase(access->op);
  }
  for (size_t i = 0; i < num_old; i++) {
    HolmValue *result = holm_op_result(successor, i);
    handles_note_copy(&program->handles, holm_op_result(op, i), result);
    holm_value_replace_uses(holm_op_result(op, i), result);
  }
  holm_op_erase(op);
  return successor;
}

HolmOp *lift_from_regions(Program *program, HolmOp *op) {
  Plan plan = make_plan(program, op);
  hoist_reads(&plan);
  size_t next = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++)
    next = rewrite_region(program, &plan, i, next);
  return plan.assigned.size ? sink_assignments(program, &plan) : op;
}
