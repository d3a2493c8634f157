#include "plugins/passes/resources/resource_op_lifting/cleanup.h"

#include "holm/dialects/func.h"
#include "plugins/passes/resources/resource_op_lifting/edits.h"
#include "plugins/passes/resources/resource_op_lifting/signatures.h"
#include "plugins/passes/resources/resource_op_lifting/ties.h"
#include "plugins/passes/resources/resource_op_lifting/traversal.h"

// ## Ops that hand their operands on

static bool is_passthrough(const HolmOp *op) {
  return holm_tf_is_identity(op) || (holm_op_is(op, HOLM_TF_CAST) &&
                                     holm_tf_is_handle(holm_op_operand(op, 0)));
}

// The op stays if a user needs the type that it gives.
static void bypass_passthrough(HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValue *result = holm_op_result(op, i);
    if (holm_op_operand(op, i) != result)
      replace_where_accepted(result, holm_op_operand(op, i));
  }
  if (!holm_op_is_used(op)) holm_op_erase(op);
}

// Those that stayed for a func.return can go if the function's type may change.
static void bypass_returned_casts(Program *program, const Function *function) {
  if (function->has_exact_caller) return;
  HolmOp *end = function_return(function);
  bool has_changed = false;
  for (size_t i = 0; i < holm_op_num_operands(end); i++) {
    const HolmValue *value = holm_op_operand(end, i);
    HolmOp *cast = holm_value_op(value);
    if (!cast || !holm_tf_is_handle(value) || !is_passthrough(cast)) continue;
    HolmValue *source = holm_op_operand(cast, holm_value_index(value));
    if (!holm_tf_is_handle(source)) continue;
    holm_op_set_operand(end, i, source);
    if (holm_op_num_results(cast) == 1 && !holm_value_is_used(value))
      holm_op_erase(cast);
    has_changed = true;
  }
  if (has_changed) signature_refresh(program, function);
}

// ## Handles that are sure to name one variable

// The handle that stands for the others of one origin in a block.
typedef struct Twin {
  const HolmBlock *block;
  HolmValue *handle;
} Twin;

static bool is_parameter_or_named(const HolmValue *handle) {
  const HolmOp *op = holm_value_op(handle);
  if (!op)
    return holm_op_is(holm_block_parent(holm_value_block(handle)), HOLM_FUNC);
  return holm_op_is(op, HOLM_TF_VAR_HANDLE) && !holm_tf_is_anonymous(op) &&
         holm_attr_as_str(holm_op_attr(op, "shared_name")).size;
}

static bool is_defined_before(const Twin *twin, const HolmOp *user) {
  const HolmOp *op = holm_value_op(twin->handle);
  const HolmOp *ancestor = holm_op_ancestor_in(user, twin->block);
  return !op || (ancestor && holm_op_is_before(op, ancestor));
}

static void use_first_twin(Program *program, HolmOp *op, size_t operand) {
  HolmValue *handle = holm_op_operand(op, operand);
  if (!holm_tf_is_handle(handle) || !is_parameter_or_named(handle)) return;
  const HolmAliases *aliases = program->handles.aliases;
  HolmResourceSet origins = aliases->origins(aliases, handle);
  if (origins.size != 1 || origins.is_unknown) return;
  Twin *twin = &program->twins[origins.data[0]->number];
  if (twin->block != holm_value_block(handle)) {
    *twin = (Twin){holm_value_block(handle), handle};
  } else if (twin->handle != handle &&
             holm_value_type(twin->handle) == holm_value_type(handle) &&
             is_defined_before(twin, op)) {
    holm_op_set_operand(op, operand, twin->handle);
  }
}

// ## Local variables

static bool is_never_read(const HolmValue *handle) {
  HOLM_FOR_USES (use, handle) {
    const HolmOp *user = holm_use_op(use);
    if (holm_use_index(use) || !(holm_op_is(user, HOLM_TF_ASSIGN_VARIABLE) ||
                                 holm_op_is(user, HOLM_TF_DESTROY_RESOURCE)))
      return false;
  }
  return true;
}

void erase_dead_variables(Program *program, HolmBlock *block) {
  HolmOpList dead = {0};
  HOLM_FOR_OPS (op, block) {
    if (makes_local_variable(op) && is_never_read(holm_op_result(op, 0)))
      HOLM_PUSH(program->arena, &dead, op);
  }
  for (size_t i = 0; i < dead.size; i++) {
    HOLM_FOR_USES (use, holm_op_result(dead.data[i], 0))
      holm_op_erase(holm_use_op(use));
    holm_op_erase(dead.data[i]);
  }
}

// ## Loop conditions

static bool holds_assignment(const Program *program, const HolmBlock *block) {
  HOLM_FOR_OPS (op, block) {
    const Site *site = site_of(program, op);
    if (holm_op_is(op, HOLM_TF_ASSIGN_VARIABLE) ||
        (site && site->holds_assignment))
      return true;
  }
  return false;
}

static bool condition_assigns(const Program *program, const HolmOp *op) {
  if (holm_op_num_regions(op) && holm_flow_is_condition(op, 0))
    return holds_assignment(program, holm_op_body(op, 0));
  const Site *site = site_of(program, op);
  if (!site || site->kind != SITE_LOOP) return false;
  const Site *condition =
      site_of(program, site->callees.data[LOOP_CONDITION]->op);
  return condition && condition->holds_assignment;
}

// ## The traversal

static void clean_blocks(Program *program, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      erase_dead_variables(program, block);
      if (holds_assignment(program, block))
        site_for(program, op)->holds_assignment = true;
    }
  }
}

static bool clean(Program *program, HolmOp *op, Reach reach) {
  if (reach < REACH_CLEANED) return true;
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    use_first_twin(program, op, i);
  if (is_passthrough(op)) {
    bypass_passthrough(op);
    return true;
  }
  clean_blocks(program, op);
  const Function *function = function_of(program, op);
  if (function) bypass_returned_casts(program, function);
  if (condition_assigns(program, op))
    return holm_op_error(op,
                         "is in a cluster, so its condition must not assign a "
                         "variable; move the assignment to the body");
  return bypass_tied_handles(program, op);
}

bool clean_up(Program *program, HolmOp *module) {
  program->twins =
      HOLM_NEW(program->arena, Twin, program->handles.aliases->num_resources);
  return traverse(program, module, clean);
}
