// The ops that a rewriter has yet to look at.

#ifndef HOLM_CORE_REWRITE_WORKLIST_H_
#define HOLM_CORE_REWRITE_WORKLIST_H_

#include "holm/ir.h"

HOLM_BEGIN_DECLS

typedef struct HolmWorklist HolmWorklist;

// Returns a list of all ops inside `root`. Until it is closed, it listens to
// the context and gains the ops near each edit.
HolmWorklist *holm_worklist_open(HolmArena *arena, HolmOp *root);

void holm_worklist_close(HolmWorklist *list);

// The number of ops, operands and results that it was opened with.
size_t holm_worklist_initial_size(const HolmWorklist *list);

// Removes and returns the next op, or NULL if there is none.
HolmOp *holm_worklist_take(HolmWorklist *list);

// Puts back the op that was taken last, unless it has been erased. Returns it,
// or NULL.
HolmOp *holm_worklist_put_back(HolmWorklist *list);

HOLM_END_DECLS

#endif  // HOLM_CORE_REWRITE_WORKLIST_H_
