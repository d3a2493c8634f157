// Running tasks on the threads of a context.
//
// No output or diagnostic may depend on the number of threads, or on timing. So
// a task is muted. If it has anything to report, its result is dropped, and the
// calling thread does that work again by itself.

#ifndef HOLM_CORE_IR_PARALLEL_H_
#define HOLM_CORE_IR_PARALLEL_H_

#include "core/ir/ir.h"

HOLM_BEGIN_DECLS

typedef void (*HolmTask)(void *user, size_t task, HolmWorker *worker);

// How many threads holm_fork would use. That is 1 between a fork and its join.
size_t holm_num_threads(HolmContext *context);

// The same, but 1 if the context has too few ops to pay for starting any.
size_t holm_num_threads_for_ops(HolmContext *context);

// Has other threads, of which there must be some, begin tasks 0 to `count` - 1.
// The caller may go on using the context.
void holm_fork(HolmContext *context, size_t count, HolmTask run, void *user);

// Runs the tasks that are left, and waits for the others.
void holm_join(HolmContext *context);

// Stops the threads of a context, and frees their workers.
void holm_team_destroy(struct HolmTeam *team);

// Whether a block is worth dividing among threads. A task that comes upon one
// leaves the op around it to the calling thread, which divides it in turn.
static inline bool holm_block_is_long(const HolmBlock *block) {
  enum { MANY_OPS = 512, MANY_FUNCTIONS = 16 };
  if (block->num_ops < MANY_FUNCTIONS) return false;
  return block->num_ops >= MANY_OPS ||
         !HOLM_AT(holm_block_holder(block)->block);
}

// Ops that follow each other in a block.
typedef struct HolmOpBatch {
  const HolmOp *first;
  const HolmOp *end;  // The op after the last, or NULL.
  size_t number;      // Among the batches from one cursor.
} HolmOpBatch;

// Deals out the ops of a block, in order.
typedef struct HolmOpCursor {
  HolmSpinLock lock;
  const HolmOp *next;
  size_t batch_size;
  size_t num_batches;
} HolmOpCursor;

// A cursor whose batches are small enough to keep the threads equally busy.
HolmOpCursor holm_op_cursor(const HolmBlock *block, size_t num_threads);

// Returns false if no op is left.
bool holm_op_cursor_take(HolmOpCursor *cursor, HolmOpBatch *batch);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_PARALLEL_H_
