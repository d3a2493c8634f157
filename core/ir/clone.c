// Copying ops, and cutting a region loose from its surroundings.

#include "core/ir/handles.h"

static void *mapped_or_same(const HolmMap *mapping, void *original) {
  void *copy = holm_map_get(mapping, original);
  return copy ? copy : original;
}

static HolmRegion *copy_blocks(const HolmRegion *region, HolmMap *mapping) {
  HolmRegion *copy = holm_region_alloc(holm_heap_owner(region));
  HOLM_FOR_BLOCKS (block, region) {
    HolmBlock *block_copy = holm_region_add_block(copy);
    holm_map_set(mapping, block, block_copy);
    for (size_t i = 0; i < block->num_args; i++) {
      HolmValue *arg = holm_block_arg_at(block, i);
      holm_map_set(mapping, arg,
                   holm_block_add_arg(block_copy, HOLM_AT(arg->type),
                                      holm_value_loc(arg)));
    }
  }
  return copy;
}

// Copies all of an op but its operands and the ops inside it.
static HolmOp *copy_shell(const HolmOp *op, HolmMap *mapping) {
  HolmOpCounts counts = {op->num_operands, op->num_results, op->num_regions,
                         holm_op_num_successors(op)};
  HolmOp *copy =
      holm_op_alloc(HOLM_AT(op->info), op->loc, HOLM_AT(op->attrs), counts);
  for (size_t i = 0; i < counts.results; i++) {
    holm_op_result_at(copy, i)->type = holm_op_result_at(op, i)->type;
    holm_map_set(mapping, holm_op_result_at(op, i), holm_op_result_at(copy, i));
  }
  for (size_t i = 0; i < counts.regions; i++)
    holm_op_adopt_region(copy, i, copy_blocks(holm_op_region(op, i), mapping));
  for (size_t i = 0; i < counts.successors; i++) {
    holm_op_successors(copy)->blocks[i] =
        mapped_or_same(mapping, holm_op_successor(op, i));
  }
  return copy;
}

HolmOp *holm_op_clone(const HolmOp *op, HolmMap *mapping) {
  HOLM_CHECK_HANDLE(op);
  HolmArena *scratch = holm_worker(holm_heap_owner(op))->scratch;
  if (!mapping) mapping = holm_map_create(scratch);

  HolmOp *clone = copy_shell(op, mapping);
  for (const HolmOp *inner = op; (inner = holm_walk_pre_next(inner, op));) {
    holm_block_append(holm_map_get(mapping, HOLM_AT(inner->block)),
                      copy_shell(inner, mapping));
  }

  // Operands come second, because a use may precede its definition.
  const HolmOp *original = op;
  HOLM_WALK_PRE (copy, clone) {
    for (size_t i = 0; i < copy->num_operands; i++) {
      HolmValue *value =
          mapped_or_same(mapping, holm_op_operand_at(original, i));
      HOLM_CHECK_HANDLE_IN(__func__, "an operand of the copy", value);
      holm_use_attach(&holm_op_uses(copy)[i], value);
    }
    original = holm_walk_pre_next(original, op);
  }
  holm_arena_reset(scratch);
  return clone;
}

// The ops in a region at any depth, in post-order.
static HolmOpList ops_within(HolmArena *arena, const HolmRegion *region) {
  HolmOpList ops = {0};
  HOLM_FOR_BLOCKS (block, region) {
    HOLM_FOR_OPS (child, block) {
      HOLM_WALK (op, child) HOLM_PUSH(arena, &ops, op);
    }
  }
  return ops;
}

static void add_blocks(HolmMap *blocks, const HolmRegion *region) {
  HOLM_FOR_BLOCKS (block, region) holm_map_set(blocks, block, block);
}

HolmValueList holm_region_isolate(HolmArena *arena, HolmRegion *region,
                                  HolmLoc loc) {
  HOLM_CHECK_HANDLE(region);
  HolmArena *scratch = holm_worker(holm_heap_owner(region))->scratch;
  HolmOpList ops = ops_within(scratch, region);
  HolmMap *inside = holm_map_create(scratch);
  add_blocks(inside, region);
  for (size_t i = 0; i < ops.size; i++) {
    for (size_t j = 0; j < ops.data[i]->num_regions; j++)
      add_blocks(inside, holm_op_region(ops.data[i], j));
  }

  HolmValueList captured = {0};
  HolmMap *args = holm_map_create(scratch);
  for (size_t i = 0; i < ops.size; i++) {
    HolmOp *op = ops.data[i];
    for (size_t j = 0; j < op->num_operands; j++) {
      HolmValue *value = holm_op_operand_at(op, j);
      const HolmBlock *home = holm_value_block(value);
      if (home == HOLM_AT(op->block) || holm_map_get(inside, home)) continue;
      HolmValue *arg = holm_map_get(args, value);
      if (!arg) {
        arg = holm_block_add_arg(HOLM_AT(region->first), HOLM_AT(value->type),
                                 loc);
        holm_map_set(args, value, arg);
        HOLM_PUSH(arena, &captured, value);
      }
      holm_op_set_operand(op, j, arg);
    }
  }
  holm_arena_reset(scratch);
  return captured;
}
