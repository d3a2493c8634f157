// Which ops and webs are live, and the removal of those that are not.
//
// A live op keeps the op around it, the ends of its blocks, and its operands.
// But an operand that goes into a web is kept only if the web is live too.

#ifndef HOLM_SDK_LIVENESS_H_
#define HOLM_SDK_LIVENESS_H_

#include "holm/sdk/webs.h"

HOLM_BEGIN_DECLS

// ## Marking

// An op or a web. Zeroed, it is neither.
typedef struct HolmNeed {
  HolmOp *op;
  HolmWeb web;
} HolmNeed;

// Why something is live: `next` needs it, and so on up to `end`, which was kept
// for its own sake.
typedef struct HolmNeedChain {
  HolmNeed next;
  const HolmOp *end;
  size_t length;  // 0 for the end itself.
} HolmNeedChain;

// Options, to be combined with `|`.
typedef enum HolmLivenessOption {
  // A control edge keeps nothing. The caller must then keep the order that it
  // gave, and leave no edge from a node that goes.
  HOLM_LIVENESS_IGNORES_ORDER = 1 << 0,
  // Record a short chain for all that is live.
  HOLM_LIVENESS_KEEPS_CHAINS = 1 << 1,
} HolmLivenessOption;

// What is live in one op.
typedef struct HolmLiveness HolmLiveness;

// Returns one in which nothing is live. `webs` must not change afterwards.
HolmLiveness *holm_liveness_create(HolmWebs *webs, const HolmOp *root,
                                   uint32_t options);

// The webs that it was made with.
HolmWebs *holm_liveness_webs(const HolmLiveness *liveness);

// Each of these keeps something, and all that it depends on. The op may be
// NULL, and the web 0. `user` ends the chain, and may be NULL.
void holm_liveness_keep_op(HolmLiveness *liveness, HolmOp *op);
void holm_liveness_keep_web(HolmLiveness *liveness, HolmWeb web);
void holm_liveness_keep_value(HolmLiveness *liveness, const HolmValue *value,
                              HolmOp *user);

// Whether something is live.
bool holm_liveness_has_op(const HolmLiveness *liveness, const HolmOp *op);
bool holm_liveness_has_web(const HolmLiveness *liveness, HolmWeb web);

// Whether an operand is a control edge that keeps nothing.
bool holm_liveness_ignores(const HolmLiveness *liveness, const HolmOp *op,
                           size_t operand);

// The chain of something that is live, if chains are kept.
const HolmNeedChain *holm_liveness_chain(const HolmLiveness *liveness,
                                         HolmNeed need);

// ## Sweeping

// What is to become of an op. An array of flags is NULL if none is set.
typedef struct HolmFate {
  bool *erased_operands;
  bool *erased_results;
  bool **erased_args;  // By region.
  bool is_narrowed;    // It stays, and loses some of these.
  bool is_erased;
} HolmFate;

// What is to be removed.
typedef struct HolmSweep {
  HolmLiveness *liveness;
  HolmTable *fates;
  HolmOpList erased_ops;
  HolmOpList narrowed_ops;
} HolmSweep;

// Chooses each dead web among the results of those `ops` that are live, and all
// dead ops and webs that are connected to one. Other dead code stays.
HolmSweep holm_sweep_plan(HolmLiveness *liveness, HolmOpList ops);

// The fate of an op.
static inline HolmFate *holm_sweep_fate(const HolmSweep *sweep,
                                        const HolmOp *op) {
  return (HolmFate *)holm_table_op(sweep->fates, op);
}

// Removes all that, and brings attributes and function types up to date.
void holm_sweep_apply(const HolmSweep *sweep);

HOLM_END_DECLS

#endif  // HOLM_SDK_LIVENESS_H_
