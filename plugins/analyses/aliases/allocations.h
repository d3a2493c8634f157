// The resources behind ops that open or make one.

#ifndef HOLM_PLUGINS_ANALYSES_ALIASES_ALLOCATIONS_H_
#define HOLM_PLUGINS_ANALYSES_ALIASES_ALLOCATIONS_H_

#include "plugins/analyses/aliases/sets.h"

typedef struct Allocations Allocations;

Allocations *allocations_create(Sets *sets);

// The resource that a result of `op` names, or NULL if `op` does not say that
// it allocates that result.
Resource *allocations_find(Allocations *allocations, const HolmOp *op,
                           size_t result);

// The resource that an argument with `tf_saved_model.bound_input = symbol` is.
Resource *allocations_global(Allocations *allocations, const HolmAttr *symbol,
                             HolmLoc loc);

// Once all ops have been seen, gives one meaning to the resources of one name
// whose containers and devices do not clearly differ.
void allocations_finish(Allocations *allocations);

#endif  // HOLM_PLUGINS_ANALYSES_ALIASES_ALLOCATIONS_H_
