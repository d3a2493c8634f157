// Which ops and routes are live: those that something kept depends on.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_NEEDS_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_NEEDS_H_

#include "plugins/passes/control_flow/prune_loops/routes.h"

typedef struct Needs Needs;

// Returns one in which nothing is live.
Needs *needs_create(HolmArena *arena, Routes *routes, const HolmOp *module);

// Each of these keeps something, and all that it depends on. A route may be
// NULL.
void needs_keep_op(Needs *needs, HolmOp *op);
void needs_keep_value(Needs *needs, const HolmValue *value);
void needs_keep_route(Needs *needs, Route *route);

bool needs_op(Needs *needs, const HolmOp *op);

// Whether an operand is a control edge between two nodes of one graph. It gives
// an order, and is no reason to keep an op that has no effects.
bool only_orders(const HolmOp *op, size_t index);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_NEEDS_H_
