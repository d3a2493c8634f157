// The layout of the IR. An op is one allocation:
//
//   result 1 | result 0 | HolmOp | regions | successors | operands
//                         ^ the handle
//
// So a result finds its op from its index. Operands move out of line only when
// an op gains some.

#ifndef HOLM_CORE_IR_IR_H_
#define HOLM_CORE_IR_IR_H_

#include "core/ir/link.h"
#include "core/ir/op_info.h"
#include "core/support/table.h"
#include "holm/ir.h"

HOLM_BEGIN_DECLS

// What the fields of an op can count up to.
enum { HOLM_MAX_VALUES = INT32_MAX, HOLM_MAX_REGIONS = (1 << 22) - 1 };

// The room in `order` that an op at the end of a block leaves before it.
enum { HOLM_ORDER_STRIDE = 1 << 24 };

struct HolmValue {
  HolmUseLink first_use;  // First, so that a back link can point to it.
  HolmTypeLink type;
  uint32_t id;
  uint32_t index : 31;
  uint32_t is_arg : 1;
};

typedef struct HolmBlockArg {
  HolmValue value;
  HolmBlock *block;
  HolmLoc loc;
} HolmBlockArg;

struct HolmUse {
  HolmUseLink next;     // First, for the same reason.
  HolmBackLink link;    // To the link that leads to this use.
  HolmValueLink value;  // NULL once dropped.
  HolmOpLink op;
};

struct HolmOp {
  HolmBlockLink block;
  HolmOpLink next;
  uint64_t order;  // Rises through a block.
  HolmInfoLink info;
  HolmAttrLink attrs;
  HolmUseLink operands;
  HolmOpLink prev;
  uint32_t num_operands;
  uint32_t num_results;
  uint32_t id;
  uint32_t num_regions : 22;
  uint32_t has_symbols : 1;  // As its attributes do, which may be far away.
  uint32_t has_successors : 1;
  uint32_t words : 8;  // The size of the allocation, or 0 if it is not reused.
  HolmLoc loc;
};

typedef struct HolmSuccessors {
  size_t count;
  HolmBlock *blocks[];
} HolmSuccessors;

struct HolmBlock {
  HolmOpLink first;
  HolmOpLink last;
  HolmRegionLink region;
  HolmBlockLink next;
  uint32_t num_ops;
  uint32_t num_args;
  uint32_t arg_capacity;
  HolmArgsLink args;
};

struct HolmRegion {
  HolmBlockLink first;
  HolmBlockLink last;
  HolmOpLink op;  // NULL while the parser has yet to make the op.
  uint32_t index;
};

static inline HolmValue *holm_block_arg_at(const HolmBlock *block,
                                           size_t index) {
  const HolmValueLink *args = holm_heap_at(block->args.offset);
  return holm_heap_at(args[index].offset);
}

static inline bool holm_block_is_entry(const HolmBlock *block) {
  return HOLM_AT(HOLM_AT(block->region)->first) == block;
}

static inline uint32_t holm_op_traits(const HolmOp *op) {
  return HOLM_AT(op->info)->traits;
}

static inline bool holm_region_has_many_blocks(const HolmRegion *region) {
  return region->first.offset != region->last.offset;
}

static inline HolmValue *holm_op_result_at(const HolmOp *op, size_t index) {
  return (HolmValue *)op - 1 - index;
}

static inline HolmUse *holm_op_uses(const HolmOp *op) {
  return (HolmUse *)holm_heap_at(op->operands.offset);
}

// NULL if the operand has been dropped.
static inline HolmValue *holm_op_operand_at(const HolmOp *op, size_t index) {
  return HOLM_AT(holm_op_uses(op)[index].value);
}

static inline HolmRegion **holm_op_regions(const HolmOp *op) {
  return (HolmRegion **)(op + 1);
}

static inline HolmSuccessors *holm_op_successors(const HolmOp *op) {
  return (HolmSuccessors *)(holm_op_regions(op) + op->num_regions);
}

// The numbers of the parts of a new op.
typedef struct HolmOpCounts {
  size_t operands;
  size_t results;
  size_t regions;
  size_t successors;
} HolmOpCounts;

// Returns an op whose operands are dropped, and whose result types, regions and
// successors are for the caller to set. `attrs` may be NULL.
HolmOp *holm_op_alloc(const HolmOpInfo *info, HolmLoc loc,
                      const HolmAttr *attrs, HolmOpCounts counts);

