#include "plugins/passes/resources/resource_op_lifting/accesses.h"

#include "holm/dialects/func.h"
#include "holm/sdk/declared_effects.h"

// An op that names a function may do whatever that does.
static bool moves_plain_value(const HolmOp *op) {
  return !holm_op_has_symbol_refs(op) &&
         holm_tf_is_handle(holm_op_operand(op, 0)) &&
         holm_type_is_tensor(accessed_type(op)) &&
         !holm_tf_type_is_resource(accessed_type(op));
}

bool is_plain_read(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_READ_VARIABLE) && moves_plain_value(op);
}

bool is_plain_assignment(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_ASSIGN_VARIABLE) && moves_plain_value(op);
}

const HolmType *accessed_type(const HolmOp *op) {
  return holm_op_num_results(op) ? holm_op_result_type(op, 0)
                                 : holm_op_operand_type(op, 1);
}

static bool may_write_operand(const HolmOp *op, const Site *site,
                              size_t operand) {
  if (!site)
    return !holm_op_declares_only_reads(op) ||
           holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT);
  HolmSpan arguments = holm_call_arguments(op);
  if (site->kind == SITE_OTHER || operand < arguments.start) return true;
  for (size_t i = 0; i < site->callees.size; i++) {
    const Parameter *parameters = site->callees.data[i]->parameters;
    if (!parameters || parameters[operand - arguments.start].may_be_written)
      return true;
  }
  return false;
}

static void add_callee(Program *program, const Function *callee) {
  HOLM_PUSH_ALL(program->arena, &program->accesses, callee->hidden);
  // The summary of a function that calls itself is still to come.
  if (callee->is_being_visited && callee->may_open_handles)
    HOLM_PUSH(program->arena, &program->accesses,
              (Access){.handle = &program->handles.anything, .writes = true});
}

static void add_op(Program *program, HolmOp *op) {
  const Site *site = site_of(program, op);
  if (site) {
    HOLM_PUSH_ALL(program->arena, &program->accesses, site->inner);
    for (size_t i = 0; i < site->callees.size; i++)
      add_callee(program, site->callees.data[i]);
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    if (!holm_tf_is_handle(operand)) continue;
    if (holm_op_is(op, HOLM_FUNC_RETURN)) return;
    HOLM_PUSH(
        program->arena, &program->accesses,
        (Access){
            .handle = handle_of(&program->handles, operand),
            .writes = may_write_operand(op, site, i),
            .is_operand = true,
            .op = is_plain_read(op) || is_plain_assignment(op) ? op : NULL});
  }
}

AccessList accesses_of(Program *program, HolmOp *op) {
  program->accesses.size = 0;
  add_op(program, op);
  return program->accesses;
}

AccessList accesses_inside(Program *program, const HolmOp *op) {
  AccessList *accesses = &program->accesses;
  accesses->size = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    size_t first = accesses->size;
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      HOLM_FOR_OPS (child, block) add_op(program, child);
    }
    for (size_t j = first; j < accesses->size; j++)
      accesses->data[j].region = (uint32_t)i;
  }
  return *accesses;
}
