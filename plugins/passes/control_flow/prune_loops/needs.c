// A live op keeps the op around it, the ends of its blocks, and its operands.
// But an operand that goes into a route is kept only if the route is live too.

#include "plugins/passes/control_flow/prune_loops/needs.h"

#include "holm/dialects/tf_executor.h"

struct Needs {
  HolmArena *arena;
  Routes *routes;
  const HolmOp *module;
  HolmTable *is_live;
  HolmOpList new_ops;  // Live, and not followed yet.
  HOLM_LIST(Route *) new_routes;
};

Needs *needs_create(HolmArena *arena, Routes *routes, const HolmOp *module) {
  Needs *needs = HOLM_NEW(arena, Needs, 1);
  *needs = (Needs){.arena = arena,
                   .routes = routes,
                   .module = module,
                   .is_live = holm_table_create(arena, sizeof(bool))};
  return needs;
}

bool needs_op(Needs *needs, const HolmOp *op) {
  return *(bool *)holm_table_op(needs->is_live, op);
}

bool only_orders(const HolmOp *op, size_t index) {
  const HolmValue *value = holm_op_operand(op, index);
  return holm_tf_executor_is_control(value) && holm_value_op(value) &&
         holm_value_block(value) == holm_op_block(op) &&
         holm_op_is(holm_op_parent(op), HOLM_TF_EXECUTOR_GRAPH);
}

static void mark_op(Needs *needs, HolmOp *op) {
  if (!op || needs_op(needs, op)) return;
  *(bool *)holm_table_op(needs->is_live, op) = true;
  HOLM_PUSH(needs->arena, &needs->new_ops, op);
}

static void mark_route(Needs *needs, Route *route) {
  if (!route || route->is_live) return;
  route->is_live = true;
  HOLM_PUSH(needs->arena, &needs->new_routes, route);
}

static void mark_value(Needs *needs, const HolmValue *value) {
  mark_op(needs, holm_value_op(value));
  mark_route(needs, route_of_value(needs->routes, value));
}

static void follow_op(Needs *needs, const HolmOp *op) {
  if (op != needs->module) mark_op(needs, holm_op_parent(op));
  mark_op(needs, holm_tf_executor_wrapped_op(op));
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i))
      mark_op(needs, holm_block_last(block));
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const Route *route = route_of_operand(needs->routes, op, i);
    if (route ? route->is_live : !only_orders(op, i))
      mark_value(needs, holm_op_operand(op, i));
  }
}

static void follow_route(Needs *needs, const Route *route) {
  FOR_STOPS(stop, route) {
    if (!stop->value && needs_op(needs, stop->op))
      mark_value(needs, holm_op_operand(stop->op, stop->index));
  }
}

static void follow_all(Needs *needs) {
  while (needs->new_ops.size || needs->new_routes.size) {
    if (needs->new_ops.size) {
      follow_op(needs, HOLM_POP(&needs->new_ops));
    } else {
      follow_route(needs, HOLM_POP(&needs->new_routes));
    }
  }
}

void needs_keep_op(Needs *needs, HolmOp *op) {
  mark_op(needs, op);
  follow_all(needs);
}

void needs_keep_value(Needs *needs, const HolmValue *value) {
  mark_value(needs, value);
  follow_all(needs);
}

void needs_keep_route(Needs *needs, Route *route) {
  mark_route(needs, route);
  follow_all(needs);
}
