#include "core/support/pool.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/support/check.h"
#include "core/support/lock.h"
#include "holm/context.h"
#include "holm/strings.h"

enum {
  // More would mostly wait for the serial parts of a run.
  MOST_THREADS_BY_DEFAULT = 16,
  // As much as a main thread usually has, since the parser recurses.
  STACK_SIZE = 8 << 20,
  HANDLER_STACK_SIZE = 256 << 10,
  LIMIT_PER_THREAD = 1 << 30,
  TRIES_BEFORE_SLEEP = 40000,  // Some tens of microseconds.
};

// If one of these is blocked, it ends the process and no handler runs.
static const int FAULTS[] = {SIGSEGV, SIGBUS,  SIGABRT, SIGFPE,
                             SIGILL,  SIGTRAP, SIGSYS};

typedef struct Thread {
  HolmPool *pool;
  pthread_t handle;
} Thread;

struct HolmPool {
  pid_t process;  // The child of a fork does not have the threads.
  size_t num_threads;
  int avoided_processor;  // Or -1.
  Thread threads[HOLM_MAX_THREADS];
  // A thread comes in with a ticket, and hands in a receipt when it leaves.
  sem_t tickets;
  sem_t receipts;
  size_t num_tickets;
  HolmPoolTask run;  // NULL tells the threads to end.
  void *user;
  size_t num_tasks;
  atomic_size_t next_task;
};

static size_t threads_asked_for(void) {
  const char *refusal = getenv(HOLM_NO_THREADS_VARIABLE);
  if (refusal && *refusal) return 1;
  int64_t count = 0;
  if (holm_str_to_int(holm_str_or_empty(getenv(HOLM_THREADS_VARIABLE)),
                      &count) &&
      count > 0)
    return count < HOLM_MAX_THREADS ? (size_t)count : HOLM_MAX_THREADS;
  cpu_set_t processors;
  if (sched_getaffinity(0, sizeof processors, &processors) != 0) return 1;
  count = CPU_COUNT(&processors);
  return count < MOST_THREADS_BY_DEFAULT ? (size_t)count
                                         : MOST_THREADS_BY_DEFAULT;
}

// A thread's stack and its arena of malloc count against a limit on memory in
// full. They must not take what one thread would have needed for the work.
static size_t fit_to_limit(size_t count, int resource) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return count;
  rlim_t most = 1 + limit.rlim_cur / LIMIT_PER_THREAD;
  return count < most ? count : (size_t)most;
}

size_t holm_threads_wanted(void) {
  return fit_to_limit(fit_to_limit(threads_asked_for(), RLIMIT_AS),
                      RLIMIT_DATA);
}

// As sem_wait, but tries for a while before it sleeps, as waking is slow.
static void await(sem_t *semaphore) {
  for (int i = 0; i < TRIES_BEFORE_SLEEP; i++) {
    if (sem_trywait(semaphore) == 0) return;
  }
  while (sem_wait(semaphore) != 0) continue;  // A signal came.
}

static void run_tasks(HolmPool *pool, size_t thread) {
  for (size_t task; (task = pool->next_task++) < pool->num_tasks;)
    pool->run(pool->user, task, thread);
}

// The host's handler for a stack overflow needs room on each thread. A
// sanitizer brings its own.
static void *run_thread(void *data) {
  const Thread *thread = data;
  HolmPool *pool = thread->pool;
  char room[HANDLER_STACK_SIZE];
  stack_t before;
  bool needs_room =
      sigaltstack(NULL, &before) == 0 && before.ss_flags & SS_DISABLE;
  if (needs_room)
    sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
  for (await(&pool->tickets); pool->run; await(&pool->tickets)) {
    run_tasks(pool, (size_t)(thread - pool->threads));
    sem_post(&pool->receipts);
  }
  if (needs_room) sigaltstack(&before, NULL);
  return NULL;
}

static void start_threads(HolmPool *pool, size_t wanted) {
  pool->process = getpid();
  pool->num_threads = 1;
  pool->avoided_processor = -1;
  sem_init(&pool->tickets, false, 0);
  sem_init(&pool->receipts, false, 0);
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return;
  pthread_attr_setstacksize(&attributes, STACK_SIZE + HANDLER_STACK_SIZE);

  // A thread inherits the mask of its maker.
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  for (size_t i = 0; i < HOLM_COUNT(FAULTS); i++)
    sigdelset(&blocked, FAULTS[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  for (; pool->num_threads < wanted; pool->num_threads++) {
    Thread *thread = &pool->threads[pool->num_threads];
    thread->pool = pool;
    if (pthread_create(&thread->handle, &attributes, run_thread, thread) != 0)
      break;
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
}

HolmPool *holm_pool_create(size_t num_threads) {
  HolmPool *pool = calloc(1, sizeof *pool);
  if (!pool) holm_out_of_memory();
  start_threads(pool, num_threads);
  return pool;
}

void holm_pool_destroy(HolmPool *pool) {
  if (pool && pool->process == getpid()) {
    pool->run = NULL;
    for (size_t i = 1; i < pool->num_threads; i++) sem_post(&pool->tickets);
    for (size_t i = 1; i < pool->num_threads; i++)
      pthread_join(pool->threads[i].handle, NULL);
  }
  free(pool);
}

// Left to itself, the scheduler often has a thread and its waker take turns on
// one processor, for a good part of a run that lasts some milliseconds.
static void avoid_own_processor(HolmPool *pool) {
  int own = sched_getcpu();
  cpu_set_t others;
  if (own < 0 || own == pool->avoided_processor ||
      sched_getaffinity(0, sizeof others, &others) != 0)
    return;
  pool->avoided_processor = own;
  if (CPU_COUNT(&others) > 1) CPU_CLR(own, &others);
  for (size_t i = 1; i < pool->num_threads; i++)
    pthread_setaffinity_np(pool->threads[i].handle, sizeof others, &others);
}

void holm_pool_fork(HolmPool *pool, size_t count, HolmPoolTask run,
                    void *user) {
  if (pool->process != getpid()) start_threads(pool, pool->num_threads);
  avoid_own_processor(pool);
  pool->run = run;
  pool->user = user;
  pool->num_tasks = count;
  pool->next_task = 0;
  pool->num_tickets = count < pool->num_threads ? count : pool->num_threads - 1;
  for (size_t i = 0; i < pool->num_tickets; i++) sem_post(&pool->tickets);
}

void holm_pool_join(HolmPool *pool) {
  run_tasks(pool, 0);
  while (pool->num_tickets && sem_trywait(&pool->tickets) == 0)
    pool->num_tickets--;
  for (; pool->num_tickets; pool->num_tickets--) await(&pool->receipts);
}
