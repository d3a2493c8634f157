#include "holm/sdk/casts.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_type.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/type_compat.h"

// Whether an operand must be exactly a tensor<i1>, or an argument passed on.
static bool is_for_predicate(const HolmOp *user) {
  const HolmOp *parent = holm_op_parent(user);
  return holm_op_is(user, HOLM_TF_IF_REGION) ||
         (holm_op_is(user, HOLM_TF_YIELD) &&
          holm_flow_is_condition(parent, 0) &&
          holm_op_block(user) == holm_tf_while_cond(parent));
}

static bool tf_op_takes(const HolmOp *user, size_t operand,
                        const HolmType *type) {
  if (is_for_predicate(user)) return false;
  HolmFlowKind kind = holm_flow_kind(user);
  bool is_case = holm_flow_has(user, HOLM_FLOW_BY_INDEX);
  if (is_case && operand == 0 && holm_type_shape(type).rank) return false;
  bool compares_types = is_case || kind == HOLM_FLOW_LOOP ||
                        (kind == HOLM_FLOW_BRANCH && operand > 0) ||
                        holm_op_is(user, HOLM_TF_YIELD);
  return !compares_types ||
         holm_types_cast_compatible(holm_op_operand_type(user, operand), type);
}

static bool is_return_of(const HolmOp *op, const char *parent) {
  return holm_op_is(op, HOLM_TF_DEVICE_RETURN) &&
         holm_op_is(holm_op_parent(op), parent);
}

static bool device_op_takes(const HolmOp *user, size_t operand,
                            const HolmType *type) {
  if (holm_op_is(user, HOLM_TF_DEVICE_REPLICATE) ||
      is_return_of(user, HOLM_TF_DEVICE_REPLICATE))
    return holm_types_shape_compatible(holm_op_operand_type(user, operand),
                                       type);
  return !is_return_of(user, HOLM_TF_DEVICE_PARALLEL_EXECUTE);
}

bool holm_cast_is_needless(const HolmOp *user, size_t operand,
                           const HolmType *type) {
  if (type == holm_op_operand_type(user, operand)) return true;
  HolmStr dialect = holm_op_dialect(user);
  if (holm_str_is(dialect, "tf")) return tf_op_takes(user, operand, type);
  return holm_str_is(dialect, "tf_device") &&
         device_op_takes(user, operand, type);
}

// The results of a replicate take their types from what it returns.
static bool needs_cast(const HolmUse *use, const HolmType *type) {
  const HolmOp *user = holm_use_op(use);
  return holm_op_is_defined(user) &&
         (is_return_of(user, HOLM_TF_DEVICE_REPLICATE) ||
          !holm_cast_is_needless(user, holm_use_index(use), type));
}

const HolmType *holm_cast_type_for(const HolmValue *old, const HolmType *type) {
  if (type == holm_value_type(old)) return type;
  HOLM_FOR_USES (use, old) {
    if (needs_cast(use, type)) return holm_value_type(old);
  }
  return type;
}

static bool has_tf_user(const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    const HolmOp *user = holm_use_op(use);
    if (holm_op_is_defined(user) && holm_str_is(holm_op_dialect(user), "tf"))
      return true;
  }
  return false;
}

bool holm_cast_check(const HolmOp *culprit, const HolmValue *old,
                     const HolmType *type) {
  const HolmType *needed = holm_value_type(old);
  if (needed == type ||
      (holm_type_is_tensor(needed) && holm_type_is_tensor(type) &&
       holm_types_cast_compatible(needed, type)))
    return true;
  // The verifier lets an op of tf take other elements, but only with a
  // reference is it then still well-typed.
  if (holm_cast_type_for(old, type) == type &&
      (holm_tf_type_is_ref(type) || holm_tf_type_is_ref(needed) ||
       !has_tf_user(old)))
    return true;
  return holm_op_error(culprit, "passes on %s where %s is needed",
                       holm_type_text(type), holm_type_text(needed));
}

HolmValue *holm_cast_to(HolmOp *anchor, HolmValue *value,
                        const HolmType *type) {
  if (holm_value_type(value) == type) return value;
  return holm_tf_cast_before(anchor, value, type);
}

HolmValue *holm_cast_for(const HolmValue *old, HolmValue *value,
                         HolmOp *anchor) {
  return holm_cast_to(anchor, value,
                      holm_cast_type_for(old, holm_value_type(value)));
}
