// A lock for a few instructions, which costs less than a mutex when it is
// taken: a thread that waits does not go to sleep.

#ifndef HOLM_CORE_SUPPORT_LOCK_H_
#define HOLM_CORE_SUPPORT_LOCK_H_

#include <sched.h>

#include "holm/base.h"

HOLM_BEGIN_DECLS

// What a thread writes often must be this many bytes from what others use.
enum { HOLM_CACHE_LINE = 64 };

// Zero is unlocked.
typedef struct HolmSpinLock {
  bool is_held;
} HolmSpinLock;

static inline void holm_spin_lock(HolmSpinLock *lock) {
  enum { TRIES_BEFORE_YIELD = 4096 };
  while (__atomic_exchange_n(&lock->is_held, true, __ATOMIC_ACQUIRE)) {
    for (int i = 0; __atomic_load_n(&lock->is_held, __ATOMIC_RELAXED); i++) {
      if (i < TRIES_BEFORE_YIELD) continue;
      sched_yield();  // The holder may be waiting for this processor.
      i = 0;
    }
  }
}

static inline void holm_spin_unlock(HolmSpinLock *lock) {
  __atomic_store_n(&lock->is_held, false, __ATOMIC_RELEASE);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_LOCK_H_
