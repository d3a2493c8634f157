// Replaces the ops that receive activations and send gradients with XLA's,
// which share the data that says which lookups were duplicates:
//
//   send(f(receive()))   =>   %d = deduplication_data()
//                             xla_send(f(xla_receive(%d)), %d)

#include "holm/dialects/tf_executor.h"
#include "plugins/passes/bridge/lib/ops.h"

static void replace(HolmArena *arena, HolmOp *op, const char *name,
                    HolmValue *data, const HolmAttr *attrs) {
  HolmValueList operands = holm_op_operands(arena, op);
  HOLM_PUSH(arena, &operands, data);
  HolmBuilder builder = holm_builder_at(arena, op);
  holm_replace_with_op(&builder,
                       holm_build_typed(&builder, name, operands,
                                        holm_attrs_from(attrs, op, "config"),
                                        result_types(arena, op)));
}

static bool rewrite_block(HolmPass *pass, const HolmBlock *block) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOp *receive = NULL;
  HolmOp *send = NULL;
  HolmOp *first = NULL;
  HOLM_FOR_OPS (op, block) {
    if (!op_is_any(op, EMBEDDING_RECEIVE " " EMBEDDING_SEND)) continue;
    HolmOp **slot = holm_op_is(op, EMBEDDING_SEND) ? &send : &receive;
    if (*slot) return holm_op_error(op, "must be the only one in its block");
    *slot = op;
    if (!first) first = op;
  }
  if (!first) return true;
  holm_pass_explain(pass, holm_op_loc(first),
                    "the embedding ops of this block become XLA's");
  HolmValue *data =
      make_value(first, "tf.XlaRecvTPUEmbeddingDeduplicationData", NO_VALUES,
                 tensor_of(first, HOLM_TF_TYPE_VARIANT, HOLM_SCALAR),
                 holm_attrs_from(NULL, first, "config"));
  if (receive)
    replace(arena, receive, "tf.XlaRecvTPUEmbeddingActivations", data, NULL);
  if (!send) return true;
  int32_t sizes[] = {(int32_t)holm_op_operand_group(send, 0).count,
                     (int32_t)holm_op_operand_group(send, 1).count, 1};
  replace(arena, send, "tf.XlaSendTPUEmbeddingGradients", data,
          ATTRS(send, {"operandSegmentSizes",
                       holm_attr_i32_array(holm_op_context(send), sizes, 3)}));
  return true;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HOLM_WALK (op, func) {
    if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) continue;
    for (size_t i = 0; i < holm_op_num_regions(op); i++) {
      HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
        if (!rewrite_block(pass, block)) return false;
      }
    }
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-rewrite-tpu-embedding-ops",
                 .summary =
                     "Replace embedding ops with those that XLA compiles",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS);
