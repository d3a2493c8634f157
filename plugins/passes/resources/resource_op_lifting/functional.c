#include "plugins/passes/resources/resource_op_lifting/functional.h"

#include "holm/dialects/func.h"
#include "holm/sdk/type_compat.h"
#include "plugins/passes/resources/resource_op_lifting/edits.h"
#include "plugins/passes/resources/resource_op_lifting/signatures.h"
#include "plugins/passes/resources/resource_op_lifting/variables.h"

typedef struct Plan {
  HolmOp *op;
  const Site *site;
  HolmSpan arguments;
  Variable *variables;  // By parameter.
  Signature signature;
} Plan;

static bool check_call(const HolmOp *call, const Function *callee) {
  if (holm_attr_items(holm_flow_callee(call, 0)).size > 1)
    return holm_op_error(call,
                         "calls into a nested module, which lifting cannot "
                         "follow; move the callee beside its caller");
  for (size_t i = 0; i < holm_op_num_results(call); i++) {
    if (holm_tf_is_handle(holm_op_result(call, i)) &&
        function_returned_parameter(callee, i) == SIZE_MAX)
      return holm_op_error(
          callee->op,
          "is called in a cluster, so the handle that it "
          "returns as result #%zu must be one of its arguments",
          i);
  }
  return true;
}

static bool passes_handle(const HolmOp *op) {
  HolmSpan arguments = holm_call_arguments(op);
  for (size_t i = 0; i < arguments.count; i++) {
    if (holm_tf_is_handle(holm_op_operand(op, arguments.start + i)))
      return true;
  }
  return false;
}

// What all callees together do with one parameter.
static Variable merge_parameter(const Plan *plan, size_t index) {
  Variable variable = {
      .handle = holm_op_operand(plan->op, plan->arguments.start + index)};
  for (size_t i = 0; i < plan->site->callees.size; i++) {
    const Parameter *parameter =
        &plan->site->callees.data[i]->parameters[index];
    variable.stays |= !parameter->is_liftable;
    variable.num_assignments += parameter->is_assigned;
    // A condition cannot hand a new value on.
    if (plan->site->kind == SITE_LOOP && i == LOOP_CONDITION)
      variable.stays |= parameter->is_assigned;
    if (!variable.first_type) variable.first_type = parameter->first_type;
    if (parameter->refined_type)
      variable_refine(&variable, parameter->refined_type);
  }
  return variable;
}

static bool may_be_written(const Site *site, size_t index) {
  for (size_t i = 0; i < site->callees.size; i++) {
    if (site->callees.data[i]->parameters[index].may_be_written) return true;
  }
  return false;
}

// Each callee's summary has checked the order within that callee. This checks
// what other branches and later rounds add, so no two accesses share a region.
static void hold_back_across_callees(Program *program, const Plan *plan) {
  AccessList *accesses = &program->accesses;
  accesses->size = 0;
  for (size_t i = 0; i < plan->arguments.count; i++) {
    Variable *variable = &plan->variables[i];
    if (!holm_tf_is_handle(variable->handle) ||
        (!variable->stays && !variable->first_type))
      continue;
    HOLM_PUSH(
        program->arena, accesses,
        (Access){.handle = handle_of(&program->handles, variable->handle),
                 .writes = variable->stays ? may_be_written(plan->site, i)
                                           : variable->num_assignments != 0,
                 .variable = variable});
  }
  for (size_t i = 0; i < plan->site->callees.size; i++) {
    HOLM_PUSH_ALL(program->arena, accesses,
                  plan->site->callees.data[i]->hidden);
  }
  for (size_t i = 0; i < accesses->size; i++)
    accesses->data[i].region = (uint32_t)i;
  variables_hold_back(program, *accesses, holm_flow_kind(plan->op));
}

// Returns whether any parameter changes.
static bool plan_parameters(Program *program, Plan *plan) {
  size_t count = plan->arguments.count;
  plan->variables = HOLM_NEW(program->arena, Variable, count);
  for (size_t i = 0; i < count; i++)
    plan->variables[i] = merge_parameter(plan, i);
  if (plan->site->kind != SITE_CALL) hold_back_across_callees(program, plan);

  bool changes = false;
  for (size_t i = 0; i < count; i++) {
    const Variable *variable = &plan->variables[i];
    if (variable->stays) continue;
    plan->signature.parameters[i] =
        (ParameterChange){.is_dropped = !variable->first_type,
                          .value_type = variable->first_type};
    changes = true;
  }
  return changes;
}