// Returns an empty region that no op holds yet.
HolmRegion *holm_region_alloc(HolmContext *context);

void holm_op_adopt_region(HolmOp *op, size_t index, HolmRegion *region);

// Returns an empty block that no region holds yet.
HolmBlock *holm_block_alloc(HolmContext *context);

void holm_region_append(HolmRegion *region, HolmBlock *block);

// Makes `next` follow `prev` in a block. NULL stands for either end.
static inline void holm_block_join(HolmBlock *block, HolmOp *prev,
                                   HolmOp *next) {
  if (prev) {
    HOLM_SET(prev->next, next);
  } else {
    HOLM_SET(block->first, next);
  }
  if (next) {
    HOLM_SET(next->prev, prev);
  } else {
    HOLM_SET(block->last, prev);
  }
}

// As holm_block_append, for a new op and a block that only its maker has seen.
static inline void holm_block_append_new(HolmBlock *block, HolmOp *op) {
  HOLM_SET(op->block, block);
  HolmOp *last = HOLM_AT(block->last);
  op->order = (last ? last->order : 0) + HOLM_ORDER_STRIDE;
  holm_block_join(block, last, op);
  HOLM_SET(block->last, op);
  block->num_ops++;
}

// Moves the operands and the results of `op` to `copy`, which is new and has as
// many. Each use keeps its place among the uses of its value.
void holm_op_take_values(HolmOp *copy, HolmOp *op);

// Moves the uses of `from` to the front of those of `to`, in their order.
void holm_value_take_uses(HolmValue *to, HolmValue *from);

// Takes an op out of its block, if it is in one.
void holm_op_detach(HolmOp *op);

// Makes `*link`, which is a value's or another use's, lead to `use`.
static inline void holm_use_join(HolmUseLink *link, HolmUseLink use) {
  *link = use;
  if (use.offset) HOLM_SET(HOLM_AT(use)->link, link);
}

// Makes a dropped use the newest of `value`.
static inline __attribute__((nonnull)) void holm_use_attach(HolmUse *use,
                                                            HolmValue *value) {
  HOLM_SET(use->value, value);
  holm_use_join(&use->next, value->first_use);
  HOLM_SET(use->link, &value->first_use);
  HOLM_SET(value->first_use, use);
}

static inline void holm_use_drop(HolmUse *use) {
  HolmValue *value = HOLM_AT(use->value);
  if (!value) return;
  holm_use_join(HOLM_AT(use->link), use->next);
  HOLM_SET(use->value, NULL);
  HolmListener *listener =
      holm_worker(holm_heap_owner(HOLM_AT(use->op)))->listener;
  if (listener) listener->use_dropped(listener, value);
}

// Records a change to the IR, in `op` if that is not NULL.
static inline void holm_context_touch(HolmContext *context, HolmOp *op) {
  HolmWorker *worker = holm_worker(context);
  worker->epoch++;
  if (worker->listener && op)
    worker->listener->op_changed(worker->listener, op);
}

static inline void holm_op_touch(HolmOp *op) {
  holm_context_touch(holm_heap_owner(op), op);
}

// The op that holds a block which is in a region, or NULL if none does yet.
static inline HolmOp *holm_block_holder(const HolmBlock *block) {
  return HOLM_AT(((HolmRegion *)holm_heap_at(block->region.offset))->op);
}

// The same for any block.
static inline HolmOp *holm_block_owner(const HolmBlock *block) {
  return block->region.offset ? holm_block_holder(block) : NULL;
}

// The op that a value, which is no block argument, is a result of.
static inline HolmOp *holm_result_owner(const HolmValue *result) {
  return (HolmOp *)(result + 1 + result->index);
}

// As holm_value_block, without a call.
static inline HolmBlock *holm_value_home(const HolmValue *value) {
  return value->is_arg ? ((const HolmBlockArg *)value)->block
                       : HOLM_AT(holm_result_owner(value)->block);
}

// The op whose result or block argument a value is, or NULL if it has none yet.
static inline HolmOp *holm_value_owner(const HolmValue *value) {
  return value->is_arg ? holm_block_owner(((const HolmBlockArg *)value)->block)
                       : holm_result_owner(value);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_IR_H_
