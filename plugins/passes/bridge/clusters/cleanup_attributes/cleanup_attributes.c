// Takes from the ops in a cluster the marks that now belong to the cluster:
// what they are compiled for, what they are placed with, and their device
// unless that is a core of the replica.

#include "plugins/passes/bridge/lib/ops.h"

static bool keeps_device(const HolmOp *op) {
  HolmStr device = holm_tf_device_of(op);
  return holm_op_is(op, HOLM_TF_DEVICE_LAUNCH) ||
         holm_op_is(op, HOLM_TF_DEVICE_LAUNCH_FUNC) ||
         (device.size && strstr(device.data, CORE_ALIAS));
}

static bool run(HolmPass *pass, HolmOp *module) {
  static const char *const MARKS[] = {
      HOLM_TF_REPLICATION_INFO_ATTR, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR,
      HOLM_TF_COLOCATION_ATTR, HOLM_TF_DEVICE_ATTR};
  HOLM_WALK (op, module) {
    if (!op_around(op, HOLM_TF_DEVICE_CLUSTER)) continue;
    for (size_t i = 0; i < HOLM_COUNT(MARKS) - keeps_device(op); i++) {
      if (!holm_op_attr(op, MARKS[i])) continue;
      holm_op_set_attr(op, MARKS[i], NULL);
      holm_pass_explain(pass, holm_op_loc(op),
                        "loses '%s', as it is in a cluster", MARKS[i]);
    }
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-cleanup-cluster-attributes",
                 .summary = "Remove the marks and devices of ops in clusters",
                 .anchor = HOLM_MODULE, .run = run);
