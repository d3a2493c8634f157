#include "plugins/dialects/tf_device/canonical.h"

#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_type.h"
#include "holm/interfaces/control_flow.h"

void device_canonicalize_launch(HolmRewriter *rewriter, HolmOp *launch) {
  (void)rewriter;
  const HolmBlock *body = holm_tf_device_launch_body(launch);
  if (holm_block_first(body) != holm_block_last(body) ||
      !holm_flow_is_regular(NULL, launch))
    return;
  // A launch is not verified against what it returns.
  for (size_t i = 0; i < holm_op_num_results(launch); i++) {
    if (!holm_flow_outer_value(holm_op_result(launch, i))) return;
  }
  holm_op_dissolve(launch, 0);
}

// A TPU cannot hold a string. But other values are returned to get a copy on
// each device, and later passes find a variable's update by the result.
static bool is_string_for_host(const HolmValue *result) {
  const HolmType *type = holm_value_type(result);
  if (!holm_type_is(holm_type_is_tensor(type) ? holm_type_element(type) : type,
                    HOLM_TF_TYPE_STRING))
    return false;
  HOLM_FOR_USES (use, result) {
    if (holm_op_is(holm_use_op(use), "tf.AssignVariableOp")) return false;
  }
  return true;
}

void device_canonicalize_cluster(HolmRewriter *rewriter, HolmOp *cluster) {
  if (holm_flow_is_regular(NULL, cluster))
    holm_flow_bypass_outer(holm_rewriter_arena(rewriter), cluster,
                           is_string_for_host);
}
