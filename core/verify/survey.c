// Each thread goes through whole subtrees, but sets long blocks aside. Those
// are then divided in turn.

#include "holm/survey.h"

#include "core/ir/handles.h"
#include "core/ir/parallel.h"
#include "core/ir/prefetch.h"
#include "core/support/pool.h"

typedef HOLM_LIST(const HolmBlock *) BlockList;

typedef struct Surveyor {
  HolmArena *arena;
  void *state;
  BlockList short_blocks;
  BlockList long_blocks;
} Surveyor;

typedef struct Job {
  HolmSurvey survey;
  bool has_failed;  // Atomic.
  Surveyor *surveyors[HOLM_MAX_THREADS];
  HolmOpCursor cursor;
} Job;

static Surveyor *surveyor_of(Job *job, const HolmWorker *worker) {
  Surveyor **place = &job->surveyors[worker->index];
  if (*place) return *place;
  HolmArena *arena = holm_arena_create();
  *place = HOLM_NEW(arena, Surveyor, 1);
  **place =
      (Surveyor){arena, .state = job->survey.start(arena, job->survey.user)};
  return *place;
}

static bool check_op(const Job *job, Surveyor *own, const HolmOp *op) {
  holm_op_prefetch_in_walk(op);
  for (size_t i = 0; i < op->num_regions; i++) {
    HOLM_FOR_CHAIN (block, holm_op_regions(op)[i]->first) {
      BlockList *list =
          holm_block_is_long(block) ? &own->long_blocks : &own->short_blocks;
      HOLM_PUSH(own->arena, list, block);
    }
  }
  return job->survey.check(own->state, op);
}

static bool check_subtree(const Job *job, Surveyor *own, const HolmOp *root) {
  if (!check_op(job, own, root)) return false;
  while (own->short_blocks.size) {
    HOLM_FOR_CHAIN (op, HOLM_POP(&own->short_blocks)->first) {
      if (!check_op(job, own, op)) return false;
    }
  }
  return true;
}

static void check_batches(void *user, size_t task, HolmWorker *worker) {
  (void)task;
  Job *job = user;
  Surveyor *own = surveyor_of(job, worker);
  uint64_t num_muted = worker->num_muted;
  HolmOpBatch batch;
  while (!__atomic_load_n(&job->has_failed, __ATOMIC_RELAXED) &&
         holm_op_cursor_take(&job->cursor, &batch)) {
    const HolmOp *op = batch.first;
    while (op != batch.end && check_subtree(job, own, op))
      op = HOLM_AT(op->next);
    if (op != batch.end || worker->num_muted != num_muted)
      __atomic_store_n(&job->has_failed, true, __ATOMIC_RELAXED);
  }
}

static const HolmBlock *take_long_block(const Job *job, size_t num_threads) {
  for (size_t i = 0; i < num_threads; i++) {
    Surveyor *surveyor = job->surveyors[i];
    if (surveyor && surveyor->long_blocks.size)
      return HOLM_POP(&surveyor->long_blocks);
  }
  return NULL;
}

bool holm_survey(const HolmOp *root, HolmSurvey survey) {
  HOLM_CHECK_HANDLE(root);
  HolmContext *context = holm_heap_owner(root);
  size_t num_threads = holm_num_threads_for_ops(context);
  if (num_threads == 1) return false;

  Job job = {.survey = survey};
  HolmWorker *worker = holm_worker(context);
  HolmMuting muting = holm_worker_mute(worker);
  job.has_failed = !check_subtree(&job, surveyor_of(&job, worker), root);
  job.has_failed |= holm_worker_unmute(worker, muting);
  for (const HolmBlock *block;
       !job.has_failed && (block = take_long_block(&job, num_threads));) {
    job.cursor = holm_op_cursor(block, num_threads);
    holm_fork(context, num_threads, check_batches, &job);
    holm_join(context);
  }
  for (size_t i = 0; i < num_threads; i++) {
    if (job.surveyors[i]) holm_arena_destroy(job.surveyors[i]->arena);
  }
  return !job.has_failed;
}
