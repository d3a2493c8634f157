// Gives ops the older mark of a cluster back, for runtimes that know no other:
//
//   _replication_info = "c"             =>   _tpu_replicate = "c"
//   _xla_compile_device_type = "TPU"

#include "plugins/passes/bridge/lib/ops.h"

static bool run(HolmPass *pass, HolmOp *func) {
  HOLM_WALK (op, func) {
    const HolmAttr *name = holm_op_attr(op, HOLM_TF_REPLICATION_INFO_ATTR);
    if (!name) continue;
    if (!holm_op_attr(op, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR))
      return holm_op_error(op,
                           "has '" HOLM_TF_REPLICATION_INFO_ATTR
                           "' without '" HOLM_TF_COMPILE_DEVICE_TYPE_ATTR "'");
    holm_pass_explain(pass, holm_op_loc(op),
                      "gets the older mark of the cluster %s",
                      holm_attr_text(name));
    holm_op_set_attr(op, HOLM_TF_LEGACY_REPLICATE_ATTR, name);
    holm_op_set_attr(op, HOLM_TF_REPLICATION_INFO_ATTR, NULL);
    holm_op_set_attr(op, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR, NULL);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name =
                     "tf-convert-to-legacy-compile-and-replicate-attributes",
                 .summary = "Go back to the older marks of clusters",
                 .anchor = HOLM_FUNC, .run = run);
