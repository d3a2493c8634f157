// A loop over a large module spends most of its time waiting for memory, unless
// it asks early for what it will need.

#ifndef HOLM_CORE_IR_PREFETCH_H_
#define HOLM_CORE_IR_PREFETCH_H_

#include "core/ir/ir.h"
#include "core/ir/node.h"

HOLM_BEGIN_DECLS

// Ops mostly lie in memory in the order of the program, but the processor does
// not foresee steps of such uneven size. So a loop over ops calls this for
// each, to fetch `lines` cache lines from some way ahead.
static inline void holm_prefetch_ahead(const void *at, size_t lines) {
  enum { LINE = 64, STEPS_AHEAD = 8 };
  uintptr_t ahead = (uintptr_t)at + STEPS_AHEAD * lines * LINE;
#pragma GCC unroll 16
  for (size_t i = 0; i < lines; i++)
    __builtin_prefetch((const void *)(ahead + i * LINE));
}

// In a large function an op's operands are often far behind it. This has those
// of the next op on their way. Most ops have at most two.
static inline void holm_op_prefetch_next_operands(const HolmOp *op) {
  const HolmOp *next = HOLM_AT(op->next);
  if (!next || !next->num_operands) return;
  __builtin_prefetch(holm_op_operand_at(next, 0));
  __builtin_prefetch(holm_op_operand_at(next, next->num_operands - 1));
}

// For each step of a loop that enters regions.
static inline void holm_op_prefetch_in_walk(const HolmOp *op) {
  holm_prefetch_ahead(op, 4);
  holm_op_prefetch_next_operands(op);
}

// For each step of a loop that passes over regions, and so is longer.
static inline void holm_op_prefetch_in_block(const HolmOp *op) {
  holm_prefetch_ahead(op, 8);
}

// Before such a loop, for what its first steps need.
static inline void holm_op_prefetch_start_of_block(const HolmOp *op) {
  enum { LINE = 64, NUM_LINES = 32 };
  for (size_t i = 0; i < NUM_LINES; i++)
    __builtin_prefetch((const void *)((uintptr_t)op + i * LINE));
}

// Dictionaries lie in the order of the program too. A loop calls this for each
// op whose attributes it has not met lately.
static inline void holm_op_prefetch_later_attrs(const HolmOp *op) {
  holm_prefetch_ahead(HOLM_AT(op->attrs), 6);
}

// For each step of a loop over a list of ops that are far apart. It fetches a
// later op, and what an earlier call has shown a nearer one to refer to.
static inline void holm_op_prefetch_in_list(HolmOpList ops, size_t index) {
  enum { NEAR = 2, FAR = 4 };
  if (index + FAR >= ops.size) return;
  const HolmOp *far = ops.data[index + FAR];
  __builtin_prefetch((const HolmValue *)far - 1);
  __builtin_prefetch(&far->info);
  __builtin_prefetch(far + 1);
  const HolmOp *near = ops.data[index + NEAR];
  __builtin_prefetch(HOLM_AT(near->attrs));
  __builtin_prefetch(&HOLM_AT(near->attrs)->node + 1);
  __builtin_prefetch(HOLM_AT(near->block));
}

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_PREFETCH_H_
