// An op is marked with the name of its cluster and the type of device that this
// is compiled for.

#include "plugins/passes/clustering/tpu_cluster_formation/marks.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"
#include "holm/sdk/clustering.h"
#include "holm/sdk/device_name.h"
#include "holm/sdk/dict_edits.h"
#include "holm/sdk/nodes.h"

#define CLUSTER HOLM_TF_REPLICATION_INFO_ATTR
#define DEVICE_TYPE HOLM_TF_COMPILE_DEVICE_TYPE_ATTR

static bool is_metadata(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_TPU_REPLICATE_METADATA);
}

static bool check_one_device_type(const HolmBlock *block) {
  HolmStr first = {0};
  HOLM_FOR_OPS (op, block) {
    HolmStr type = holm_attr_as_str(holm_op_attr(op, DEVICE_TYPE));
    if (!type.size || is_metadata(op)) continue;
    if (!first.size) first = type;
    if (holm_str_equal(type, first)) continue;
    return holm_op_error(holm_block_parent(block),
                         "has ops for both '%s' and '%s' in one block, which "
                         "can have only one '" DEVICE_TYPE "'",
                         first.data, type.data);
  }
  return true;
}

static bool check_op(const HolmOp *op) {
  const HolmAttr *cluster = holm_tf_string_attr(op, CLUSTER);
  const HolmAttr *type = holm_tf_string_attr(op, DEVICE_TYPE);
  if (!cluster && !type) return true;
  if (!cluster || !type) {
    return holm_op_error(op, "has '%s', so it also needs a string '%s'",
                         cluster ? CLUSTER : DEVICE_TYPE,
                         cluster ? DEVICE_TYPE : CLUSTER);
  }
  if (!holm_attr_as_str(cluster).size)
    return holm_op_error(op, "needs the name of a cluster in '" CLUSTER "'");
  if (marks_cluster_of(op) &&
      !holm_op_may_sit_in(op, holm_str(HOLM_TF_DEVICE_CLUSTER)))
    return holm_op_error(op, "is marked for a cluster, but cannot sit in one");
  return holm_device_type_has_compiler(holm_attr_as_str(type)) ||
         holm_op_error(op,
                       "has the '" DEVICE_TYPE "' '%s'; use TPU, GPU or CPU",
                       holm_attr_as_str(type).data);
}

bool marks_check(const HolmBlock *block) {
  if (!check_one_device_type(block)) return false;
  HOLM_FOR_OPS (op, block) {
    if (!is_metadata(op) && !check_op(op)) return false;
  }
  return true;
}

const HolmAttr *marks_cluster_of(const HolmOp *op) {
  bool may_join =
      holm_tf_is_compiled_for_tpu(op) && holm_op_next(op) && !is_metadata(op);
  return may_join ? holm_op_attr(op, CLUSTER) : NULL;
}

// A replicated core is a place inside the cluster.
static bool loses_device(const HolmOp *op) {
  return holm_tf_string_attr(op, HOLM_TF_DEVICE_ATTR) &&
         !holm_clustering_is_launch(op) &&
         !holm_device_name_has_type(holm_tf_device_of(op),
                                    "TPU_REPLICATED_CORE");
}

typedef struct Removals {
  HolmNamedAttr edits[3];  // That of the device is last.
} Removals;

static Removals removals_in(HolmContext *context) {
  return (Removals){{holm_named_attr(context, CLUSTER, NULL),
                     holm_named_attr(context, DEVICE_TYPE, NULL),
                     holm_named_attr(context, HOLM_TF_DEVICE_ATTR, NULL)}};
}

static void unmark(HolmOp *op, const Removals *removals) {
  holm_op_set_attrs(
      op,
      holm_dict_edited(holm_op_context(op), holm_op_attrs(op), removals->edits,
                       HOLM_COUNT(removals->edits) - !loses_device(op)));
}

void marks_remove(HolmOpList members) {
  if (!members.size) return;
  Removals removals = removals_in(holm_op_context(members.data[0]));
  for (size_t i = 0; i < members.size; i++) {
    HOLM_WALK (op, members.data[i]) unmark(op, &removals);
  }
}

void marks_strip_constants(HolmOp *module) {
  HolmContext *context = holm_op_context(module);
  Removals removals = removals_in(context);
  HolmNamedAttr value = holm_named_attr(context, "value", NULL);
  HOLM_WALK (op, module) {
    if (!holm_op_is(op, HOLM_TF_CONST)) continue;
    if (holm_node_is_named(op)) {
      unmark(op, &removals);
    } else {
      value.value = holm_op_attr(op, "value");
      holm_op_set_attrs(op, holm_attr_dict(context, &value, 1));
    }
  }
}
