// The attributes that bear on what an op does. The others are *labels*: they
// name the op or record how a file stored it, and do not make equal ops differ.

#ifndef HOLM_SDK_SIGNIFICANT_ATTRS_H_
#define HOLM_SDK_SIGNIFICANT_ATTRS_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Remembers its answers, and the weights that it has seen.
typedef struct HolmSignificance HolmSignificance;

// Returns one that has seen nothing yet.
HolmSignificance *holm_significance_create(HolmContext *context,
                                           HolmArena *arena);

// Returns the dictionary `attrs` without its labels. Answers that mean the same
// are the same pointer, even if they borrow their weights from different places
// in a model. They are for comparing, and not to be given to an op.
const HolmAttr *holm_significant_attrs(HolmSignificance *self,
                                       const HolmAttr *attrs);

// Whether something that is no use of its results depends on `op` being itself,
// so that an equal op must not replace it.
bool holm_op_is_irreplaceable(const HolmOp *op);

// Readies `equal` to replace `op`. If only `op` is irreplaceable, and only for
// its labels, `equal` gets those. Returns false if both ops have to stay.
bool holm_op_hand_over_labels(const HolmOp *op, HolmOp *equal);

HOLM_END_DECLS

#endif  // HOLM_SDK_SIGNIFICANT_ATTRS_H_
