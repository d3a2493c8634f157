#include "plugins/lib/stand_in.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "plugins/lib/type_compat.h"

static bool accepts_any_refinement(const HolmOp *user) {
  if (holm_op_is(user, HOLM_TF_DEVICE_RETURN)) {
    const HolmOp *parent = holm_op_parent(user);
    return holm_op_is(parent, HOLM_TF_DEVICE_LAUNCH) ||
           holm_op_is(parent, HOLM_TF_DEVICE_CLUSTER);
  }
  return !holm_op_is_defined(user) ||
         holm_str_is(holm_op_dialect(user), "tf") ||
         holm_str_is(holm_op_dialect(user), "tf_device");
}

const HolmType *stand_in_type(const HolmValue *old, const HolmType *type) {
  if (type == holm_value_type(old)) return type;
  HOLM_FOR_USES (use, old) {
    if (!accepts_any_refinement(holm_use_op(use))) return holm_value_type(old);
  }
  return type;
}

bool stand_in_check(const HolmOp *culprit, const HolmValue *old,
                    const HolmType *type) {
  const HolmType *needed = stand_in_type(old, type);
  if (needed == type ||
      (holm_type_is_tensor(needed) && holm_type_is_tensor(type) &&
       types_cast_compatible(needed, type)))
    return true;
  return holm_op_error(culprit, "passes on %s where %s is needed",
                       holm_type_text(type), holm_type_text(needed));
}

HolmValue *stand_in_cast(HolmOp *anchor, HolmValue *value,
                         const HolmType *type) {
  if (holm_value_type(value) == type) return value;
  return holm_tf_cast_before(anchor, value, type);
}

HolmValue *stand_in_for(const HolmValue *old, HolmValue *value,
                        HolmOp *anchor) {
  return stand_in_cast(anchor, value,
                       stand_in_type(old, holm_value_type(value)));
}
