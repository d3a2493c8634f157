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

// The number of replicas of a replicate op.
static inline size_t holm_tf_device_num_replicas(const HolmOp *replicate) {
  return (size_t)holm_attr_int(holm_op_attr(replicate, "n"));
}

#endif  // HOLM_DIALECTS_TF_DEVICE_H_
