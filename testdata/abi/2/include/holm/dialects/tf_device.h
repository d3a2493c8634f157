// The tf_device dialect: code that is placed on devices or replicated.

#ifndef HOLM_DIALECTS_TF_DEVICE_H_
#define HOLM_DIALECTS_TF_DEVICE_H_

#include "holm/plugin.h"

// The names of its ops.
#define HOLM_TF_DEVICE_CLUSTER "tf_device.cluster"
#define HOLM_TF_DEVICE_CLUSTER_FUNC "tf_device.cluster_func"
#define HOLM_TF_DEVICE_LAUNCH "tf_device.launch"
#define HOLM_TF_DEVICE_LAUNCH_FUNC "tf_device.launch_func"
#define HOLM_TF_DEVICE_PARALLEL_EXECUTE "tf_device.parallel_execute"
#define HOLM_TF_DEVICE_RECEIVE "tf_device.receive"
#define HOLM_TF_DEVICE_REMOTE_RUN "tf_device.remote_run"
#define HOLM_TF_DEVICE_REPLICATE "tf_device.replicate"
#define HOLM_TF_DEVICE_RETURN "tf_device.return"
#define HOLM_TF_DEVICE_SEND "tf_device.send"

// The attribute that says which replica or parallel region an op came from, as
// GROUP:BRANCH pairs such as "r0:1,p2:0", the outermost first.
#define HOLM_TF_DEVICE_PARALLEL_IDS_ATTR "_parallel_execution_ids"

// The block of a launch.
static inline HolmBlock *holm_tf_device_launch_body(const HolmOp *launch) {
  return holm_op_body(launch, 0);
}

// Returns what makes holm_ops_wrap put ops in a launch on `device`, a string
// attribute.
static inline HolmWrapper holm_tf_device_launch_wrapper(
    HolmContext *context, HolmLoc loc, const HolmAttr *device) {
  HolmNamedAttr entry = holm_named_attr(context, "device", device);
  HolmWrapper launch = {HOLM_TF_DEVICE_LAUNCH,
                        HOLM_TF_DEVICE_RETURN,
                        loc,
                        {NULL, 0, 0},
                        holm_attr_dict(context, &entry, 1),
                        NULL,
                        false,
                        {NULL, NULL}};
  return launch;
}

// The number of replicas of a replicate op.
static inline size_t holm_tf_device_num_replicas(const HolmOp *replicate) {
  return (size_t)holm_attr_as_int(holm_op_attr(replicate, "n"));
}

// The operands of a replicate op that one argument of its body stands for: one
// for each replica, or a single packed one that they all get.
static inline HolmSpan holm_tf_device_arg_operands(const HolmOp *replicate,
                                                   size_t arg) {
  size_t replicas = holm_tf_device_num_replicas(replicate);
  size_t first_packed = holm_op_operand_group(replicate, 1).start;
  size_t num_replicated = first_packed / replicas;
  HolmSpan replicated = {arg * replicas, replicas};
  HolmSpan packed = {first_packed + arg - num_replicated, 1};
  return arg < num_replicated ? replicated : packed;
}

#endif  // HOLM_DIALECTS_TF_DEVICE_H_
