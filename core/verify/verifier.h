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

typedef enum HolmVerifierRole {
  HOLM_VERIFIER_IS_ALONE,
  // These two only ask whether all is well, and stop at the first error.
  HOLM_VERIFIER_LEADS,
  HOLM_VERIFIER_HELPS,
} HolmVerifierRole;

typedef struct HolmVerifier {
  HolmArena *arena;
  const HolmOp *root;
  HOLM_LIST(HolmFrame) frames;
  HolmSymbols *symbols;
  HolmOpList symbol_users;
  size_t num_errors;
  HolmVerifierRole role;
  struct HolmVerifier **helpers;  // A leader's, each NULL until it is needed.
  size_t num_helpers;
  bool has_met_long_block;  // A helper counts that as an error,
  HolmOpList left_over;     // and leaves the op around it to the leader.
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

// It lives in an arena of its own.
HolmVerifier *holm_verifier_create(const HolmOp *root, HolmVerifierRole role);

// Checks an op of the top frame's block, and all that is in it. Returns false
// if there was an error.
bool holm_verify_tree(HolmVerifier *verifier, const HolmOp *op);

// verify_parallel.c

// Checks the ops of the block that a leader's top frame has just entered.
void holm_verify_long_block(HolmVerifier *leader, const HolmBlock *block);

HOLM_END_DECLS

#endif  // HOLM_CORE_VERIFY_VERIFIER_H_
