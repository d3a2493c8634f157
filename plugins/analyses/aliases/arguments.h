// Gives arguments their meanings, from what is handed to them.
//
// An argument of a region means all that it can be given. Those of a function
// are different resources, as TensorFlow's runtime requires, unless some call
// shows otherwise. Merging what all callers pass would make f(a, b) and f(b, a)
// look like f(a, a).

#ifndef HOLM_PLUGINS_ANALYSES_ALIASES_ARGUMENTS_H_
#define HOLM_PLUGINS_ANALYSES_ALIASES_ARGUMENTS_H_

#include "plugins/analyses/aliases/origins.h"

typedef struct Arguments Arguments;

// All members must have been added to `origins`.
Arguments *arguments_create(Origins *origins);

// Settles the arguments of a function, after all calls of it have been added.
void arguments_settle_function(Arguments *arguments, const HolmOp *func,
                               bool is_recursive);

// Adds an op that hands handles to regions or callees, after those around it.
void arguments_add_passer(Arguments *arguments, const HolmOp *op);

#endif  // HOLM_PLUGINS_ANALYSES_ALIASES_ARGUMENTS_H_
