// Blocks and regions, and the order of the ops in a block.
//
// An inserted op takes a number between its neighbours'. Where none is left,
// the following ops are spread out as in Dietz and Sleator's list labelling,
// which takes amortized logarithmic time.

#include "core/ir/handles.h"

static void number_inserted_op(HolmOp *op) {
  const HolmOp *prev = HOLM_AT(op->prev);
  uint64_t base = prev ? prev->order : 0;
  uint64_t count = 1;
  const HolmOp *end = HOLM_AT(op->next);
  for (; end && end->order - base <= count * count; end = HOLM_AT(end->next))
    count++;
  uint64_t stride = end ? (end->order - base) / (count + 1) : HOLM_ORDER_STRIDE;
  for (; op != end; op = HOLM_AT(op->next)) op->order = base += stride;
}

bool holm_op_is_before(const HolmOp *a, const HolmOp *b) {
  HOLM_CHECK_HANDLE(a);
  HOLM_CHECK_HANDLE(b);
  const HolmBlock *block = HOLM_AT(a->block);
  HOLM_CHECK(block && block == HOLM_AT(b->block),
             "the ops must be in one block");
  return a->order < b->order;
}

void holm_op_detach(HolmOp *op) {
  HolmBlock *block = HOLM_AT(op->block);
  if (!block) return;
  holm_context_touch(holm_heap_owner(op), holm_block_owner(block));
  holm_block_join(block, HOLM_AT(op->prev), HOLM_AT(op->next));
  block->num_ops--;
  HOLM_SET(op->block, NULL);
  HOLM_SET(op->prev, NULL);
  HOLM_SET(op->next, NULL);
}

static void announce_placed(HolmOp *op) {
  HolmWorker *worker = holm_worker(holm_heap_owner(op));
  worker->epoch++;
  if (worker->listener) worker->listener->op_placed(worker->listener, op);
}

// Whether `region` is `outer` or lies in it. The search is cut short, so that
// moves take constant time however deep the IR is.
static bool is_within(const HolmRegion *region, const HolmRegion *outer) {
  enum { MAX_SEARCHED_DEPTH = 64 };
  for (int depth = 0; region && depth < MAX_SEARCHED_DEPTH; depth++) {
    if (region == outer) return true;
    const HolmOp *holder = HOLM_AT(region->op);
    const HolmBlock *block = holder ? HOLM_AT(holder->block) : NULL;
    region = block ? HOLM_AT(block->region) : NULL;
  }
  return false;
}

// Puts `op` before `next`, or at the end if that is NULL.
static void insert(const char *function, HolmBlock *block, HolmOp *op,
                   HolmOp *next) {
  bool stays_in_block = HOLM_AT(op->block) == block;
  if (op == next || (stays_in_block && HOLM_AT(op->next) == next)) return;
  for (size_t i = 0; i < op->num_regions && !stays_in_block; i++)
    HOLM_CHECK_IN(function,
                  !is_within(HOLM_AT(block->region), holm_op_regions(op)[i]),
                  "an op cannot be put inside itself");
  holm_op_detach(op);
  HOLM_SET(op->block, block);
  holm_block_join(block, HOLM_AT(next ? next->prev : block->last), op);
  holm_block_join(block, op, next);
  block->num_ops++;
  number_inserted_op(op);
  announce_placed(op);
}

void holm_op_move_before(HolmOp *op, HolmOp *anchor) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_HANDLE(anchor);
  HolmBlock *block = HOLM_AT(anchor->block);
  HOLM_CHECK(block, "the anchor must be in a block");
  insert(__func__, block, op, anchor);
}

void holm_op_move_after(HolmOp *op, HolmOp *anchor) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_HANDLE(anchor);
  HolmBlock *block = HOLM_AT(anchor->block);
  HOLM_CHECK(block, "the anchor must be in a block");
  insert(__func__, block, op, HOLM_AT(anchor->next));
}

void holm_block_append(HolmBlock *block, HolmOp *op) {
  HOLM_CHECK_HANDLE(block);
  HOLM_CHECK_HANDLE(op);
  insert(__func__, block, op, NULL);
}

HolmOp *holm_block_add_op(HolmBlock *block, const HolmOpSpec *spec) {
  HOLM_CHECK_HANDLE(block);
  HolmOp *op = holm_op_create_for(__func__, holm_heap_owner(block), spec);
  if (op) holm_block_append(block, op);
  return op;
}

HolmBlock *holm_block_alloc(HolmContext *context) {
  HolmBlock *block =
      holm_arena_take(holm_worker(context)->ir_arena, sizeof *block);
  *block = (HolmBlock){0};
  return block;
}

HolmRegion *holm_block_region(const HolmBlock *block) {
  HOLM_CHECK_HANDLE(block);
  return HOLM_AT(block->region);
}

HolmOp *holm_block_parent(const HolmBlock *block) {
  HOLM_CHECK_HANDLE(block);
  return holm_block_holder(block);
}

HolmBlock *holm_block_next(const HolmBlock *block) {
  HOLM_CHECK_HANDLE(block);
  return HOLM_AT(block->next);
}

