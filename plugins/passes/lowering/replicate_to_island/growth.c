#include "plugins/passes/lowering/replicate_to_island/growth.h"

#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"

// Size is counted in operands, results and block arguments. An op or a block
// takes about as much memory as NODE_SIZE of them.
enum {
  NODE_SIZE = 8,
  MAX_REPLICAS = 1 << 20,
  MAX_ADDED_SIZE = 1 << 27,
};

static uint64_t size_of_blocks(const HolmOp *op) {
  uint64_t size = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i))
      size += NODE_SIZE + holm_block_num_args(block);
  }
  return size;
}

// Multiplies `size`, that of the body, by the number of replicas, and counts
// the copies in `added`.
static bool multiply(const HolmOp *replicate, uint64_t *size, uint64_t *added) {
  size_t replicas = holm_tf_device_num_replicas(replicate);
  if (replicas > MAX_REPLICAS) {
    return holm_op_error(replicate,
                         "has %zu replicas, but at most %d can be expanded",
                         replicas, MAX_REPLICAS);
  }
  *size += NODE_SIZE + holm_op_num_operands(holm_op_parent(replicate));
  *added += *size * (replicas - 1);
  *size *= replicas;
  return *added <= MAX_ADDED_SIZE ||
         holm_op_error(replicate,
                       "is too large to expand: with its %zu replicas, the "
                       "function would grow by more than the size of %d ops",
                       replicas, MAX_ADDED_SIZE / NODE_SIZE);
}

bool growth_check(HolmArena *arena, HolmOp *func) {
  // For each op, the size of the ops inside it once they are expanded.
  HolmTable *contents = holm_table_create(arena, sizeof(uint64_t));
  uint64_t added = 0;
  HOLM_WALK (op, func) {
    if (op == func) break;
    uint64_t size = size_of_blocks(op);
    if (size) size += *(const uint64_t *)holm_table_op(contents, op);
    if (holm_op_is(op, HOLM_TF_DEVICE_REPLICATE) &&
        holm_tf_executor_wrapped_op(holm_op_parent(op)) &&
        !multiply(op, &size, &added))
      return false;
    *(uint64_t *)holm_table_op(contents, holm_op_parent(op)) +=
        size + NODE_SIZE + holm_op_num_operands(op) + holm_op_num_results(op);
  }
  return true;
}
