#include "plugins/passes/resources/resource_op_lifting/ties.h"

#include "holm/dialects/func.h"
#include "plugins/passes/resources/resource_op_lifting/edits.h"
#include "plugins/passes/resources/resource_op_lifting/signatures.h"

static bool gives_handle(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_tf_is_handle(holm_op_result(op, i))) return true;
  }
  return false;
}

static bool *find_unused_results(Program *program, const HolmOp *op) {
  bool *unused = HOLM_NEW(program->arena, bool, holm_op_num_results(op));
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    unused[i] = !holm_value_is_used(holm_op_result(op, i));
  return unused;
}

static bool report_untied_branches(const HolmOp *op, size_t result) {
  return holm_op_error(op,
                       "is in a cluster, so all of its branches must give the "
                       "same handle from outside as result #%zu",
                       result);
}

static bool report_untied_loop(const HolmOp *op, size_t result) {
  return holm_op_error(op,
                       "is in a cluster, so its body must give back the handle "
                       "that it takes at position #%zu",
                       result);
}

// ## Ops with callees

static bool is_used_by_more_than(const HolmValue *parameter,
                                 const bool *dropped_results) {
  HOLM_FOR_USES (use, parameter) {
    if (!holm_op_is(holm_use_op(use), HOLM_FUNC_RETURN) ||
        !dropped_results[holm_use_index(use)])
      return true;
  }
  return false;
}

static bool any_branch_needs(const Site *site, size_t parameter,
                             const bool *dropped_results) {
  for (size_t i = 0; i < site->callees.size; i++) {
    const HolmBlock *body = holm_func_body(site->callees.data[i]->op);
    if (is_used_by_more_than(holm_block_arg(body, parameter), dropped_results))
      return true;
  }
  return false;
}

static void drop_unused_values(Program *program, HolmOp *op, const Site *site) {
  const bool *unused = find_unused_results(program, op);
  Signature signature = signature_create(program, op);
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (!unused[i])
      HOLM_PUSH(program->arena, &signature.results, (ResultSource){.index = i});
  }
  bool *dropped = HOLM_NEW(program->arena, bool, holm_op_num_operands(op));
  for (size_t i = 0; i < signature.num_parameters; i++) {
    dropped[1 + i] = !any_branch_needs(site, i, unused);
    signature.parameters[i].is_dropped = dropped[1 + i];
  }
  signature_apply(program, op, &signature);
  holm_flow_erase_operands(program->arena, op, dropped);
  holm_flow_erase_results(program->arena, op, unused);
}

static bool bypass_branches(Program *program, HolmOp *op, const Site *site) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValue *result = holm_op_result(op, i);
    if (!holm_tf_is_handle(result)) continue;
    size_t tied = function_returned_parameter(site->callees.data[0], i);
    for (size_t j = 0; j < site->callees.size; j++) {
      if (tied == SIZE_MAX ||
          function_returned_parameter(site->callees.data[j], i) != tied)
        return report_untied_branches(op, i);
    }
    replace_with_cast(program, result, holm_op_operand(op, 1 + tied), op);
  }
  drop_unused_values(program, op, site);
  return true;
}

static bool bypass_loop(Program *program, HolmOp *op, const Site *site) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValue *result = holm_op_result(op, i);
    if (!holm_tf_is_handle(result)) continue;
    if (function_returned_parameter(site->callees.data[LOOP_BODY], i) != i)
      return report_untied_loop(op, i);
    replace_with_cast(program, result, holm_op_operand(op, i), op);
  }
  return true;
}

// ## Ops with regions

static bool bypass_regions(Program *program, HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValue *result = holm_op_result(op, i);
    if (!holm_tf_is_handle(result)) continue;
    HolmValue *tied = holm_flow_yielded(holm_op_body(op, 0), i);
    for (size_t j = 1; j < holm_op_num_regions(op); j++) {
      if (holm_flow_yielded(holm_op_body(op, j), i) != tied)
        return report_untied_branches(op, i);
    }
    // A handle that is made inside can only leave as a result.
    if (holm_value_block(tied) != holm_op_body(op, 0) &&
        holm_value_op(tied) != op)
      replace_with_cast(program, result, tied, op);
  }
  holm_flow_drop(program->arena, NULL, op, NULL,
                 find_unused_results(program, op));
  return true;
}

static bool bypass_loop_regions(Program *program, HolmOp *loop) {
  HolmBlock *cond = holm_op_body(loop, 0);
  HolmBlock *body = holm_op_body(loop, 1);
  HolmValueList operands = holm_op_operands(program->arena, loop);
  bool *is_handle = HOLM_NEW(program->arena, bool, operands.size);
  for (size_t i = 0; i < operands.size; i++) {
    is_handle[i] = holm_tf_is_handle(operands.data[i]);
    const HolmValue *next = holm_op_operand(holm_block_terminator(body), i);
    if (is_handle[i] &&
        ((next != holm_block_arg(body, i) && next != operands.data[i]) ||
         holm_value_op(operands.data[i]) == loop))
      return report_untied_loop(loop, i);
  }
  for (size_t i = 0; i < operands.size; i++) {
    if (!is_handle[i]) continue;
    HolmValue *handle = operands.data[i];
    // The yields are about to lose it, and need no cast.
    holm_op_set_operand(holm_block_last(body), i, handle);
    if (holm_op_num_operands(holm_block_last(cond)) > 1)
      holm_op_set_operand(holm_block_last(cond), 1 + i, handle);
    replace_with_cast(program, holm_block_arg(cond, i), handle, loop);
    replace_with_cast(program, holm_block_arg(body, i), handle, loop);
    replace_with_cast(program, holm_op_result(loop, i), handle, loop);
  }
  holm_flow_drop(program->arena, NULL, loop, is_handle, is_handle);
  return true;
}

bool bypass_tied_handles(Program *program, HolmOp *op) {
  if (!gives_handle(op)) return true;
  if (holm_op_num_regions(op)) {
    if (!has_liftable_regions(op)) return true;
    return holm_flow_is_loop(op) ? bypass_loop_regions(program, op)
                                 : bypass_regions(program, op);
  }
  const Site *site = site_of(program, op);
  if (site && site->kind == SITE_LOOP) return bypass_loop(program, op, site);
  return !site || site->kind != SITE_BRANCHES ||
         bypass_branches(program, op, site);
}
