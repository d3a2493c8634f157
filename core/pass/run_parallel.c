// Runs a thread-safe pass on several ops at once. Its diagnostics are held, and
// then given in the order of the ops.

#include "core/ir/parallel.h"
#include "core/pass/pass.h"

enum { BATCHES_PER_THREAD = 32 };

typedef struct Batch {
  HolmOpList targets;
  HolmHeldDiagnostics held;
  bool ok;
} Batch;

typedef struct Job {
  HolmPass *pass;
  Batch *batches;
} Job;

static bool is_watched_per_op(const HolmPipeline *pipeline) {
  for (size_t i = 0; i < pipeline->observers.size; i++) {
    if (!pipeline->observers.data[i].is_coarse) return true;
  }
  return pipeline->instruments.size > 0;
}

bool holm_pass_can_fork(const HolmPass *pass, HolmOpList targets) {
  if (!pass->def->is_thread_safe || targets.size < 2 ||
      is_watched_per_op(pass->pipeline))
    return false;
  // Other ops share values, and a module has ops that others look up.
  for (size_t i = 0; i < targets.size; i++) {
    uint32_t traits = holm_op_traits(targets.data[i]);
    if (!(traits & HOLM_TRAIT_ISOLATED) || traits & HOLM_TRAIT_SYMBOL_TABLE)
      return false;
  }
  return holm_num_threads_for_ops(pass->pipeline->context) > 1;
}

static void run_batch(void *user, size_t task, HolmWorker *worker) {
  const Job *job = user;
  Batch *batch = &job->batches[task];
  HolmArena **scratch = &job->pass->pipeline->scratch[worker->index];
  if (!*scratch) *scratch = holm_arena_create();
  worker->is_muted = false;
  worker->held = &batch->held;
  for (size_t i = 0; i < batch->targets.size; i++)
    batch->ok &= holm_pass_call(job->pass, batch->targets.data[i]);
  worker->held = NULL;
}

bool holm_pass_run_forked(HolmPass *pass, HolmOpList targets) {
  HolmContext *context = pass->pipeline->context;
  size_t size =
      targets.size / (holm_num_threads(context) * BATCHES_PER_THREAD) + 1;
  size_t count = (targets.size + size - 1) / size;
  HolmArena *arena = holm_arena_create();
  Job job = {pass, HOLM_NEW(arena, Batch, count)};
  for (size_t i = 0; i < count; i++) {
    size_t left = targets.size - i * size;
    HolmOpList own = {targets.data + i * size, left < size ? left : size, 0};
    job.batches[i] = (Batch){own, {.arena = holm_arena_create()}, true};
  }
  holm_fork(context, count, run_batch, &job);
  holm_join(context);

  bool ok = true;
  for (size_t i = 0; i < count; i++) {
    const HolmHeldDiagnostics *held = &job.batches[i].held;
    holm_report_held(context, held);
    holm_arena_destroy(held->arena);
    ok &= job.batches[i].ok;
  }
  holm_arena_destroy(arena);
  return ok;
}
