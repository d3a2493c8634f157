// Finding ops by name. Neither holm/plugin.h nor holm/holm.h includes this.

#ifndef HOLM_FIND_H_
#define HOLM_FIND_H_

#include "holm/arena.h"

HOLM_BEGIN_DECLS

// The ops in `root`, itself included, that have the full name `name`, in
// post-order. It takes constant time if the context has never had such an op.
HOLM_API HolmOpList holm_ops_named(HolmArena *arena, HolmOp *root,
                                   const char *name);

HOLM_END_DECLS

#endif  // HOLM_FIND_H_
