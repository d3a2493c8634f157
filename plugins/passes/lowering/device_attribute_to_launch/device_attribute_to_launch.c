// Wraps each TensorFlow op that has a device in a launch of its own:
//
//   %y = a(%x) {device = "A"}   =>   %y = launch "A" { return a(%x) }
//
// Neighbours on one device are not merged: tf-device-cluster-formation does
// that.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/block_end.h"

static bool is_placed(const HolmOp *op) {
  return holm_str_is(holm_op_dialect(op), "tf") && holm_tf_device_of(op).size;
}

static void wrap_in_launch(HolmOp *op, const HolmAttr *device) {
  HolmWrapper launch = holm_tf_device_launch_wrapper(holm_op_context(op),
                                                     holm_op_loc(op), device);
  launch.returns_all = true;
  holm_ops_wrap((HolmOpList){&op, 1, 0}, op, &launch);
}

static bool run(HolmPass *pass, HolmOp *func) {
  (void)pass;
  HOLM_WALK (op, func) {
    if (!is_placed(op)) continue;
    const HolmAttr *device = holm_op_attr(op, HOLM_TF_DEVICE_ATTR);
    holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, NULL);
    // A terminator must stay where it is, and runs nothing on a device.
    if (!holm_op_ends_block(op)) wrap_in_launch(op, device);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-device-attribute-to-launch",
                 .summary = "Wrap each op that has a device in a launch",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:tf dialect:tf_device", .run = run);
