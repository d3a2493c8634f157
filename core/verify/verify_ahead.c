// Has a worker check the second half of what is left of a long block.

#include "core/ir/worker.h"
#include "core/verify/verifier.h"

typedef struct Task {
  HolmTask base;
  size_t left_at_start;  // The ops of the block from the run's first on.
  HolmOpList symbol_users;
} Task;

typedef struct HolmSharedBlock {
  size_t num_left;  // From the frame's next op on.
  bool has_task;
  Task task;
} SharedBlock;

typedef struct HolmWorkerVerifier {
  HolmWorker *worker;  // NULL if there is no thread for one.
  HolmVerifier *verifier;
} WorkerVerifier;

static bool take_op(void *user, const HolmOp *op) {
  HolmVerifier *verifier = user;
  size_t num_users = verifier->symbol_users.size;
  if (holm_verify_tree(verifier, op) &&
      !op->info->context->worker->has_diagnostic)
    return true;
  verifier->symbol_users.size = num_users;
  return false;
}

static void run_task(HolmWorker *worker, void *user, HolmTask *task) {
  HolmVerifier *verifier = user;
  verifier->symbol_users = (HolmOpList){0};
  holm_worker_go(worker, take_op);
  ((Task *)task)->symbol_users = verifier->symbol_users;
}

static WorkerVerifier *start_worker(const HolmVerifier *main) {
  WorkerVerifier *ahead = HOLM_NEW(main->arena, WorkerVerifier, 1);
  ahead->verifier = holm_verifier_create(holm_arena_create(), main->root);
  ahead->verifier->is_worker = true;
  ahead->worker =
      holm_worker_start(main->root->info->context, run_task, ahead->verifier);
  return ahead;
}

void holm_verify_stop_worker(HolmVerifier *verifier) {
  if (!verifier->ahead) return;
  holm_worker_stop(verifier->ahead->worker);
  holm_arena_destroy(verifier->ahead->verifier->arena);
}

void holm_verify_share_block(HolmVerifier *verifier) {
  if (verifier->is_worker || verifier->num_ops_seen < HOLM_OPS_FOR_A_WORKER)
    return;
  if (!verifier->ahead) verifier->ahead = start_worker(verifier);
  if (!verifier->ahead->worker) return;
  HolmFrame *frame = holm_verifier_top(verifier);
  frame->shared = HOLM_NEW(verifier->arena, SharedBlock, 1);
  frame->shared->num_left = frame->block->num_ops;
}

static void copy_place(HolmVerifier *to, const HolmVerifier *from) {
  to->frames.size = 0;
  for (size_t i = 0; i < from->frames.size; i++)
    HOLM_PUSH(to->arena, &to->frames, from->frames.data[i]);
  memcpy(to->region_buckets, from->region_buckets, sizeof to->region_buckets);
}

static void send_worker(HolmVerifier *verifier, HolmFrame *frame) {
  SharedBlock *shared = frame->shared;
  size_t lead = shared->num_left / 2;
  shared->has_task = true;
  shared->task = (Task){.left_at_start = shared->num_left - lead};
  copy_place(verifier->ahead->verifier, verifier);
  holm_worker_send(verifier->ahead->worker, &shared->task.base, frame->next_op,
                   lead);
}

static void skip_run(HolmVerifier *verifier, HolmFrame *frame) {
  SharedBlock *shared = frame->shared;
  const Task *task = &shared->task;
  holm_worker_cancel(verifier->ahead->worker, &task->base);
  shared->has_task = false;
  if (!task->base.num_done) return;
  frame->next_op = task->base.rest;
  shared->num_left -= task->base.num_done;
  for (size_t i = 0; i < task->symbol_users.size; i++)
    HOLM_PUSH(verifier->arena, &verifier->symbol_users,
              task->symbol_users.data[i]);
}

void holm_verify_meet_worker(HolmVerifier *verifier) {
  HolmFrame *frame = holm_verifier_top(verifier);
  SharedBlock *shared = frame->shared;
  if (shared->has_task && shared->num_left == shared->task.left_at_start)
    skip_run(verifier, frame);
  if (!shared->has_task && shared->num_left >= HOLM_OPS_FOR_A_TASK &&
      holm_worker_is_free(verifier->ahead->worker))
    send_worker(verifier, frame);
  if (frame->next_op) shared->num_left--;
}
