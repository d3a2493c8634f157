// Marks for the host each cast or identity at the head of a cluster that only
// the host's ops use. Their input then need not go to the TPU and back.

#include "plugins/passes/bridge/lib/ops.h"

static bool takes_only(HolmArena *arena, HolmOp *op, const HolmMap *head) {
  HolmValueList inputs = op_inputs(arena, op);
  for (size_t i = 0; i < inputs.size; i++) {
    if (holm_value_block(inputs.data[i]) == holm_op_block(op) &&
        !holm_map_get(head, holm_value_op(inputs.data[i])))
      return false;
  }
  return true;
}

static bool is_only_for_host(const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    if (!holm_op_attr(holm_use_op(use), HOST_ATTR)) return false;
  }
  return holm_value_is_used(value);
}

static void expand(HolmPass *pass, const HolmOp *cluster) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmMap *head = holm_map_create(arena);
  HolmOpList unmarked = {0};
  HOLM_FOR_OPS (op, holm_op_body(cluster, 0)) {
    bool is_marked = holm_op_attr(op, HOST_ATTR) != NULL;
    if (!(is_marked || op_is_any(op, HOLM_TF_CAST " " HOLM_TF_IDENTITY)) ||
        !takes_only(arena, op, head))
      continue;
    holm_map_set(head, op, op);
    if (!is_marked) HOLM_PUSH(arena, &unmarked, op);
  }
  while (unmarked.size) {
    HolmOp *op = HOLM_POP(&unmarked);
    if (!is_only_for_host(holm_op_result(op, 0))) continue;
    holm_op_set_attr(op, HOST_ATTR, text_attr(op, ""));
    holm_pass_explain(
        pass, holm_op_loc(op),
        "runs on the host, where its input and all its users are");
  }
}

static bool run(HolmPass *pass, HolmOp *func) {
  HOLM_WALK (op, func) {
    if (holm_op_is(op, HOLM_TF_DEVICE_CLUSTER)) expand(pass, op);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-host-computation-expansion",
                 .summary =
                     "Keep on the host the casts that only the host uses",
                 .anchor = HOLM_FUNC, .run = run);
