#include "core/support/thread.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  HANDLER_STACK_SIZE = 256 << 10,
  TRIES_BEFORE_SLEEP = 20000,  // Some tens of microseconds.
};

// If one of these is blocked, it ends the process and no handler runs.
static const int FAULTS[] = {SIGSEGV, SIGBUS,  SIGABRT, SIGFPE,
                             SIGILL,  SIGTRAP, SIGSYS};

bool holm_threads_allowed(void) {
  const char *refusal = getenv(HOLM_NO_THREADS_VARIABLE);
  cpu_set_t processors;
  return !(refusal && *refusal) &&
         sched_getaffinity(0, sizeof processors, &processors) == 0 &&
         CPU_COUNT(&processors) > 1;
}

// The host's handler for a stack overflow needs room on each thread. A
// sanitizer brings its own.
static void *run_thread(void *data) {
  const HolmThread *thread = data;
  char room[HANDLER_STACK_SIZE];
  stack_t before;
  bool needs_room =
      sigaltstack(NULL, &before) == 0 && before.ss_flags & SS_DISABLE;
  if (needs_room)
    sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
  thread->run(thread->data);
  if (needs_room) sigaltstack(&before, NULL);
  return NULL;
}

bool holm_thread_start(HolmThread *thread, size_t stack_size,
                       void (*run)(void *data), void *data) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, stack_size + HANDLER_STACK_SIZE);
  *thread = (HolmThread){.process = getpid(), .run = run, .data = data};

  // A thread inherits the mask of its maker.
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  for (size_t i = 0; i < HOLM_COUNT(FAULTS); i++)
    sigdelset(&blocked, FAULTS[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  int error = pthread_create(&thread->handle, &attributes, run_thread, thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return !error;
}

void holm_thread_join(const HolmThread *thread) {
  // The child of a fork does not have the thread.
  if (thread->process == getpid()) pthread_join(thread->handle, NULL);
}

void holm_thread_await(sem_t *semaphore) {
  for (int i = 0; i < TRIES_BEFORE_SLEEP; i++) {
    if (sem_trywait(semaphore) == 0) return;
  }
  while (sem_wait(semaphore) != 0) continue;  // A signal came.
}
