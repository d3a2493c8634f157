// The ways in which a value goes unchanged from one place in a module to
// another: through control flow, the nodes of a graph, and the functions that
// TensorFlow's runtime calls for an op.

#ifndef HOLM_PLUGINS_PASSES_SHAPES_LIB_LINKS_H_
#define HOLM_PLUGINS_PASSES_SHAPES_LIB_LINKS_H_

#include "holm/analyses/calls.h"

// What reaches `target`.
typedef struct Link {
  HolmOp *user;  // With NULL, any value of the type `bound`.
  size_t operand;
  HolmValue *target;
  // Beside a user: a type whose shape the target must allow too, or NULL.
  const HolmType *bound;
  bool is_exact;      // Whether both ends must have the same type.
  struct Link *next;  // With the same user.
} Link;

// An op of the module. Most islands only hand on the results of the one op that
// they wrap. Such an island and its yield have no steps and no links.
typedef struct Step {
  HolmOp *op;
  HolmOp *island;  // If it is of that kind, or NULL.
} Step;

typedef struct Links {
  HolmArena *arena;
  const HolmCalls *calls;
  HOLM_LIST(Step) steps;  // Each op before those in its regions.
  HolmMap *members;       // A HolmSpan of steps for each op in a module.
  HOLM_LIST(Link *) all;
  HolmTable *by_user;
  HolmTable *is_target;
  HolmTable *num_callers;  // For a function, the references that have links.
} Links;

// Finds them. A function that can also be called from elsewhere gets a link
// from nowhere for each argument.
Links *links_find(HolmArena *arena, const HolmCalls *calls, HolmOp *module);

// The first link whose user is `op`, or NULL.
static inline Link *links_from(const Links *links, const HolmOp *op) {
  return *(Link **)holm_table_op(links->by_user, op);
}

// Whether all that reaches `value` comes by links, or through a step's island.
static inline bool links_reach(const Links *links, const HolmValue *value) {
  return *(bool *)holm_table_value(links->is_target, value);
}

// What follows is shared by the files that find links.

void links_add(Links *links, Link link);

// Notes that one reference to `func` has all its links.
void links_count_caller(Links *links, const HolmOp *func);

// Adds those of an op that hands values to functions, and is no control flow.
void links_add_closures(Links *links, HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_SHAPES_LIB_LINKS_H_
