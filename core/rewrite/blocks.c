// Erases the blocks that nothing branches to.

#include "holm/rewrite.h"

#include "core/ir/handles.h"

typedef HOLM_LIST(HolmBlock *) BlockList;

static BlockList find_unreachable(HolmArena *arena, const HolmRegion *region) {
  HolmDominatorTree tree = holm_region_dominator_tree(arena, region);
  HolmMap *reached = holm_map_create(arena);
  for (size_t i = 0; i < tree.size; i++)
    holm_map_set(reached, tree.data[i].block, tree.data[i].block);
  BlockList unreachable = {0};
  HOLM_FOR_BLOCKS (block, region) {
    if (!holm_map_get(reached, block)) HOLM_PUSH(arena, &unreachable, block);
  }
  return unreachable;
}

// `blocks` are in the order of the region, and do not include its entry.
static void unlink_blocks(HolmRegion *region, BlockList blocks) {
  HolmBlock *kept = holm_region_first(region);
  for (size_t i = 0; i < blocks.size; i++) {
    while (holm_block_next(kept) != blocks.data[i])
      kept = holm_block_next(kept);
    kept->next = blocks.data[i]->next;
    if (!HOLM_AT(kept->next)) HOLM_SET(region->last, kept);
    holm_op_touch(HOLM_AT(region->op));
    holm_block_mark_erased(blocks.data[i]);
  }
}

size_t holm_region_erase_unreachable_blocks(HolmRegion *region) {
  HOLM_CHECK_HANDLE(region);
  if (!holm_region_has_many_blocks(region)) return 0;
  HolmArena *arena = holm_arena_create();
  BlockList blocks = find_unreachable(arena, region);
  // They may use each other's values in cycles.
  for (size_t i = 0; i < blocks.size; i++) {
    HOLM_FOR_OPS (op, blocks.data[i]) holm_op_drop_operands(op);
  }
  for (size_t i = 0; i < blocks.size; i++) {
    HOLM_FOR_OPS (op, blocks.data[i]) holm_op_erase(op);
  }
  unlink_blocks(region, blocks);
  holm_arena_destroy(arena);
  return blocks.size;
}
