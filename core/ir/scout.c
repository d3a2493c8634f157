#include "core/ir/scout.h"

#include <stdlib.h>

#include "core/ir/prefetch.h"

// As much as a main thread usually has, since the printer recurses.
enum { STACK_SIZE = 8 << 20 };

static bool is_scout_thread(const HolmScout *scout) {
  return !pthread_equal(pthread_self(), scout->main_thread);
}

static const void *this_thread(const HolmScout *scout) {
  return is_scout_thread(scout) ? (const void *)&scout->thread
                                : &scout->main_thread;
}

static bool has_claim(const HolmScout *scout) {
  return __atomic_load_n(&scout->claimant, __ATOMIC_RELAXED) ==
         this_thread(scout);
}

void holm_scout_claim(HolmScout *scout) {
  if (has_claim(scout)) return;
  holm_thread_await(&scout->unclaimed);
  __atomic_store_n(&scout->claimant, this_thread(scout), __ATOMIC_RELAXED);
}

void holm_scout_release(HolmScout *scout) {
  if (!has_claim(scout)) return;
  __atomic_store_n(&scout->claimant, NULL, __ATOMIC_RELAXED);
  sem_post(&scout->unclaimed);
}

static void run_errands(void *data) {
  HolmScout *scout = data;
  for (;;) {
    holm_thread_await(&scout->sent);
    if (!scout->errand) return;
    scout->has_diagnostic = false;
    scout->run(scout, scout->user, scout->errand);
    holm_scout_release(scout);
    __atomic_store_n(&scout->is_busy, false, __ATOMIC_RELAXED);
    sem_post(&scout->returned);
  }
}

static void destroy(HolmScout *scout) {
  sem_destroy(&scout->sent);
  sem_destroy(&scout->returned);
  sem_destroy(&scout->unclaimed);
  free(scout);
}

HolmScout *holm_scout_start(HolmContext *context, HolmErrandRunner run,
                            void *user) {
  if (context->scout || !holm_threads_allowed()) return NULL;
  // Both threads read it all the time, so it has its cache lines to itself.
  size_t num_lines = sizeof(HolmScout) / HOLM_CACHE_LINE + 1;
  HolmScout *scout =
      aligned_alloc(HOLM_CACHE_LINE, num_lines * HOLM_CACHE_LINE);
  if (!scout) return NULL;
  *scout = (HolmScout){.context = context,
                       .run = run,
                       .user = user,
                       .main_thread = pthread_self()};
  sem_init(&scout->sent, false, 0);
  sem_init(&scout->returned, false, 0);
  sem_init(&scout->unclaimed, false, 1);
  if (holm_thread_start(&scout->thread, STACK_SIZE, run_errands, scout))
    return context->scout = scout;
  destroy(scout);
  return NULL;
}

void holm_scout_stop(HolmScout *scout) {
  if (!scout) return;
  holm_scout_recall(scout, scout->errand);
  sem_post(&scout->sent);
  holm_thread_join(&scout->thread);
  scout->context->scout = NULL;
  destroy(scout);
}

void holm_scout_recall(HolmScout *scout, const HolmErrand *errand) {
  if (!errand || errand != scout->errand) return;
  holm_scout_release(scout);
  __atomic_store_n(&scout->is_recalled, true, __ATOMIC_RELAXED);
  // An errand that the scout has not picked up is simply taken back.
  if (sem_trywait(&scout->sent) != 0) holm_thread_await(&scout->returned);
  __atomic_store_n(&scout->is_busy, false, __ATOMIC_RELAXED);
  scout->errand = NULL;
}

void holm_scout_send(HolmScout *scout, HolmErrand *errand, const HolmOp *op,
                     size_t lead) {
  *errand = (HolmErrand){.rest = op, .lead = lead};
  scout->errand = errand;
  __atomic_store_n(&scout->is_recalled, false, __ATOMIC_RELAXED);
  __atomic_store_n(&scout->is_busy, true, __ATOMIC_RELAXED);
  sem_post(&scout->sent);
}

void holm_scout_go(HolmScout *scout,
                   bool (*take)(void *user, const HolmOp *op)) {
  HolmErrand *errand = scout->errand;
  const HolmOp *op = errand->rest;
  for (size_t lead = errand->lead; lead; lead--, op = op->next) {
    if (holm_scout_is_recalled(scout)) return;
    holm_op_prefetch_in_block(op);
  }
  size_t num_done = 0;
  for (; op && !holm_scout_is_recalled(scout); op = op->next, num_done++) {
    holm_op_prefetch_in_walk(op);
    if (!take(scout->user, op)) break;
  }
  errand->rest = op;
  errand->num_done = num_done;
}

bool holm_scout_intercepts(HolmScout *scout) {
  if (!is_scout_thread(scout)) return false;
  scout->has_diagnostic = true;
  return true;
}
