#include "plugins/analyses/effects/lite.h"

#include "holm/dialects/tf_type.h"
#include "holm/dialects/tfl.h"

static const char *const FLEX_CALLS[] = {"Case", "For", "If",
                                         "StatefulPartitionedCall", "While"};

// The position of the operand that a declared effect updates in place, or
// SIZE_MAX.
static size_t updated_operand(const HolmOp *op, const HolmEffect *effect) {
  return holm_str_is(effect->resource, VARIABLE_TENSOR)
             ? holm_op_operand_group(op, effect->group).start
             : SIZE_MAX;
}

// Statistics give back the very tensor that they take.
static const HolmResource **entry_of(HolmTable *tensors,
                                     const HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  if (holm_op_is(op, HOLM_TFL_STATISTICS) && holm_op_num_operands(op))
    value = holm_op_operand(op, 0);
  return holm_table_value(tensors, value);
}

// It is shared, as it keeps its contents from one call to the next.
static void add_tensor(Draft *draft, HolmTable *tensors,
                       const HolmValue *value) {
  const HolmResource **entry = entry_of(tensors, value);
  if (*entry) return;
  *entry = draft_new_resource(draft, HOLM_RESOURCE_SHARED, holm_str(""),
                              holm_value_loc(value));
}

void lite_find_variable_tensors(States *states, HolmOp *module) {
  Draft *draft = states->draft;
  size_t num_resources = draft->positions.size;
  HolmTable *tensors = holm_table_create(draft->arena, sizeof(HolmResource *));
  HOLM_WALK (op, module) {
    if (holm_op_num_results(op) == 1 &&
        holm_op_attr(op, HOLM_TFL_IS_VARIABLE_ATTR))
      add_tensor(draft, tensors, holm_op_result(op, 0));
    HolmEffectList effects = holm_op_declared_effects(op);
    for (size_t i = 0; i < effects.size; i++) {
      size_t operand = updated_operand(op, &effects.data[i]);
      if (operand != SIZE_MAX)
        add_tensor(draft, tensors, holm_op_operand(op, operand));
    }
  }
  states->variable_tensors = tensors;
  states->has_variable_tensors = draft->positions.size > num_resources;
}

static bool may_write_operand(const HolmOp *op, size_t operand) {
  HolmEffectList effects = holm_op_declared_effects(op);
  for (size_t i = 0; i < effects.size; i++) {
    if (updated_operand(op, &effects.data[i]) == operand) return true;
  }
  return !effects.is_known && !holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) &&
         !holm_tfl_flex_op_name(op).size;
}

void lite_add_variable_tensors(States *states, const HolmOp *op) {
  if (!states->has_variable_tensors || holm_op_is(op, HOLM_TFL_STATISTICS))
    return;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmResource *tensor =
        *entry_of(states->variable_tensors, holm_op_operand(op, i));
    if (!tensor) continue;
    HolmAccessLevel level =
        may_write_operand(op, i) ? HOLM_ACCESS_WRITE : HOLM_ACCESS_READ;
    draft_add(states->draft, (HolmAccess){tensor, level, level});
  }
}

bool lite_may_run_subgraphs(const HolmOp *op) {
  HolmStr name = holm_tfl_flex_op_name(op);
  if (!name.size) return false;
  for (size_t i = 0; i < HOLM_COUNT(FLEX_CALLS); i++) {
    if (holm_str_is(name, FLEX_CALLS[i])) return true;
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_type_is(holm_type_element(holm_op_operand_type(op, i)),
                     HOLM_TF_TYPE_VARIANT))
      return true;
  }
  return false;
}
