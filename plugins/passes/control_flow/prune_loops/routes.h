// Routes: lanes that also lead through functions, graphs and islands.
//
//   tf.While              operand, an argument of each function, what the body
//                         returns, result
//   tf.If, tf.Case, call  operand, an argument of each function; and apart from
//                         that: what each function returns, result
//   graph, island         what it fetches or yields, result
//
// The lanes of plugins/lib/lanes.h are routes too. Routes that meet, as in a
// function with two callers, are one. A route can only be removed as a whole.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_ROUTES_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_ROUTES_H_

#include "plugins/passes/control_flow/prune_loops/functions.h"

typedef struct Routes Routes;

// An operand that goes into a route, or a value that comes out of it. One stop
// of each route stands for the whole.
typedef struct Stop {
  HolmOp *op;        // With the operand, the result or the block argument.
  HolmValue *value;  // NULL for an operand.
  struct Stop *parent;
  struct Stop *next;  // The stops of a route form a ring.
  uint32_t index;
  bool is_live;  // These two are kept only for the whole.
  bool is_erased;
} Stop;

typedef Stop Route;

// Visits the stops of a route.
#define FOR_STOPS(stop, route)             \
  for (const Stop *stop = (route); (stop); \
       (stop) = (stop)->next == (route) ? NULL : (stop)->next)

Routes *routes_find(HolmArena *arena, Functions *functions, HolmOp *module);

// The route that a value comes out of, or NULL.
Route *route_of_value(Routes *routes, const HolmValue *value);

// The route that an operand goes into, or NULL.
Route *route_of_operand(Routes *routes, const HolmOp *op, size_t index);

static inline bool is_loop(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_WHILE) || holm_op_is(op, HOLM_TF_WHILE_REGION);
}

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_ROUTES_H_
