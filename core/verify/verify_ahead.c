// Has a scout check the second half of what is left of a long block.

#include "core/ir/scout.h"
#include "core/verify/verifier.h"

typedef struct Errand {
  HolmErrand base;
  size_t left_at_start;  // The ops of the block from the run's first on.
  HolmOpList symbol_users;
} Errand;

typedef struct HolmSharedBlock {
  size_t num_left;  // From the frame's next op on.
  bool has_errand;
  Errand errand;
} SharedBlock;

typedef struct HolmScoutVerifier {
  HolmScout *scout;  // NULL if there is no thread for one.
  HolmVerifier *verifier;
} ScoutVerifier;

static bool take_op(void *user, const HolmOp *op) {
  HolmVerifier *verifier = user;
  size_t num_users = verifier->symbol_users.size;
  if (holm_verify_tree(verifier, op) &&
      !op->info->context->scout->has_diagnostic)
    return true;
  verifier->symbol_users.size = num_users;
  return false;
}

static void run_errand(HolmScout *scout, void *user, HolmErrand *errand) {
  HolmVerifier *verifier = user;
  verifier->symbol_users = (HolmOpList){0};
  holm_scout_go(scout, take_op);
  ((Errand *)errand)->symbol_users = verifier->symbol_users;
}

static ScoutVerifier *start_scout(const HolmVerifier *main) {
  ScoutVerifier *ahead = HOLM_NEW(main->arena, ScoutVerifier, 1);
  ahead->verifier = holm_verifier_create(holm_arena_create(), main->root);
  ahead->verifier->is_scout = true;
  ahead->scout =
      holm_scout_start(main->root->info->context, run_errand, ahead->verifier);
  return ahead;
}

void holm_verify_stop_scout(HolmVerifier *verifier) {
  if (!verifier->ahead) return;
  holm_scout_stop(verifier->ahead->scout);
  holm_arena_destroy(verifier->ahead->verifier->arena);
}

void holm_verify_share_block(HolmVerifier *verifier) {
  if (verifier->is_scout || verifier->num_ops_seen < HOLM_OPS_FOR_A_SCOUT)
    return;
  if (!verifier->ahead) verifier->ahead = start_scout(verifier);
  if (!verifier->ahead->scout) return;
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

static void send_scout(HolmVerifier *verifier, HolmFrame *frame) {
  SharedBlock *shared = frame->shared;
  size_t lead = shared->num_left / 2;
  shared->has_errand = true;
  shared->errand = (Errand){.left_at_start = shared->num_left - lead};
  copy_place(verifier->ahead->verifier, verifier);
  holm_scout_send(verifier->ahead->scout, &shared->errand.base, frame->next_op,
                  lead);
}

static void skip_run(HolmVerifier *verifier, HolmFrame *frame) {
  SharedBlock *shared = frame->shared;
  const Errand *errand = &shared->errand;
  holm_scout_recall(verifier->ahead->scout, &errand->base);
  shared->has_errand = false;
  if (!errand->base.num_done) return;
  frame->next_op = errand->base.rest;
  shared->num_left -= errand->base.num_done;
  for (size_t i = 0; i < errand->symbol_users.size; i++)
    HOLM_PUSH(verifier->arena, &verifier->symbol_users,
              errand->symbol_users.data[i]);
}

void holm_verify_meet_scout(HolmVerifier *verifier) {
  HolmFrame *frame = holm_verifier_top(verifier);
  SharedBlock *shared = frame->shared;
  if (shared->has_errand && shared->num_left == shared->errand.left_at_start)
    skip_run(verifier, frame);
  if (!shared->has_errand && shared->num_left >= HOLM_OPS_FOR_AN_ERRAND &&
      holm_scout_is_free(verifier->ahead->scout))
    send_scout(verifier, frame);
  if (frame->next_op) shared->num_left--;
}
