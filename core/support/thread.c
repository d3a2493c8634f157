#include "core/support/thread.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { STACK_SIZE = 256 << 10 };

bool holm_threads_allowed(void) {
  const char *refusal = getenv(HOLM_NO_THREADS_VARIABLE);
  cpu_set_t processors;
  return !(refusal && *refusal) &&
         sched_getaffinity(0, sizeof processors, &processors) == 0 &&
         CPU_COUNT(&processors) > 1;
}

bool holm_thread_start(HolmThread *thread, void *(*run)(void *data),
                       void *data) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, STACK_SIZE);

  // A thread inherits the mask of its maker.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  thread->process = getpid();
  bool ok = pthread_create(&thread->handle, &attributes, run, data) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return ok;
}

void holm_thread_join(const HolmThread *thread) {
  // The child of a fork does not have the thread.
  if (thread->process == getpid()) pthread_join(thread->handle, NULL);
}
