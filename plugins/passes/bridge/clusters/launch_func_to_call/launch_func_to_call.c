// Makes each outlined launch a call that TensorFlow can run:
//
//   launch_func "D" @f(%x)   =>   tf.PartitionedCall @f(%x) {device = "D"}

#include "plugins/passes/bridge/lib/ops.h"

// Unlike a call, a launch is not verified against its function.
static bool check_callee(HolmSymbols *symbols, const HolmOp *op) {
  const HolmOp *func = holm_func_resolve(symbols, op, holm_op_attr(op, "func"));
  if (!func) return holm_op_error(op, "names no function");
  const HolmType *type = holm_func_type(func);
  return holm_op_num_operands(op) == holm_type_inputs(type).size ||
         holm_op_error(op, "does not fit its function, which is a %s",
                       holm_type_text(type));
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  const HolmAttr *empty = text_attr(module, "");
  HolmSymbols *symbols = holm_symbols_create(arena);
  HOLM_WALK (op, module) {
    if (!holm_op_is(op, HOLM_TF_DEVICE_LAUNCH_FUNC)) continue;
    if (!check_callee(symbols, op)) return false;
    const HolmAttr *attrs =
        ATTRS(op, {"f", holm_op_attr(op, "func")}, {"config", empty},
              {"config_proto", empty}, {"executor_type", empty},
              {HOLM_TF_DEVICE_ATTR, holm_op_attr(op, HOLM_TF_DEVICE_ATTR)});
    holm_pass_explain(pass, holm_op_loc(op),
                      "the launch becomes a call on its device");
    holm_op_replace_with(
        op, make_op(op, HOLM_TF_PARTITIONED_CALL, holm_op_operands(arena, op),
                    result_types(arena, op), attrs));
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-device-convert-launch-func-to-tf-call",
                 .summary = "Make each launch_func a tf.PartitionedCall",
                 .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS, .run = run);
