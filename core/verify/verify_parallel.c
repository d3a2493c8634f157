// Divides the ops of a long block among threads. Each has a verifier of its
// own, which takes up the work from a copy of the leader's frames.

#include "core/ir/parallel.h"
#include "core/verify/verifier.h"

typedef struct Job {
  const HolmVerifier *leader;
  HolmOpCursor cursor;
} Job;

static void copy_place(HolmVerifier *to, const HolmVerifier *from) {
  to->frames.size = 0;
  for (size_t i = 0; i < from->frames.size; i++)
    HOLM_PUSH(to->arena, &to->frames, from->frames.data[i]);
  memcpy(to->region_buckets, from->region_buckets, sizeof to->region_buckets);
}

static void verify_op(const Job *job, HolmVerifier *helper, const HolmOp *op) {
  size_t num_users = helper->symbol_users.size;
  if (holm_verify_tree(helper, op) || !helper->has_met_long_block) return;
  helper->has_met_long_block = false;
  helper->num_errors = 0;
  helper->symbol_users.size = num_users;
  HOLM_PUSH(helper->arena, &helper->left_over, (HolmOp *)op);
  copy_place(helper, job->leader);
}

static void verify_batches(void *user, size_t task, HolmWorker *worker) {
  Job *job = user;
  HolmVerifier **place = &job->leader->helpers[task];
  if (!*place)
    *place = holm_verifier_create(job->leader->root, HOLM_VERIFIER_HELPS);
  HolmVerifier *helper = *place;
  copy_place(helper, job->leader);
  uint64_t num_muted = worker->num_muted;
  HolmOpBatch batch;
  while (!helper->num_errors && holm_op_cursor_take(&job->cursor, &batch)) {
    for (const HolmOp *op = batch.first; op != batch.end && !helper->num_errors;
         op = HOLM_AT(op->next))
      verify_op(job, helper, op);
  }
  helper->num_errors += worker->num_muted != num_muted;
}

static void move_ops(HolmArena *arena, HolmOpList *to, HolmOpList *from) {
  for (size_t i = 0; i < from->size; i++) HOLM_PUSH(arena, to, from->data[i]);
  from->size = 0;
}

void holm_verify_long_block(HolmVerifier *leader, const HolmBlock *block) {
  HolmContext *context = holm_op_context(leader->root);
  size_t count = holm_num_threads(context);
  if (!leader->helpers) {
    leader->helpers = HOLM_NEW(leader->arena, HolmVerifier *, count);
    leader->num_helpers = count;
  }
  Job job = {leader, holm_op_cursor(block, count)};
  holm_fork(context, count, verify_batches, &job);
  holm_join(context);

  HolmOpList left_over = {0};
  for (size_t i = 0; i < count; i++) {
    HolmVerifier *helper = leader->helpers[i];
    leader->num_errors += helper->num_errors;
    move_ops(leader->arena, &leader->symbol_users, &helper->symbol_users);
    move_ops(leader->arena, &left_over, &helper->left_over);
  }
  for (size_t i = 0; i < left_over.size && !leader->num_errors; i++)
    holm_verify_tree(leader, left_over.data[i]);
}
