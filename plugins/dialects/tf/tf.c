// The tf dialect. None of its ops has a custom form, and an op that its table
// lacks, such as a custom op, is accepted unchecked.

#include <stdlib.h>

#include "holm/sdk/type_compat.h"
#include "plugins/dialects/tf/canonical.h"
#include "plugins/dialects/tf/control_flow.h"

static const HolmOpDef OPS[] = {
#include "plugins/dialects/tf/ops.inc"
};

// Sorted.
static const char *const PURE_UNLISTED_OPS[] = {
#include "plugins/dialects/tf/pure_unlisted_ops.inc"
};

static int compare_to_entry(const void *name, const void *entry) {
  return strcmp(name, *(const char *const *)entry);
}

static bool unlisted_op_is_pure(HolmStr name) {
  return bsearch(name.data, PURE_UNLISTED_OPS, HOLM_COUNT(PURE_UNLISTED_OPS),
                 sizeof PURE_UNLISTED_OPS[0], compare_to_entry) != NULL;
}

static bool verify_const(const HolmOp *op) {
  const HolmType *value = holm_attr_type(holm_op_attr(op, "value"));
  const HolmType *result = holm_op_result_type(op, 0);
  return holm_types_broadcast_compatible(value, result, false) ||
         holm_op_error(op, "has a value of %s, but a result of %s",
                       holm_type_text(value), holm_type_text(result));
}

static const HolmOpHooks HOOKS[] = {
    {.name = HOLM_TF_CONST, .verify = verify_const},
    {.name = HOLM_TF_IF_REGION,
     .verify_regions = tf_verify_if_region,
     .canonicalize = tf_canonicalize_conditional_region},
    {.name = HOLM_TF_CASE_REGION,
     .verify_regions = tf_verify_case_region,
     .canonicalize = tf_canonicalize_conditional_region},
    {.name = HOLM_TF_WHILE_REGION,
     .verify_regions = tf_verify_while_region,
     .canonicalize = tf_canonicalize_while_region},
    {.name = HOLM_TF_IF,
     .verify_symbol_uses = tf_verify_if,
     .canonicalize = tf_canonicalize_conditional},
    {.name = HOLM_TF_CASE,
     .verify_symbol_uses = tf_verify_case,
     .canonicalize = tf_canonicalize_conditional},
    {.name = HOLM_TF_WHILE, .verify_symbol_uses = tf_verify_while},
    {.name = HOLM_TF_LEGACY_CALL, .verify_symbol_uses = tf_verify_call},
    {.name = HOLM_TF_PARTITIONED_CALL, .verify_symbol_uses = tf_verify_call},
    {.name = HOLM_TF_STATEFUL_PARTITIONED_CALL,
     .verify_symbol_uses = tf_verify_call},
    {.name = HOLM_TF_TPU_PARTITIONED_CALL,
     .verify_symbol_uses = tf_verify_call},
    {.name = "tf.BatchFunction",
     .verify_symbol_uses = tf_verify_named_functions},
    {.name = "tf.RemoteCall", .verify_symbol_uses = tf_verify_named_functions},
    {.name = "tf.XlaCallModule",
     .verify_symbol_uses = tf_verify_named_functions},
};

HOLM_DIALECT_PLUGIN("TensorFlow's ops", .name = "tf", .ops = HOLM_ROWS(OPS),
                    .hooks = HOLM_ROWS(HOOKS), .is_open = true,
                    .unlisted_op_is_pure = unlisted_op_is_pure,

                    .needs = "dialect:tf_type");
