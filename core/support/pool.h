// A thread pool for fork-join parallelism. Its owner counts as thread 0, and
// runs whatever the others have not begun when it joins. So no task depends on
// another thread ever being scheduled.

#ifndef HOLM_CORE_SUPPORT_POOL_H_
#define HOLM_CORE_SUPPORT_POOL_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

enum { HOLM_MAX_THREADS = 64 };

typedef struct HolmPool HolmPool;
typedef void (*HolmPoolTask)(void *user, size_t task, size_t thread);

// How many threads the environment asks for, or the processors allow. There
// are fewer under a limit on memory.
size_t holm_threads_wanted(void);

// Starts as many of the other threads as the system allows. They get no signals
// but those of their own faults.
HolmPool *holm_pool_create(size_t num_threads);

// Accepts NULL.
void holm_pool_destroy(HolmPool *pool);

// Has the other threads begin tasks 0 to `count` - 1, in that order.
void holm_pool_fork(HolmPool *pool, size_t count, HolmPoolTask run, void *user);

// Runs the tasks that are left, and waits for those that are running.
void holm_pool_join(HolmPool *pool);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_POOL_H_
