// Which functions may change their signatures along with the ops that run them,
// and private copies of those that may not.

#ifndef HOLM_SDK_SHARING_H_
#define HOLM_SDK_SHARING_H_

#include "holm/analyses/calls.h"

HOLM_BEGIN_DECLS

// A symbol reference for each time that the attributes of `op` name a symbol.
HolmAttrList holm_op_references(HolmArena *arena, const HolmOp *op);

// Whether `func` is public or an entry of a model, or has to match another as a
// gradient does.
bool holm_func_is_tied(const HolmOp *func);

// Adds a private copy of `func` that has no such ties at the end of its module,
// under a fresh name that starts with `name`, and returns it.
HolmOp *holm_func_add_copy(HolmSymbols *symbols, const HolmOp *func,
                           HolmStr name);

// Who relies on each function of a module. It counts the copies that it makes.
typedef struct HolmSharing HolmSharing;

// Returns one for a module that has not changed since `calls` was computed.
HolmSharing *holm_sharing_create(HolmArena *arena, const HolmCalls *calls,
                                 HolmOp *module);

// Whether `func` must keep its signature: it is tied, is named by an op that is
// not editable, or is named by none.
bool holm_sharing_is_fixed(const HolmSharing *sharing, const HolmOp *func);

// Whether it is fixed, or is named more than once.
bool holm_sharing_is_shared(const HolmSharing *sharing, const HolmOp *func);

// Makes one body of an editable op a new private copy of its function, under a
// fresh name that starts with `name`. Returns the copy.
HolmOp *holm_sharing_copy_callee(HolmSharing *sharing, HolmOp *op, size_t body,
                                 HolmStr name);

HOLM_END_DECLS

#endif  // HOLM_SDK_SHARING_H_
