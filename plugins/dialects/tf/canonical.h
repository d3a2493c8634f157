// The canonical forms of control flow.

#ifndef HOLM_DIALECTS_TF_CANONICAL_H_
#define HOLM_DIALECTS_TF_CANONICAL_H_

#include "holm/plugin.h"

// Makes an If or a Case with a constant selector a call. Any other loses its
// `output_shapes`, which the result types repeat.
void tf_canonicalize_conditional(HolmRewriter *rewriter, HolmOp *op);

// Replaces an IfRegion or a CaseRegion with the region that a constant selects.
// Any other loses the results for which all regions yield one outer value.
void tf_canonicalize_conditional_region(HolmRewriter *rewriter, HolmOp *op);

// Casts each operand of a WhileRegion to the type that both regions see.
void tf_canonicalize_while_region(HolmRewriter *rewriter, HolmOp *loop);

#endif  // HOLM_DIALECTS_TF_CANONICAL_H_
