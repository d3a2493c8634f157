#include "plugins/passes/control_flow/prune_loops/routes.h"

#include "holm/analyses/calls.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/lanes.h"

struct Routes {
  HolmArena *arena;
  // For a value, its Stop. For an op, an array with one for each operand.
  HolmTable *stops;
  HolmValueList scratch;
};

static Route *whole(Stop *stop) {
  if (!stop || !stop->next) return NULL;
  for (; stop->parent; stop = stop->parent) {
    if (stop->parent->parent) stop->parent = stop->parent->parent;
  }
  return stop;
}

Route *route_of_value(Routes *routes, const HolmValue *value) {
  return whole(*(Stop **)holm_table_value(routes->stops, value));
}

Route *route_of_operand(Routes *routes, const HolmOp *op, size_t index) {
  Stop *stops = *(Stop **)holm_table_op(routes->stops, op);
  return stops ? whole(&stops[index]) : NULL;
}

static Stop *at_value(Routes *routes, HolmValue *value) {
  Stop **stop = holm_table_value(routes->stops, value);
  if (*stop) return *stop;
  HolmOp *op = holm_value_op(value);
  *stop = HOLM_NEW(routes->arena, Stop, 1);
  **stop = (Stop){.op = op ? op : holm_block_parent(holm_value_block(value)),
                  .value = value,
                  .next = *stop,
                  .index = (uint32_t)holm_value_index(value)};
  return *stop;
}

static Stop *at_result(Routes *routes, const HolmOp *op, size_t index) {
  return at_value(routes, holm_op_result(op, index));
}

static Stop *at_operand(Routes *routes, HolmOp *op, size_t index) {
  Stop **stops = holm_table_op(routes->stops, op);
  if (!*stops) *stops = HOLM_NEW(routes->arena, Stop, holm_op_num_operands(op));
  Stop *stop = &(*stops)[index];
  if (!stop->next)
    *stop = (Stop){.op = op, .next = stop, .index = (uint32_t)index};
  return stop;
}

static void join(Stop *a, Stop *b) {
  a = whole(a);
  b = whole(b);
  if (!a || !b || a == b) return;
  Stop *after_a = a->next;
  a->next = b->next;
  b->next = after_a;
  b->parent = a;
}

static void join_results(Routes *routes, const HolmOp *op, HolmOp *terminator,
                         size_t count) {
  for (size_t i = 0; i < count; i++)
    join(at_result(routes, op, i), at_operand(routes, terminator, i));
}

static void add_lane_inputs(Routes *routes, HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    HolmValue *lane = holm_lane_of_operand(op, i);
    if (lane) join(at_value(routes, lane), at_operand(routes, op, i));
  }
}

static void add_lanes(Routes *routes, HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HolmValueList *outputs = &routes->scratch;
    holm_lane_collect_outputs(routes->arena, holm_op_result(op, i), outputs);
    while (outputs->size)
      join(at_result(routes, op, i), at_value(routes, HOLM_POP(outputs)));
  }
  add_lane_inputs(routes, op);
  for (size_t i = 0; i < holm_op_num_regions(op); i++)
    add_lane_inputs(routes, holm_block_last(holm_op_body(op, i)));
}

static void add_callees(Routes *routes, HolmOp *op, HolmOpList callees) {
  HolmSpan passed = holm_call_arguments(op);
  for (size_t i = 0; i < callees.size; i++) {
    const HolmBlock *body = holm_func_body(callees.data[i]);
    for (size_t j = 0; j < passed.count; j++) {
      join(at_value(routes, holm_block_arg(body, j)),
           at_operand(routes, op, passed.start + j));
    }
    if (is_loop(op) && i == LOOP_COND) {
      join_results(routes, op, op, passed.count);
    } else {
      join_results(routes, op, holm_block_last(body), holm_op_num_results(op));
    }
  }
}

// An island that wraps an op must go on yielding exactly that op's results.
static void add_island(Routes *routes, const HolmOp *island) {
  HolmOp *yield = holm_block_last(holm_tf_executor_body(island));
  const HolmOp *op = holm_tf_executor_wrapped_op(island);
  for (size_t i = 0; i < holm_op_num_operands(yield); i++) {
    Route *inner = op ? route_of_value(routes, holm_op_result(op, i)) : NULL;
    if (op && !inner) continue;
    join(at_result(routes, island, i), at_operand(routes, yield, i));
    join(inner, at_result(routes, island, i));
  }
}

// What such a function returns goes nowhere, and so is a route by itself.
static void add_whole_graph(Routes *routes, const HolmOp *func) {
  HolmOp *end = holm_block_last(holm_func_body(func));
  if (!holm_op_is(end, HOLM_FUNC_RETURN)) return;
  for (size_t i = 0; i < holm_op_num_operands(end); i++)
    at_operand(routes, end, i);
}

Routes *routes_find(HolmArena *arena, Functions *functions, HolmOp *module) {
  Routes *routes = HOLM_NEW(arena, Routes, 1);
  routes->arena = arena;
  routes->stops = holm_table_create(arena, sizeof(Stop *));
  HOLM_WALK (op, module) {
    if (holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) {
      add_island(routes, op);
    } else if (holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH)) {
      join_results(routes, op, holm_block_last(holm_tf_executor_body(op)),
                   holm_op_num_results(op));
    } else if (holm_op_is(op, HOLM_FUNC) && holm_tf_executor_graph_of(op) &&
               holm_op_attr(op, HOLM_TF_WHOLE_GRAPH_ATTR)) {
      add_whole_graph(routes, op);
    } else if (functions_run_by(functions, op).size) {
      add_callees(routes, op, functions_run_by(functions, op));
    } else if (holm_has_lanes(op) && !has_custom_gradient(op)) {
      add_lanes(routes, op);
    }
  }
  return routes;
}
