// Walks that follow the links of the IR, and so need no stack.

#include "core/ir/handles.h"
#include "core/ir/prefetch.h"
#include "holm/find.h"

// The first op in `block` or in a later block of the same region, or NULL.
static inline HolmOp *first_op_from(const HolmBlock *block) {
  while (block && !HOLM_AT(block->first)) block = HOLM_AT(block->next);
  return block ? HOLM_AT(block->first) : NULL;
}

// The first op in the regions of `op` from `region` on, or NULL.
static inline HolmOp *first_child(const HolmOp *op, size_t region) {
  for (; region < op->num_regions; region++) {
    HolmOp *child = first_op_from(HOLM_AT(holm_op_regions(op)[region]->first));
    if (child) return child;
  }
  return NULL;
}

// The next op with the same parent, or NULL.
static inline HolmOp *next_sibling(const HolmOp *op) {
  HolmOp *sibling = HOLM_AT(op->next);
  if (sibling) return sibling;
  const HolmBlock *block = HOLM_AT(op->block);
  const HolmRegion *region = HOLM_AT(block->region);
  sibling = first_op_from(HOLM_AT(block->next));
  return sibling ? sibling
                 : first_child(HOLM_AT(region->op), region->index + 1);
}

static inline HolmOp *first_leaf(HolmOp *op) {
  for (HolmOp *child; (child = first_child(op, 0));) op = child;
  return op;
}

HolmOp *holm_walk_first(HolmOp *root) {
  HOLM_CHECK_HANDLE(root);
  return first_leaf(root);
}

HolmOp *holm_walk_next(const HolmOp *op, const HolmOp *root) {
  HOLM_CHECK_HANDLE(op);
  if (op == root) return NULL;
  HolmOp *sibling = next_sibling(op);
  if (!sibling) return holm_block_holder(HOLM_AT(op->block));
  holm_op_prefetch_in_walk(sibling);
  return first_leaf(sibling);
}

HolmOp *holm_walk_pre_next(const HolmOp *op, const HolmOp *root) {
  HOLM_CHECK_HANDLE(op);
  holm_op_prefetch_in_walk(op);
  HolmOp *next = first_child(op, 0);
  for (; !next && op != root; op = holm_block_holder(HOLM_AT(op->block)))
    next = next_sibling(op);
  return next;
}

HolmOpList holm_ops_named(HolmArena *arena, HolmOp *root, const char *name) {
  HOLM_CHECK_HANDLE(root);
  HolmOpList ops = {0};
  HolmStr wanted = holm_str(name);
  if (!holm_op_info_find(holm_heap_owner(root), wanted)) return ops;
  HOLM_WALK (op, root) {
    if (holm_str_equal(HOLM_AT(op->info)->name, wanted))
      HOLM_PUSH(arena, &ops, op);
  }
  return ops;
}
