#include "plugins/dialects/tf/control_flow.h"

#include "holm/dialects/func.h"
#include "holm/sdk/type_compat.h"
#include "plugins/lib/ir/type_checks.h"

static bool check_cast(const HolmOp *op, Types a, Types b) {
  return check_types(op, a, b, holm_types_cast_compatible);
}

static bool is_scalar_predicate(const HolmType *type) {
  HolmShape shape = holm_type_shape(type);
  return holm_type_is_tensor(type) && !shape.is_unranked && !shape.rank &&
         holm_type_is_integer(holm_type_element(type), 1);
}

static bool check_branch_index(const HolmOp *op, size_t num_branches) {
  const HolmType *type = holm_op_operand_type(op, 0);
  if (!num_branches) return holm_op_error(op, "needs at least one branch");
  return check_integer_tensor(op, "branch index", type, 32) &&
         (!holm_type_shape(type).rank ||
          holm_op_error(op, "needs a scalar branch index, not %s",
                        holm_type_text(type)));
}

static bool check_branch_regions(const HolmOp *op) {
  if (!check_all_are_tensors(op, types_of_results("results", op))) return false;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    if (!check_cast(op, types_yielded("branch results", holm_op_body(op, i)),
                    types_of_results("results", op)))
      return false;
  }
  return true;
}

bool tf_verify_if_region(const HolmOp *op) {
  const HolmType *type = holm_op_operand_type(op, 0);
  return is_scalar_predicate(type)
             ? check_branch_regions(op)
             : holm_op_error(op, "needs a tensor<i1> as its predicate, not %s",
                             holm_type_text(type));
}

bool tf_verify_case_region(const HolmOp *op) {
  return check_branch_index(op, holm_op_num_regions(op)) &&
         check_branch_regions(op);
}

// All that a loop's values pass through must agree, pair by pair.
static bool check_loop(const HolmOp *op, Types cond_inputs, Types body_inputs,
                       Types body_results) {
  const HolmAttr *iterations = holm_op_attr(op, "parallel_iterations");
  if (iterations && holm_attr_as_int(iterations) < 1)
    return holm_op_error(op, "needs 'parallel_iterations' to be at least 1");
  Types inputs = types_of_operands("inputs", op);
  Types results = types_of_results("results", op);
  return check_all_are_tensors(op, inputs) &&
         check_all_are_tensors(op, results) &&
         (holm_op_attr(op, "shape_invariant") ||
          check_cast(op, inputs, results)) &&
         check_cast(op, inputs, cond_inputs) &&
         check_cast(op, inputs, body_inputs) &&
         check_cast(op, results, body_results) &&
         check_cast(op, results, cond_inputs) &&
         check_cast(op, results, body_inputs) &&
         check_cast(op, body_results, cond_inputs) &&
         check_cast(op, body_results, body_inputs) &&
         check_cast(op, cond_inputs, body_inputs);
}

static bool check_condition_yield(const HolmOp *op, const HolmBlock *cond) {
  const HolmOp *yield = holm_block_terminator(cond);
  size_t count = holm_op_num_operands(yield);
  bool is_valid = (count == 1 || count == 1 + holm_block_num_args(cond)) &&
                  is_scalar_predicate(holm_op_operand_type(yield, 0));
  for (size_t i = 1; is_valid && i < count; i++)
    is_valid = holm_op_operand(yield, i) == holm_block_arg(cond, i - 1);
  return is_valid ||
         holm_op_error(op,
                       "needs its condition to yield a tensor<i1>, and after "
                       "that all of its arguments in order, or none");
}

bool tf_verify_while_region(const HolmOp *op) {
  const HolmBlock *cond = holm_tf_while_cond(op);
  const HolmBlock *body = holm_tf_while_body(op);
  return check_condition_yield(op, cond) &&
         check_loop(op, types_of_args("condition inputs", cond),
                    types_of_args("body inputs", body),
                    types_yielded("body results", body));
}