HolmOp *holm_block_first(const HolmBlock *block) {
  HOLM_CHECK_HANDLE(block);
  return HOLM_AT(block->first);
}

HolmOp *holm_block_last(const HolmBlock *block) {
  HOLM_CHECK_HANDLE(block);
  return HOLM_AT(block->last);
}

HolmOp *holm_block_terminator(const HolmBlock *block) {
  HOLM_CHECK_HANDLE(block);
  HolmOp *last = HOLM_AT(block->last);
  return last && holm_op_traits(last) & HOLM_TRAIT_TERMINATOR ? last : NULL;
}

size_t holm_block_num_args(const HolmBlock *block) {
  HOLM_CHECK_HANDLE(block);
  return block->num_args;
}

HolmValue *holm_block_arg(const HolmBlock *block, size_t index) {
  HOLM_CHECK_HANDLE(block);
  HOLM_CHECK(index < block->num_args, "the block has no such argument");
  return holm_block_arg_at(block, index);
}

static void grow_args(HolmWorker *worker, HolmBlock *block) {
  size_t count = block->num_args;
  if (count >= HOLM_MAX_VALUES) holm_out_of_memory();
  block->arg_capacity = count ? 2 * block->num_args : 4;
  HolmValueLink *args =
      holm_arena_take(worker->ir_arena, block->arg_capacity * sizeof *args);
  if (count) memcpy(args, HOLM_AT(block->args), count * sizeof *args);
  HOLM_SET(block->args, args);
}

HolmValue *holm_block_add_arg(HolmBlock *block, const HolmType *type,
                              HolmLoc loc) {
  HOLM_CHECK_HANDLE(block);
  HOLM_CHECK_HANDLE(type);
  HolmContext *context = holm_type_context(type);
  HolmWorker *worker = holm_worker(context);
  if (block->num_args == block->arg_capacity) grow_args(worker, block);
  holm_context_touch(context, holm_block_owner(block));
  HolmBlockArg *arg = holm_arena_take(worker->ir_arena, sizeof *arg);
  HolmValue value = {
      .type = holm_link_type(type),
      .id = holm_ids_take(&worker->value_ids, &context->num_value_ids, 1),
      .index = block->num_args,
      .is_arg = true};
  *arg = (HolmBlockArg){value, block, loc};
  HOLM_SET(HOLM_AT(block->args)[block->num_args++], &arg->value);
  return &arg->value;
}

void holm_block_erase_args(HolmBlock *block, const bool *erase) {
  HOLM_CHECK_HANDLE(block);
  holm_context_touch(holm_heap_owner(block), holm_block_holder(block));
  uint32_t kept = 0;
  for (size_t i = 0; i < block->num_args; i++) {
    HolmValue *arg = holm_block_arg_at(block, i);
    if (erase[i]) {
      HOLM_CHECK(!HOLM_AT(arg->first_use), "an erased argument is still used");
      arg->id = HOLM_ERASED;
    } else {
      arg->index = kept;
      HOLM_SET(HOLM_AT(block->args)[kept++], arg);
    }
  }
  block->num_args = kept;
}

HolmRegion *holm_region_alloc(HolmContext *context) {
  HolmRegion *region =
      holm_arena_take(holm_worker(context)->ir_arena, sizeof *region);
  *region = (HolmRegion){0};
  return region;
}

HolmOp *holm_region_parent(const HolmRegion *region) {
  HOLM_CHECK_HANDLE(region);
  return HOLM_AT(region->op);
}

size_t holm_region_index(const HolmRegion *region) {
  HOLM_CHECK_HANDLE(region);
  return region->index;
}

HolmBlock *holm_region_first(const HolmRegion *region) {
  HOLM_CHECK_HANDLE(region);
  return HOLM_AT(region->first);
}

void holm_region_append(HolmRegion *region, HolmBlock *block) {
  holm_context_touch(holm_heap_owner(region), HOLM_AT(region->op));
  HOLM_SET(block->region, region);
  HOLM_SET(block->next, NULL);
  HolmBlock *last = HOLM_AT(region->last);
  HOLM_SET(*(last ? &last->next : &region->first), block);
  HOLM_SET(region->last, block);
}

HolmBlock *holm_region_add_block(HolmRegion *region) {
  HOLM_CHECK_HANDLE(region);
  HolmBlock *block = holm_block_alloc(holm_heap_owner(region));
  holm_region_append(region, block);
  return block;
}

void holm_region_take_blocks(HolmRegion *to, HolmRegion *from) {
  HOLM_CHECK_HANDLE(to);
  HOLM_CHECK_HANDLE(from);
  HOLM_CHECK(to == from || !is_within(to, from),
             "a block cannot be put inside itself");
  HolmBlock *next = HOLM_AT(from->first);
  from->first = from->last = (HolmBlockLink){0};
  if (next) holm_context_touch(holm_heap_owner(from), HOLM_AT(from->op));
  while (next) {
    HolmBlock *block = next;
    next = HOLM_AT(block->next);
    holm_region_append(to, block);
    if (!holm_worker(holm_heap_owner(to))->listener) continue;
    HOLM_FOR_CHAIN (op, block->first) announce_placed(op);
  }
}
