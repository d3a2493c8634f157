// Follows handles through one function at a time, from where they come into it.

#ifndef HOLM_PLUGINS_ANALYSES_ALIASES_ORIGINS_H_
#define HOLM_PLUGINS_ANALYSES_ALIASES_ORIGINS_H_

#include "holm/analyses/calls.h"
#include "plugins/analyses/aliases/allocations.h"

typedef struct Origins {
  Sets *sets;
  Allocations *allocations;
  const HolmCalls *calls;
  HolmTable *handles;
} Origins;

Origins origins_create(Sets *sets, const HolmCalls *calls);

// Follows the handles in a member of the module, after those in its callees.
// Appends, in post-order, the ops that hand some to a region or a callee.
void origins_add_member(Origins *origins, HolmOp *member, HolmOpList *passers);

// The origins of a handle, or NULL if it has not been followed.
Set *origins_of(const Origins *origins, const HolmValue *handle);

// Whether `op` is a loop with a result for each input.
bool is_loop(const HolmOp *op);

#endif  // HOLM_PLUGINS_ANALYSES_ALIASES_ORIGINS_H_
