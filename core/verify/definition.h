// Checks of one op against its HolmOpDef. Each reports the first error.

#ifndef HOLM_CORE_VERIFY_DEFINITION_H_
#define HOLM_CORE_VERIFY_DEFINITION_H_

#include "core/ir/ir.h"

HOLM_BEGIN_DECLS

// The result depends only on the op's name and attributes.
bool holm_verify_attrs(const HolmOp *op);

// Its operands, results, regions, successors and parent. The attributes must be
// valid.
bool holm_verify_structure(const HolmOp *op);

// That each of its blocks ends as it should.
bool holm_verify_terminators(const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_CORE_VERIFY_DEFINITION_H_
