#include "core/ir/compact.h"

#include "core/ir/ir.h"

// A module with fewer holes than this is in the cache anyway.
enum { LEAST_ERASED = 8192 };

bool holm_context_is_sparse(const HolmContext *context) {
  uint32_t num_erased = context->first_worker.num_erased_ops;
  uint32_t recent = num_erased - context->num_erased_at_compaction;
  uint32_t num_live = context->num_op_ids - num_erased;
  return recent >= LEAST_ERASED && recent >= num_live / 2;
}

static void take_place(HolmOp *copy, HolmOp *op) {
  HolmBlock *block = HOLM_AT(op->block);
  HOLM_SET(copy->block, block);
  copy->order = op->order;
  holm_block_join(block, HOLM_AT(op->prev), copy);
  holm_block_join(block, copy, HOLM_AT(op->next));
  HOLM_SET(op->block, NULL);
}

static void relocate(HolmOp *op) {
  HolmOpCounts counts = {op->num_operands, op->num_results, op->num_regions,
                         holm_op_num_successors(op)};
  HolmOp *copy =
      holm_op_alloc(HOLM_AT(op->info), op->loc, HOLM_AT(op->attrs), counts);
  copy->attrs = op->attrs;  // Without the defaults that a new op gets.
  holm_op_take_values(copy, op);
  for (size_t i = 0; i < counts.successors; i++)
    holm_op_successors(copy)->blocks[i] = holm_op_successor(op, i);
  for (size_t i = 0; i < counts.regions; i++)
    holm_op_adopt_region(copy, i, holm_op_region(op, i));
  op->num_regions = 0;
  holm_op_inherit_report_loc(copy, op);
  take_place(copy, op);
  op->words = 0;  // Or a later copy would fill its hole.
  holm_op_erase(op);
}

void holm_module_compact(HolmOp *module) {
  HolmContext *context = holm_op_context(module);
  HolmWorker *worker = holm_worker(context);
  memset(worker->free_ops, 0, sizeof worker->free_ops);
  HOLM_WALK (op, module) {
    if (op != module && !(holm_op_traits(op) & HOLM_TRAIT_ISOLATED))
      relocate(op);
  }
  context->num_erased_at_compaction = worker->num_erased_ops;
}
