#include "core/verify/uses.h"

static bool is_inside(const HolmBlock *block, const HolmOp *root) {
  while (block && holm_block_holder(block) != root)
    block = HOLM_AT(holm_block_holder(block)->block);
  return block != NULL;
}

static bool note_definition(const HolmOp *op, const HolmValue *value) {
  const HolmOp *producer = holm_value_op(value);
  holm_report(holm_heap_owner(op), HOLM_SEVERITY_NOTE,
              producer ? holm_op_report_loc(producer) : holm_value_loc(value),
              "the value is defined here");
  return false;
}

static bool allows_any_order(const HolmFrame *frame) {
  const HolmOpInfo *info = HOLM_AT(frame->op->info);
  // An op without a definition might allow uses before definitions.
  return info->traits & HOLM_TRAIT_UNORDERED ||
         (!info->is_defined && !frame->dominance);
}

// For a value of the region that the frame at `depth` is in.
static bool is_available(const HolmVerifier *verifier, const HolmOp *op,
                         const HolmValue *value, size_t depth) {
  const HolmFrame *frame = &verifier->frames.data[depth - 1];
  const HolmBlock *home = holm_value_home(value);
  if (home != frame->block)
    return frame->dominance &&
           holm_dominates(frame->dominance, home, frame->block);
  return allows_any_order(frame) ||
         holm_value_precedes(value, holm_verifier_holder(verifier, op, depth));
}

bool holm_verify_use(HolmVerifier *verifier, const HolmOp *op, size_t index) {
  const HolmValue *value = holm_op_operand_at(op, index);
  if (!value) return holm_op_error(op, "has lost its operand #%zu", index);
  if (op == verifier->root) return true;

  const HolmBlock *home = holm_value_home(value);
  if (!home) {
    holm_op_error(op, "takes operand #%zu from an op that is in no block",
                  index);
    return note_definition(op, value);
  }
  size_t depth = holm_verifier_depth(verifier, HOLM_AT(home->region));
  bool is_outside = !depth && HOLM_AT(verifier->root->block) &&
                    !is_inside(home, verifier->root);
  if (!is_outside && (!depth || !is_available(verifier, op, value, depth))) {
    holm_op_error(op,
                  "uses operand #%zu where its definition is not sure to "
                  "have run",
                  index);
    return note_definition(op, value);
  }
  size_t isolation = holm_verifier_top(verifier)->isolation;
  if (depth < isolation) {
    holm_op_error(
        op, "takes operand #%zu from outside an isolated '%s'", index,
        HOLM_AT(verifier->frames.data[isolation - 1].op->info)->name.data);
    return note_definition(op, value);
  }
  return true;
}
