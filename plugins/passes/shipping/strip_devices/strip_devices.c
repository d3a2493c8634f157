// Forgets where ops ran, so that a runtime places them itself:
//
//   MatMul {device = "/job:ps/GPU:1", _class = ["loc:@w"]}    =>    MatMul

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"

static void strip_side(HolmArena *arena, HolmOp *func, const char *side) {
  HolmAttrList dicts = holm_func_dicts(
      arena, func, side, holm_attr_items(holm_op_attr(func, side)).size);
  for (size_t i = 0; i < dicts.size; i++)
    dicts.data[i] = holm_dict_with(dicts.data[i],
                                   holm_str(HOLM_TF_VALUE_DEVICE_ATTR), NULL);
  holm_func_set_dicts(func, side, dicts);
}

static bool run(HolmPass *pass, HolmOp *func) {
  strip_side(holm_pass_arena(pass), func, HOLM_FUNC_ARG_ATTRS);
  strip_side(holm_pass_arena(pass), func, HOLM_FUNC_RESULT_ATTRS);
  HOLM_WALK (op, func) {
    HolmStr dialect = holm_op_dialect(op);
    if (!holm_str_is(dialect, "tf") && !holm_str_is(dialect, "tf_executor"))
      continue;
    holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, NULL);
    holm_op_set_attr(op, HOLM_TF_COLOCATION_ATTR, NULL);
    if (holm_op_is(op, HOLM_TF_VAR_HANDLE))
      holm_op_set_attr(op, "allowed_devices", NULL);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "strip-devices",
                 .summary = "Remove the devices and colocations of ops",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:func",
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run);
