// Threads that make slow system calls for the main one. They never see the IR,
// so no result depends on them, and plugins need no locks.

#ifndef HOLM_CORE_SUPPORT_THREAD_H_
#define HOLM_CORE_SUPPORT_THREAD_H_

#include <pthread.h>
#include <sys/types.h>

#include "holm/base.h"

HOLM_BEGIN_DECLS

// While this variable of the environment is not empty, Holm starts no thread.
#define HOLM_NO_THREADS_VARIABLE "HOLM_NO_THREADS"

typedef struct HolmThread {
  pthread_t handle;
  pid_t process;
} HolmThread;

// Whether threads are wanted, and would have a processor to run on.
bool holm_threads_allowed(void);

// Starts a thread with a small stack, to which no signal is delivered. Returns
// false if the system refuses.
bool holm_thread_start(HolmThread *thread, void *(*run)(void *data),
                       void *data);

void holm_thread_join(const HolmThread *thread);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_THREAD_H_
