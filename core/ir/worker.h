// A worker is a second thread for work that only reads the IR. While the main
// thread goes through a long block, the worker takes a run of ops further on:
//
//   main ---------------> skips the run, and sends the worker on again
//   op op op op op op op [op op op op op] op op op
//   `------- lead -----'  worker ------>
//
// The run ends when the main thread gets there, so both stay busy whatever the
// ops cost. It also ends before any op with a diagnostic, which the main thread
// then meets for itself. So no result depends on timing.

#ifndef HOLM_CORE_IR_WORKER_H_
#define HOLM_CORE_IR_WORKER_H_

#include <semaphore.h>

#include "core/ir/context.h"
#include "core/support/thread.h"

HOLM_BEGIN_DECLS

enum {
  // A worker pays for its start once the blocks so far hold this many ops.
  HOLM_OPS_FOR_A_WORKER = 4096,
  // And for a task, if this many are left in a block.
  HOLM_OPS_FOR_A_TASK = 32,
};

// A run of ops for the worker. A struct around this one keeps its results.
typedef struct HolmTask {
  const HolmOp *rest;  // The first op that is not done, once the run has begun.
  size_t num_done;
  size_t lead;  // How far from `rest` the run is to begin.
} HolmTask;

typedef struct HolmWorker HolmWorker;
typedef void (*HolmTaskRunner)(HolmWorker *worker, void *user, HolmTask *task);

// The fields that both threads use at once are marked as atomic.
struct HolmWorker {
  HolmContext *context;
  HolmTaskRunner run;
  void *user;
  pthread_t main_thread;
  HolmThread thread;
  HolmTask *task;  // NULL once the main thread has it back.
  sem_t sent;
  sem_t returned;
  sem_t unclaimed;
  const void *claimant;  // Atomic. One of the two threads above, or NULL.
  bool is_busy;          // Atomic.
  bool is_cancelled;     // Atomic.
  bool has_diagnostic;   // In this task.
};

// For the main thread.

// Returns NULL if there is no thread to spare, or the context has a worker.
HolmWorker *holm_worker_start(HolmContext *context, HolmTaskRunner run,
                              void *user);

// Accepts NULL.
void holm_worker_stop(HolmWorker *worker);

// Ends a task if it is under way. Its results may then be read.
void holm_worker_cancel(HolmWorker *worker, const HolmTask *task);

// Whether the worker waits for a task. If so, what it uses may be prepared.
static inline bool holm_worker_is_free(HolmWorker *worker) {
  if (__atomic_load_n(&worker->is_busy, __ATOMIC_RELAXED)) return false;
  holm_worker_cancel(worker, worker->task);
  return true;
}

// Sends a free worker to the run that begins `lead` ops after `op`.
void holm_worker_send(HolmWorker *worker, HolmTask *task, const HolmOp *op,
                      size_t lead);

// For the worker's thread.

static inline bool holm_worker_is_cancelled(const HolmWorker *worker) {
  return __atomic_load_n(&worker->is_cancelled, __ATOMIC_RELAXED);
}

// Calls `take` on each op of the run, until that finds one that it cannot count
// as done, as after a diagnostic, or the task is cancelled.
void holm_worker_go(HolmWorker *worker,
                    bool (*take)(void *user, const HolmOp *op));

// For either thread.

// Whether a diagnostic that is about to be made is the worker's, and so is only
// noted.
bool holm_worker_intercepts(HolmWorker *worker);

void holm_worker_claim(HolmWorker *worker);
void holm_worker_release(HolmWorker *worker);

// Even a reader of the IR may make an attribute or fill a cache. So whatever
// touches the tables or arenas of a context on a reader's behalf first calls
// this, and its thread then has them to itself until holm_context_release.
static inline void holm_context_claim(const HolmContext *context) {
  if (context->worker) holm_worker_claim(context->worker);
}

// Gives up this thread's claim, if it has one. Each does so after every op.
static inline void holm_context_release(const HolmContext *context) {
  HolmWorker *worker = context->worker;
  if (worker && __atomic_load_n(&worker->claimant, __ATOMIC_RELAXED))
    holm_worker_release(worker);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_WORKER_H_