static void add_result(Program *program, Plan *plan, bool is_variable,
                       size_t index) {
  HOLM_PUSH(program->arena, &plan->signature.results,
            (ResultSource){is_variable, index});
}

static void plan_results(Program *program, Plan *plan) {
  SiteKind kind = plan->site->kind;
  const ParameterChange *parameters = plan->signature.parameters;
  for (size_t i = 0; i < holm_op_num_results(plan->op); i++) {
    if (kind != SITE_LOOP) {
      if (!holm_tf_is_handle(holm_op_result(plan->op, i)))
        add_result(program, plan, false, i);
    } else if (!parameters[i].is_dropped) {
      add_result(program, plan, parameters[i].value_type != NULL, i);
    }
  }
  if (kind == SITE_CALL) {
    Positions assigned = plan->site->callees.data[0]->assigned;
    for (size_t i = 0; i < assigned.size; i++)
      add_result(program, plan, true, assigned.data[i]);
  }
  for (size_t i = 0; kind == SITE_BRANCHES && i < plan->arguments.count; i++) {
    if (parameters[i].value_type && plan->variables[i].num_assignments)
      add_result(program, plan, true, i);
  }
}

static void bypass_returned_handles(Program *program, HolmOp *call,
                                    const Function *callee) {
  for (size_t i = 0; i < holm_op_num_results(call); i++) {
    HolmValue *result = holm_op_result(call, i);
    if (holm_tf_is_handle(result))
      replace_with_cast(
          program, result,
          holm_op_operand(call, function_returned_parameter(callee, i)), call);
  }
}

// Returns the new operands.
static HolmValueList hoist_reads(Program *program, const Plan *plan) {
  HolmValueList operands = {0};
  if (plan->arguments.start)
    HOLM_PUSH(program->arena, &operands, holm_op_operand(plan->op, 0));
  for (size_t i = 0; i < plan->arguments.count; i++) {
    ParameterChange parameter = plan->signature.parameters[i];
    HolmValue *operand = plan->variables[i].handle;
    if (parameter.value_type)
      operand = add_read(plan->op, operand, parameter.value_type, NULL);
    if (!parameter.is_dropped) HOLM_PUSH(program->arena, &operands, operand);
  }
  return operands;
}

static const HolmType *result_type(Program *program, const Plan *plan,
                                   size_t result) {
  ResultSource source = plan->signature.results.data[result];
  if (!source.is_variable) return holm_op_result_type(plan->op, source.index);
  const Site *site = plan->site;
  const HolmType *type =
      holm_op_operand_type(function_return(site->callees.data[0]), result);
  for (size_t i = 1; site->kind == SITE_BRANCHES && i < site->callees.size; i++)
    type = holm_types_widen(
        program->arena, type,
        holm_op_operand_type(function_return(site->callees.data[i]), result));
  return type;
}

static bool is_loop_invariant(const Site *site, size_t result) {
  return site->kind == SITE_LOOP &&
         function_returned_parameter(site->callees.data[LOOP_BODY], result) ==
             result;
}

static void replace_op(Program *program, const Plan *plan) {
  HolmOp *op = plan->op;
  HolmTypeList types = {0};
  for (size_t i = 0; i < plan->signature.results.size; i++)
    HOLM_PUSH(program->arena, &types, result_type(program, plan, i));
  HolmOp *successor =
      add_successor(program, op, hoist_reads(program, plan), types);
  for (size_t i = 0; i < types.size; i++) {
    ResultSource source = plan->signature.results.data[i];
    HolmValue *result = holm_op_result(successor, i);
    if (!source.is_variable) {
      holm_value_replace_uses(holm_op_result(op, source.index), result);
    } else if (!is_loop_invariant(plan->site, i)) {
      add_assignment(op, plan->variables[source.index].handle, result, NULL);
    }
  }
  holm_op_erase(op);
}

bool lift_from_callees(Program *program, HolmOp *op) {
  const Site *site = site_of(program, op);
  if (site->kind == SITE_CALL && !check_call(op, site->callees.data[0]))
    return false;
  if (!passes_handle(op)) return true;
  Plan plan = {.op = op,
               .site = site,
               .arguments = holm_call_arguments(op),
               .signature = signature_create(program, op)};
  if (!plan_parameters(program, &plan)) return true;
  plan_results(program, &plan);

  // The clean-up has done this for the other kinds.
  if (site->kind == SITE_CALL)
    bypass_returned_handles(program, op, site->callees.data[0]);
  signature_apply(program, op, &plan.signature);
  replace_op(program, &plan);
  return true;
}
