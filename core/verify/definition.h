// Checks of one op against its HolmOpDef. Each reports the first error.

#ifndef HOLM_CORE_VERIFY_DEFINITION_H_
#define HOLM_CORE_VERIFY_DEFINITION_H_

#include "core/ir/ir.h"

HOLM_BEGIN_DECLS

enum { HOLM_NUM_KNOWN_PAIRS = 64 };

typedef struct HolmOpPair {
  const HolmOpInfo *outer;
  const HolmOpInfo *inner;
} HolmOpPair;

// Pairs of ops that were found to fit, which spares most a comparison of names.
// It starts zeroed.
typedef struct HolmKnownPairs {
  HolmOpPair parents[HOLM_NUM_KNOWN_PAIRS];
  HolmOpPair terminators[HOLM_NUM_KNOWN_PAIRS];
} HolmKnownPairs;

// Its attributes, and how many operands, results and regions it has. The result
// depends only on those and on its name.
bool holm_verify_shape(const HolmOp *op);

// Whether holm_verify_structure has anything to check.
static inline bool holm_has_structure(const HolmOp *op) {
  const HolmOpInfo *info = HOLM_AT(op->info);
  return op->num_regions || op->has_successors || info->num_successors ||
         info->parents.size ||
         info->traits & (HOLM_TRAIT_TERMINATOR | HOLM_TRAIT_SYMBOL);
}

// Its regions, successors and parent. Its shape must be valid.
bool holm_verify_structure(const HolmOp *op, HolmKnownPairs *known);

// That each of its blocks ends as it should.
bool holm_verify_terminators(const HolmOp *op, HolmKnownPairs *known);

HOLM_END_DECLS

#endif  // HOLM_CORE_VERIFY_DEFINITION_H_
