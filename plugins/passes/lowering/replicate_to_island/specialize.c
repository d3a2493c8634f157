#include "plugins/passes/lowering/replicate_to_island/specialize.h"

#include <stdio.h>

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/device_name.h"

#define ORDINAL_PLACEHOLDER "tf._TPUDeviceOrdinalPlaceholder"

// The device that `alias` stands for in one replica, or NULL.
static const HolmAttr *device_of_alias(const HolmOp *replicate, HolmStr alias,
                                       size_t replica) {
  const HolmAttr *devices =
      holm_dict_get(holm_op_attr(replicate, "devices"), alias);
  return devices ? holm_attr_items(devices).data[replica] : NULL;
}

// Finds the number that a placeholder stands for in one replica. Returns false
// after an error.
static bool find_ordinal(const HolmOp *placeholder, const HolmOp *replicate,
                         size_t replica, int64_t *ordinal) {
  char alias[64];
  (void)snprintf(
      alias, sizeof alias, "TPU_REPLICATED_CORE_%lld",
      (long long)holm_attr_as_int(holm_op_attr(placeholder, "logical_core")));
  const HolmAttr *device = device_of_alias(replicate, holm_str(alias), replica);
  if (!device) {
    return holm_op_error(
        placeholder, "needs the 'devices' of its replicate to list %s", alias);
  }
  HolmDeviceName name;
  if (!holm_device_name_parse(holm_attr_as_str(device), &name) ||
      name.id == HOLM_DEVICE_NAME_ANY) {
    return holm_op_error(placeholder,
                         "needs a device with a number, such as "
                         "'/device:TPU:0', but %s of replica %zu is '%s'",
                         alias, replica, holm_attr_as_str(device).data);
  }
  *ordinal = name.id;
  return true;
}

static const HolmType *ordinal_type(HolmContext *context) {
  return holm_type_tensor(holm_attr_type(holm_attr_i64(context, 0)),
                          (HolmShape){0});
}

bool specialize_check(HolmOp *replicate) {
  HOLM_WALK (op, replicate) {
    if (!holm_op_is(op, ORDINAL_PLACEHOLDER)) continue;
    for (size_t i = 0; i < holm_tf_device_num_replicas(replicate); i++) {
      int64_t ordinal = 0;
      if (!find_ordinal(op, replicate, i, &ordinal)) return false;
    }
    if (!holm_cast_check(op, holm_op_result(op, 0),
                         ordinal_type(holm_op_context(op))))
      return false;
  }
  return true;
}

static void replace_placeholder(HolmOp *placeholder, int64_t ordinal) {
  HolmContext *context = holm_op_context(placeholder);

  HolmStr bytes = holm_attr_bytes(holm_attr_i64_array(context, &ordinal, 1));
  HolmValue *constant = holm_tf_const_before(
      placeholder, holm_attr_dense(ordinal_type(context), bytes));
  HolmValue *result =
      holm_cast_for(holm_op_result(placeholder, 0), constant, placeholder);
  holm_op_replace(placeholder, (HolmValueList){&result, 1, 0});
}

static bool needs_replica_id(const HolmOp *op) {
  return holm_op_is(op, "tf.EnqueueTPUEmbeddingSparseTensorBatch") ||
         holm_op_is(op, "tf.EnqueueTPUEmbeddingRaggedTensorBatch") ||
         holm_op_is(op, "tf.EnqueueTPUEmbeddingArbitraryTensorBatch");
}

void specialize(HolmOp *island, const HolmOp *replicate, size_t replica) {
  HOLM_WALK (op, island) {
    if (holm_op_is(op, HOLM_TF_DEVICE_LAUNCH)) {
      const HolmAttr *device =
          device_of_alias(replicate, holm_tf_device_of(op), replica);
      if (device) holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, device);
    } else if (holm_op_is(op, ORDINAL_PLACEHOLDER)) {
      int64_t ordinal = 0;
      if (find_ordinal(op, replicate, replica, &ordinal))
        replace_placeholder(op, ordinal);
    } else if (needs_replica_id(op)) {
      holm_op_set_attr(op, "_xla_replica_id",
                       holm_attr_i64(holm_op_context(op), (int64_t)replica));
    }
  }
}
