#include "core/ir/parallel.h"

#include <pthread.h>

#include "core/ir/prefetch.h"
#include "core/support/pool.h"

enum {
  OPS_FOR_THREADS = 4096,
  BATCHES_PER_THREAD = 16,
  LARGEST_BATCH = 512,
  // A miss now takes a lock, which is often in the cache of another processor.
  NUM_RECENT_NODES = 2048,
};

// The threads of a context, and all workers but the first.
typedef struct HolmTeam {
  HolmContext *context;
  HolmPool *pool;
  pthread_mutex_t mutex;  // Of HOLM_LOCK_CONTEXT.
  HolmTask run;
  void *user;
  HolmWorker workers[];
} HolmTeam;

__thread HolmWorker *holm_thread_worker;

size_t holm_num_threads(HolmContext *context) {
  if (context->is_forked) return 1;
  if (!context->num_threads) context->num_threads = holm_threads_wanted();
  return context->num_threads;
}

size_t holm_num_threads_for_ops(HolmContext *context) {
  return context->is_forked || context->num_op_ids < OPS_FOR_THREADS
             ? 1
             : holm_num_threads(context);
}

static HolmTeam *create_team(HolmContext *context) {
  size_t num_others = context->num_threads - 1;
  HolmTeam *team = holm_arena_alloc(
      context->arena, 1, sizeof *team + num_others * sizeof(HolmWorker));
  team->context = context;
  holm_worker_size_node_cache(&context->first_worker, NUM_RECENT_NODES);
  for (size_t i = 0; i < num_others; i++)
    holm_worker_init(&team->workers[i], context, i + 1, NUM_RECENT_NODES);
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&team->mutex, &attributes);
  pthread_mutexattr_destroy(&attributes);
  team->pool = holm_pool_create(context->num_threads);
  return team;
}

void holm_team_destroy(HolmTeam *team) {
  holm_pool_destroy(team->pool);
  pthread_mutex_destroy(&team->mutex);
  for (size_t i = 0; i + 1 < team->context->num_threads; i++)
    holm_worker_release(&team->workers[i]);
}

HolmTeam *holm_team_lock(HolmTeam *team) {
  pthread_mutex_lock(&team->mutex);
  return team;
}

void holm_team_unlock(HolmTeam *team) { pthread_mutex_unlock(&team->mutex); }

static void run_task(void *user, size_t task, size_t thread) {
  HolmTeam *team = user;
  HolmWorker *worker = &team->context->first_worker;
  if (thread) worker = holm_thread_worker = &team->workers[thread - 1];
  HolmMuting muting = holm_worker_mute(worker);
  team->run(team->user, task, worker);
  holm_worker_unmute(worker, muting);
}

void holm_fork(HolmContext *context, size_t count, HolmTask run, void *user) {
  if (!context->team) context->team = create_team(context);
  HolmTeam *team = context->team;
  team->run = run;
  team->user = user;
  context->is_forked = true;
  holm_pool_fork(team->pool, count, run_task, team);
}

void holm_join(HolmContext *context) {
  HolmTeam *team = context->team;
  holm_pool_join(team->pool);
  context->is_forked = false;
  HolmWorker *first = &context->first_worker;
  for (size_t i = 0; i + 1 < context->num_threads; i++) {
    HolmWorker *other = &team->workers[i];
    first->epoch += other->epoch;
    first->num_erased_ops += other->num_erased_ops;
    other->epoch = other->num_erased_ops = 0;
  }
}

HolmOpCursor holm_op_cursor(const HolmBlock *block, size_t num_threads) {
  size_t size = block->num_ops / (num_threads * BATCHES_PER_THREAD) + 1;
  return (HolmOpCursor){
      .next = HOLM_AT(block->first),
      .batch_size = size < LARGEST_BATCH ? size : LARGEST_BATCH};
}

bool holm_op_cursor_take(HolmOpCursor *cursor, HolmOpBatch *batch) {
  holm_spin_lock(&cursor->lock);
  const HolmOp *op = cursor->next;
  *batch = (HolmOpBatch){.first = op, .number = cursor->num_batches};
  cursor->num_batches += op != NULL;
  // The other thread has fetched these for itself.
  if (op) holm_op_prefetch_start_of_block(op);
  for (size_t i = 0; op && i < cursor->batch_size; i++, op = HOLM_AT(op->next))
    holm_op_prefetch_in_block(op);
  batch->end = cursor->next = op;
  holm_spin_unlock(&cursor->lock);
  return batch->first != NULL;
}