static Types inputs_of(const char *label, const HolmOp *func) {
  return types_of_list(label, holm_type_inputs(holm_func_type(func)));
}

static Types results_of(const char *label, const HolmOp *func) {
  return types_of_list(label, holm_type_results(holm_func_type(func)));
}

// One value must be able to serve as the input at `index` of every branch.
static bool check_common_input(const HolmOp *op, HolmSymbols *symbols,
                               HolmAttrList refs, size_t index) {
  const HolmType *common = NULL;
  for (size_t i = 0; i < refs.size; i++) {
    const HolmOp *branch = holm_func_resolve(symbols, op, refs.data[i]);
    const HolmType *type = types_at(inputs_of("", branch), index);
    if (common && !holm_types_cast_compatible(common, type)) {
      return holm_op_error(
          op, "has branches that disagree at input #%zu: %s and %s", index,
          holm_type_text(common), holm_type_text(type));
    }
    common = common ? holm_types_refine(common, type) : type;
  }
  return true;
}

static bool check_branches(const HolmOp *op, HolmSymbols *symbols,
                           HolmAttrList refs) {
  Types operands = types_of_operands("inputs", op);
  Types inputs = types_slice(operands, 1, operands.size - 1);
  Types results = types_of_results("results", op);
  if (!check_all_are_tensors(op, inputs) || !check_all_are_tensors(op, results))
    return false;
  for (size_t i = 0; i < refs.size; i++) {
    const HolmOp *branch = check_callee(op, symbols, refs.data[i]);
    if (!branch ||
        !check_cast(op, inputs_of("branch inputs", branch), inputs) ||
        !check_cast(op, results_of("branch results", branch), results))
      return false;
  }
  for (size_t i = 0; i < inputs.size; i++) {
    if (!check_common_input(op, symbols, refs, i)) return false;
  }
  return true;
}

bool tf_verify_if(const HolmOp *op, HolmSymbols *symbols) {
  const HolmAttr *refs[] = {holm_op_attr(op, "then_branch"),
                            holm_op_attr(op, "else_branch")};
  return check_branches(op, symbols, (HolmAttrList){refs, HOLM_COUNT(refs), 0});
}

bool tf_verify_case(const HolmOp *op, HolmSymbols *symbols) {
  HolmAttrList refs = holm_attr_items(holm_op_attr(op, "branches"));
  return check_branch_index(op, refs.size) && check_branches(op, symbols, refs);
}

bool tf_verify_while(const HolmOp *op, HolmSymbols *symbols) {
  const HolmOp *cond = check_callee(op, symbols, holm_op_attr(op, "cond"));
  const HolmOp *body =
      cond ? check_callee(op, symbols, holm_op_attr(op, "body")) : NULL;
  if (!body) return false;
  if (holm_type_results(holm_func_type(cond)).size != 1)
    return holm_op_error(op, "needs a condition with exactly one result");
  return check_loop(op, inputs_of("condition inputs", cond),
                    inputs_of("body inputs", body),
                    results_of("body results", body));
}

bool tf_verify_call(const HolmOp *op, HolmSymbols *symbols) {
  const HolmAttr *ref = holm_op_attr(op, "f");
  const HolmOp *callee = check_callee(op, symbols, ref);
  if (!callee) return false;
  size_t passed = holm_op_operand_group(op, 0).count;
  size_t taken = holm_type_inputs(holm_func_type(callee)).size;
  return passed == taken ||
         holm_op_error(op, "passes %zu arguments, but %s takes %zu", passed,
                       holm_attr_text(ref), taken);
}

bool tf_verify_named_functions(const HolmOp *op, HolmSymbols *symbols) {
  const HolmAttr *ref = holm_op_attr(op, "f");
  if (ref && !check_callee(op, symbols, ref)) return false;
  HolmAttrList refs = holm_attr_items(holm_op_attr(op, "function_list"));
  for (size_t i = 0; i < refs.size; i++) {
    if (!check_callee(op, symbols, refs.data[i])) return false;
  }
  return true;
}
