#include "plugins/formats/views/detail.h"

#include "plugins/formats/views/roles.h"

static size_t cost_of_op(const HolmOp *op) {
  const HolmOp *wrapped = role_wrapped_op(op);
  return 1 + holm_op_num_operands(op) + holm_op_num_successors(op) +
         (wrapped ? holm_op_num_operands(wrapped) : 0);
}

// Returns what it costs to open `op`, and appends the ops that this reveals and
// that could be opened in turn.
static size_t look_inside(HolmArena *arena, const HolmOp *op,
                          HolmOpList *candidates) {
  size_t cost = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    cost++;
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      cost += holm_block_num_args(block);
      HOLM_FOR_OPS (inner, block) {
        cost += cost_of_op(inner);
        if (holm_op_num_regions(inner) && !role_wrapped_op(inner))
          HOLM_PUSH(arena, candidates, inner);
      }
    }
  }
  return cost;
}

HolmTable *detail_choose_open_ops(HolmArena *arena, HolmOp *module,
                                  size_t budget) {
  HolmTable *is_open = holm_table_create(arena, sizeof(bool));
  HolmOpList candidates = {0};
  HOLM_PUSH(arena, &candidates, module);
  for (size_t i = 0; i < candidates.size; i++) {
    size_t num_known = candidates.size;
    size_t cost = look_inside(arena, candidates.data[i], &candidates);
    if (cost <= budget) {
      *(bool *)holm_table_op(is_open, candidates.data[i]) = true;
      budget -= cost;
    } else {
      candidates.size = num_known;
    }
  }
  return is_open;
}
