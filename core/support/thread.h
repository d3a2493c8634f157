// Threads that work beside the one which called Holm.

#ifndef HOLM_CORE_SUPPORT_THREAD_H_
#define HOLM_CORE_SUPPORT_THREAD_H_

#include <pthread.h>
#include <semaphore.h>
#include <sys/types.h>

#include "holm/context.h"

HOLM_BEGIN_DECLS

// What threads write often must be this many bytes from what others use.
enum { HOLM_CACHE_LINE = 64 };

typedef struct HolmThread {
  pthread_t handle;
  pid_t process;
  void (*run)(void *data);
  void *data;
} HolmThread;

// Whether threads are wanted, and would have a processor to run on.
bool holm_threads_allowed(void);

// Starts a thread that gets no signals but those of its own faults. Returns
// false if the system refuses.
bool holm_thread_start(HolmThread *thread, size_t stack_size,
                       void (*run)(void *data), void *data);

void holm_thread_join(const HolmThread *thread);

// As sem_wait, but tries for a while before it sleeps, as waking is slow.
void holm_thread_await(sem_t *semaphore);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_THREAD_H_
