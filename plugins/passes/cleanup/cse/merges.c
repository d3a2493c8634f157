#include "plugins/passes/cleanup/cse/merges.h"

#include "holm/computed.h"
#include "holm/sdk/nodes.h"

// A constant of at most this many bytes is no larger than an alias.
enum { SMALL_CONSTANT = 64 };

struct Merge {
  HolmOp *node;
  const HolmOp *equal;
};

struct LentUse {
  HolmOp *user;
  size_t index;
  HolmValue *value;
};

static void lend_uses(Merges *merges, HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    HOLM_PUSH(merges->arena, &merges->uses,
              (LentUse){holm_use_op(use), holm_use_index(use), value});
  }
}

void merges_add(Merges *merges, HolmOp *node, const HolmOp *equal) {
  bool is_addressed = holm_node_is_addressed(holm_node_op(node));
  if (!is_addressed && !merges->pending.size) {
    holm_op_replace_with(node, equal);
    merges->count++;
    return;
  }
  for (size_t i = 0; i < holm_op_num_results(node); i++) {
    if (is_addressed) lend_uses(merges, holm_op_result(node, i));
    holm_value_replace_uses(holm_op_result(node, i), holm_op_result(equal, i));
  }
  HOLM_PUSH(merges->arena, &merges->pending, (Merge){node, equal});
}

static bool is_as_cheap_as_alias(const HolmOp *op) {
  if (!holm_op_is(op, HOLM_TF_CONST)) return holm_tf_is_identity(op);
  const HolmAttr *value = holm_op_attr(op, "value");
  return holm_attr_kind(value) != HOLM_ATTR_DENSE ||
         holm_attr_num_bytes(value) <= SMALL_CONSTANT;
}

static void make_alias(Merges *merges, HolmOp *op, const HolmOp *equal) {
  HolmValueList values = holm_op_results(merges->arena, equal);
  values.size = holm_op_num_results(op);
  holm_op_replace_with(op,
                       holm_node_create_alias(merges->arena, op, op, values));
}

void merges_finish(Merges *merges) {
  while (merges->uses.size) {
    LentUse use = HOLM_POP(&merges->uses);
    holm_op_set_operand(use.user, use.index, use.value);
  }
  // In order, as a later one may hold an earlier one in its regions.
  for (size_t i = 0; i < merges->pending.size; i++) {
    Merge merge = merges->pending.data[i];
    HolmOp *op = holm_node_op(merge.node);
    if (!holm_node_is_addressed(op)) {
      holm_op_erase(merge.node);
    } else if (is_as_cheap_as_alias(op)) {
      continue;
    } else {
      make_alias(merges, op, merge.equal);
    }
    merges->count++;
  }
  merges->pending.size = 0;
}
