// A scout is a second thread for work that only reads the IR. While the main
// thread goes through a long block, the scout takes a run of ops further on:
//
//   main ---------------> skips the run, and sends the scout on again
//   op op op op op op op [op op op op op] op op op
//   `------- lead -----'  scout ------->
//
// The run ends when the main thread gets there, so both stay busy whatever the
// ops cost. It also ends before any op with a diagnostic, which the main thread
// then meets for itself. So no result depends on timing.

#ifndef HOLM_CORE_IR_SCOUT_H_
#define HOLM_CORE_IR_SCOUT_H_

#include <semaphore.h>

#include "core/ir/context.h"
#include "core/support/thread.h"

HOLM_BEGIN_DECLS

enum {
  // A scout pays for its start once the blocks so far hold this many ops.
  HOLM_OPS_FOR_A_SCOUT = 4096,
  // And for an errand, if this many are left in a block.
  HOLM_OPS_FOR_AN_ERRAND = 32,
};

// A run of ops for the scout. Its results are kept in a struct around this one.
typedef struct HolmErrand {
  const HolmOp *rest;  // The first op that is not done, once the run has begun.
  size_t num_done;
  size_t lead;  // How far from `rest` the run is to begin.
} HolmErrand;

typedef struct HolmScout HolmScout;
typedef void (*HolmErrandRunner)(HolmScout *scout, void *user,
                                 HolmErrand *errand);

// The fields that both threads use at once are marked as atomic.
struct HolmScout {
  HolmContext *context;
  HolmErrandRunner run;
  void *user;
  pthread_t main_thread;
  HolmThread thread;
  HolmErrand *errand;  // NULL once the main thread has it back.
  sem_t sent;
  sem_t returned;
  sem_t unclaimed;
  const void *claimant;  // Atomic. One of the two threads above, or NULL.
  bool is_busy;          // Atomic.
  bool is_recalled;      // Atomic.
  bool has_diagnostic;   // In this errand.
};

// For the main thread.

// Returns NULL if there is no thread to spare, or the context has a scout.
HolmScout *holm_scout_start(HolmContext *context, HolmErrandRunner run,
                            void *user);

// Accepts NULL.
void holm_scout_stop(HolmScout *scout);

// Ends an errand if it is under way. Its results may then be read.
void holm_scout_recall(HolmScout *scout, const HolmErrand *errand);

// Whether the scout waits for an errand. If so, what it uses may be prepared.
static inline bool holm_scout_is_free(HolmScout *scout) {
  if (__atomic_load_n(&scout->is_busy, __ATOMIC_RELAXED)) return false;
  holm_scout_recall(scout, scout->errand);
  return true;
}

// Sends a free scout to the run that begins `lead` ops after `op`.
void holm_scout_send(HolmScout *scout, HolmErrand *errand, const HolmOp *op,
                     size_t lead);

// For the scout's thread.

static inline bool holm_scout_is_recalled(const HolmScout *scout) {
  return __atomic_load_n(&scout->is_recalled, __ATOMIC_RELAXED);
}

// Calls `take` on each op of the run, until that finds one that it cannot count
// as done, as after a diagnostic, or the errand is recalled.
void holm_scout_go(HolmScout *scout,
                   bool (*take)(void *user, const HolmOp *op));

// For either thread.

// Whether a diagnostic that is about to be made is the scout's, and so is only
// noted.
bool holm_scout_intercepts(HolmScout *scout);

void holm_scout_claim(HolmScout *scout);
void holm_scout_release(HolmScout *scout);

// Even a reader of the IR may make an attribute or fill a cache. So whatever
// touches the tables or arenas of a context on a reader's behalf first calls
// this, and its thread then has them to itself until holm_context_release.
static inline void holm_context_claim(const HolmContext *context) {
  if (context->scout) holm_scout_claim(context->scout);
}

// Gives up this thread's claim, if it has one. Each does so after every op.
static inline void holm_context_release(const HolmContext *context) {
  HolmScout *scout = context->scout;
  if (scout && __atomic_load_n(&scout->claimant, __ATOMIC_RELAXED))
    holm_scout_release(scout);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_SCOUT_H_
