// The state of the verifier. It keeps a frame for each op that it is inside,
// and nothing about the ops before. So it can take up the work anywhere.

#ifndef HOLM_CORE_VERIFY_VERIFIER_H_
#define HOLM_CORE_VERIFY_VERIFIER_H_

#include "core/support/hash.h"
#include "core/verify/definition.h"
#include "core/verify/dominance.h"

HOLM_BEGIN_DECLS

enum { HOLM_NUM_CHECKED_SHAPES = 256, HOLM_NUM_REGION_BUCKETS = 256 };

// An op whose regions are being checked. Depths count frames from 1.
typedef struct HolmFrame {
  const HolmOp *op;
  const HolmRegion *region;
  const HolmDominance *dominance;  // NULL if the region has one block.
  const HolmBlock *block;
  const HolmOp *next_op;
  struct HolmSharedBlock *shared;  // NULL unless a worker helps with the block.
  size_t num_errors_before;
  uint32_t isolation;       // The depth of the innermost isolated op, or 0.
  uint32_t next_in_bucket;  // A depth, or 0.
} HolmFrame;

// All that holm_verify_shape looks at.
typedef struct HolmOpShape {
  const HolmOpInfo *info;
  const HolmAttr *attrs;
  uint32_t num_operands;
  uint32_t num_results;
  size_t num_regions;
} HolmOpShape;

typedef struct HolmVerifier {
  HolmArena *arena;
  const HolmOp *root;
  HOLM_LIST(HolmFrame) frames;
  HolmSymbols *symbols;
  HolmOpList symbol_users;
  size_t num_errors;
  size_t num_ops_seen;
  bool is_worker;
  struct HolmWorkerVerifier *ahead;  // NULL until there are ops enough.
  // A hash table from each open region to its depth, chained through frames.
  uint32_t region_buckets[HOLM_NUM_REGION_BUCKETS];
  HolmOpShape checked[HOLM_NUM_CHECKED_SHAPES];  // Most ops repeat one.
  HolmKnownPairs known_pairs;
} HolmVerifier;

static inline HolmFrame *holm_verifier_top(const HolmVerifier *verifier) {
  return &verifier->frames.data[verifier->frames.size - 1];
}

static inline uint32_t *holm_verifier_bucket(HolmVerifier *verifier,
                                             const HolmRegion *region) {
  size_t slot = holm_hash_slot(NULL, region, HOLM_NUM_REGION_BUCKETS);
  return &verifier->region_buckets[slot];
}

// The depth of the frame that is in `region`, or 0 if none is.
static inline size_t holm_verifier_depth(HolmVerifier *verifier,
                                         const HolmRegion *region) {
  const HolmFrame *frames = verifier->frames.data;
  size_t depth = *holm_verifier_bucket(verifier, region);
  while (depth && frames[depth - 1].region != region)
    depth = frames[depth - 1].next_in_bucket;
  return depth;
}

// verify.c

HolmVerifier *holm_verifier_create(HolmArena *arena, const HolmOp *root);

// Checks an op of the top frame's block, and all that is in it. Returns false
// if there was an error, or if the verifier is a worker's and was cancelled.
bool holm_verify_tree(HolmVerifier *verifier, const HolmOp *op);

// verify_ahead.c

// Has a worker help with the block that the top frame has just entered, if that
// pays.
void holm_verify_share_block(HolmVerifier *verifier);

// Called before each op of such a block. It may move the frame on, past ops
// that the worker has found valid.
void holm_verify_meet_worker(HolmVerifier *verifier);

void holm_verify_stop_worker(HolmVerifier *verifier);

HOLM_END_DECLS

#endif  // HOLM_CORE_VERIFY_VERIFIER_H_
