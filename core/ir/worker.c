#include "core/ir/worker.h"

#include <stdlib.h>

#include "core/ir/prefetch.h"

// As much as a main thread usually has, since the printer recurses.
enum { STACK_SIZE = 8 << 20 };

static bool is_worker_thread(const HolmWorker *worker) {
  return !pthread_equal(pthread_self(), worker->main_thread);
}

static const void *this_thread(const HolmWorker *worker) {
  return is_worker_thread(worker) ? (const void *)&worker->thread
                                  : &worker->main_thread;
}

static bool has_claim(const HolmWorker *worker) {
  return __atomic_load_n(&worker->claimant, __ATOMIC_RELAXED) ==
         this_thread(worker);
}

void holm_worker_claim(HolmWorker *worker) {
  if (has_claim(worker)) return;
  holm_thread_await(&worker->unclaimed);
  __atomic_store_n(&worker->claimant, this_thread(worker), __ATOMIC_RELAXED);
}

void holm_worker_release(HolmWorker *worker) {
  if (!has_claim(worker)) return;
  __atomic_store_n(&worker->claimant, NULL, __ATOMIC_RELAXED);
  sem_post(&worker->unclaimed);
}

static void run_tasks(void *data) {
  HolmWorker *worker = data;
  for (;;) {
    holm_thread_await(&worker->sent);
    if (!worker->task) return;
    worker->has_diagnostic = false;
    worker->run(worker, worker->user, worker->task);
    holm_worker_release(worker);
    __atomic_store_n(&worker->is_busy, false, __ATOMIC_RELAXED);
    sem_post(&worker->returned);
  }
}

static void destroy(HolmWorker *worker) {
  sem_destroy(&worker->sent);
  sem_destroy(&worker->returned);
  sem_destroy(&worker->unclaimed);
  free(worker);
}

HolmWorker *holm_worker_start(HolmContext *context, HolmTaskRunner run,
                              void *user) {
  if (context->worker || !holm_threads_allowed()) return NULL;
  // Both threads read it all the time, so it has its cache lines to itself.
  size_t num_lines = sizeof(HolmWorker) / HOLM_CACHE_LINE + 1;
  HolmWorker *worker =
      aligned_alloc(HOLM_CACHE_LINE, num_lines * HOLM_CACHE_LINE);
  if (!worker) return NULL;
  *worker = (HolmWorker){.context = context,
                         .run = run,
                         .user = user,
                         .main_thread = pthread_self()};
  sem_init(&worker->sent, false, 0);
  sem_init(&worker->returned, false, 0);
  sem_init(&worker->unclaimed, false, 1);
  if (holm_thread_start(&worker->thread, STACK_SIZE, run_tasks, worker))
    return context->worker = worker;
  destroy(worker);
  return NULL;
}

void holm_worker_stop(HolmWorker *worker) {
  if (!worker) return;
  holm_worker_cancel(worker, worker->task);
  sem_post(&worker->sent);
  holm_thread_join(&worker->thread);
  worker->context->worker = NULL;
  destroy(worker);
}

void holm_worker_cancel(HolmWorker *worker, const HolmTask *task) {
  if (!task || task != worker->task) return;
  holm_worker_release(worker);
  __atomic_store_n(&worker->is_cancelled, true, __ATOMIC_RELAXED);
  // A task that the worker has not picked up is simply taken back.
  if (sem_trywait(&worker->sent) != 0) holm_thread_await(&worker->returned);
  __atomic_store_n(&worker->is_busy, false, __ATOMIC_RELAXED);
  worker->task = NULL;
}

void holm_worker_send(HolmWorker *worker, HolmTask *task, const HolmOp *op,
                      size_t lead) {
  *task = (HolmTask){.rest = op, .lead = lead};
  worker->task = task;
  __atomic_store_n(&worker->is_cancelled, false, __ATOMIC_RELAXED);
  __atomic_store_n(&worker->is_busy, true, __ATOMIC_RELAXED);
  sem_post(&worker->sent);
}

void holm_worker_go(HolmWorker *worker,
                    bool (*take)(void *user, const HolmOp *op)) {
  HolmTask *task = worker->task;
  const HolmOp *op = task->rest;
  for (size_t lead = task->lead; lead; lead--, op = op->next) {
    if (holm_worker_is_cancelled(worker)) return;
    holm_op_prefetch_in_block(op);
  }
  size_t num_done = 0;
  for (; op && !holm_worker_is_cancelled(worker); op = op->next, num_done++) {
    holm_op_prefetch_in_walk(op);
    if (!take(worker->user, op)) break;
  }
  task->rest = op;
  task->num_done = num_done;
}

bool holm_worker_intercepts(HolmWorker *worker) {
  if (!is_worker_thread(worker)) return false;
  worker->has_diagnostic = true;
  return true;
}
