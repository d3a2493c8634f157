#include "plugins/passes/lowering/replicate_to_island/growth.h"

#include "holm/dialects/tf_device.h"
#include "holm/dialects/tf_executor.h"

// Size is counted in operands, results and block arguments. An op or a block
// takes about as much memory as NODE_SIZE of them.
enum {
  NODE_SIZE = 8,
  MAX_REPLICAS = 1 << 20,
  ALLOWANCE = 1 << 25,
  MAX_FACTOR = 64,
};

static uint64_t size_of_blocks(const HolmOp *op) {
  uint64_t size = 0;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i))
      size += NODE_SIZE + holm_block_num_args(block);
  }
  return size;
}

static uint64_t own_size(const HolmOp *op) {
  return NODE_SIZE + holm_op_num_operands(op) + holm_op_num_results(op);
}

// Multiplies `size`, that of the body, by the number of replicas, and takes the
// copies off `room`, unless they do not fit.
static bool multiply(const HolmOp *replicate, uint64_t *size, uint64_t *room) {
  size_t replicas = holm_tf_device_num_replicas(replicate);
  *size += NODE_SIZE + holm_op_num_operands(holm_op_parent(replicate));
  if (*size > *room / (replicas - 1)) return false;
  *room -= *size * (replicas - 1);
  *size *= replicas;
  return true;
}

static bool is_expanded(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_DEVICE_REPLICATE) &&
         holm_tf_executor_wrapped_op(holm_op_parent(op));
}

static bool module_fits(HolmArena *arena, HolmOp *module) {
  uint64_t room = ALLOWANCE;
  HOLM_WALK (op, module)
    room += MAX_FACTOR * (own_size(op) + size_of_blocks(op));

  // For each op, the size of the ops inside it once they are expanded.
  HolmTable *contents = holm_table_create(arena, sizeof(uint64_t));
  HOLM_WALK (op, module) {
    if (op == module) break;
    uint64_t size = size_of_blocks(op);
    if (size) size += *(const uint64_t *)holm_table_op(contents, op);
    if (is_expanded(op) && !multiply(op, &size, &room)) return false;
    *(uint64_t *)holm_table_op(contents, holm_op_parent(op)) +=
        size + own_size(op);
  }
  return true;
}

const void *growth_analyze(HolmAnalyses *analyses, HolmArena *arena,
                           HolmOp *module) {
  (void)analyses;
  bool *fits = HOLM_NEW(arena, bool, 1);
  *fits = module_fits(arena, module);
  return fits;
}

bool growth_check(HolmPass *pass, HolmOp *func) {
  const HolmOp *last = NULL;
  HOLM_WALK (op, func) {
    if (!is_expanded(op)) continue;
    last = op;
    size_t replicas = holm_tf_device_num_replicas(op);
    if (replicas <= MAX_REPLICAS) continue;
    return holm_op_error(op, "has %zu replicas, but at most %d can be expanded",
                         replicas, MAX_REPLICAS);
  }
  if (!last) return true;
  const bool *fits =
      holm_analyses_get(holm_pass_analyses(pass), GROWTH_ANALYSIS);
  return fits &&
         (*fits ||
          holm_op_error(last,
                        "is too large to expand: the replicates of this module "
                        "would add more than %d ops and %d times its size",
                        ALLOWANCE / NODE_SIZE, MAX_FACTOR));
}
