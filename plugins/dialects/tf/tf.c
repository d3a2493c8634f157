// The tf dialect. None of its ops has a custom form, and an op that its table
// lacks, such as a custom op, is accepted unchecked.

#include "holm/dialects/tfl.h"
#include "holm/interfaces/control_flow.h"
#include "holm/interfaces/tf_signature.h"
#include "holm/sdk/type_compat.h"
#include "plugins/dialects/tf/canonical.h"
#include "plugins/dialects/tf/control_flow.h"
#include "plugins/dialects/tf/types.h"

static const HolmOpDef OPS[] = {
#include "plugins/dialects/tf/ops.inc"
};

static bool unlisted_op_is_pure(HolmContext *context, HolmStr name) {
  const HolmTfSignatureDef *def =
      holm_interface_find(context, name, HOLM_TF_SIGNATURE);
  return def && def->is_pure;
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

// The start of a row, with what all of these ops have in common.
#define FLOW(names, flow_kind)                                                \
  .ops = (names), .kind = (flow_kind), .cast = holm_tf_cast_before,           \
  .per_input = "Tin arg_attrs",                                               \
  .per_result =                                                               \
      "T Tout output_shapes _output_shapes res_attrs " HOLM_TFL_TENSORS_ATTR, \
  .operand_positions = "_input_hostmem " HOLM_TF_READ_ONLY_INPUTS_ATTR,       \
  .result_positions = "_output_hostmem " HOLM_TF_NUM_ORIGINAL_OUTPUTS_ATTR

static const HolmControlFlow CONTROL_FLOW[] = {
    {FLOW("LegacyCall PartitionedCall StatefulPartitionedCall", HOLM_FLOW_CALL),
     .callees = {"f"}},
    {FLOW("TPUPartitionedCall", HOLM_FLOW_CALL), .callees = {"f"},
     .flags = HOLM_FLOW_PLACES | HOLM_FLOW_FIXED, .num_trailing = 1},
    {FLOW("If", HOLM_FLOW_BRANCH), .callees = {"then_branch", "else_branch"}},
    {FLOW("IfRegion", HOLM_FLOW_BRANCH)},
    {FLOW("Case", HOLM_FLOW_BRANCH), .callees = {"branches"},
     .flags = HOLM_FLOW_BY_INDEX},
    {FLOW("CaseRegion", HOLM_FLOW_BRANCH), .flags = HOLM_FLOW_BY_INDEX},
    {FLOW("While", HOLM_FLOW_LOOP), .callees = {"cond", "body"}},
    {FLOW("WhileRegion", HOLM_FLOW_LOOP)},
    {FLOW("IdentityN", HOLM_FLOW_IDENTITY)},
};

static const HolmInterfaceDef INTERFACES[] = {
    HOLM_CONTROL_FLOW_DEF("tf", CONTROL_FLOW)};

static const HolmDialectDef DIALECTS[] = {
    {.name = "tf",
     .parses_in_parallel = true,
     .ops = HOLM_ROWS(OPS),
     .hooks = HOLM_ROWS(HOOKS),
     .is_open = true,
     .check_types = tf_check_types,
     .unlisted_op_is_pure_in = unlisted_op_is_pure,
     .needs = "dialect:tf_type"}};

HOLM_PLUGIN(.summary = "TensorFlow's ops", .dialects = HOLM_ROWS(DIALECTS),
            .interfaces = HOLM_ROWS(INTERFACES));
