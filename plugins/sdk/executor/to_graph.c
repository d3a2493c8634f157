#include "holm/sdk/to_graph.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"

// The return of a function that is one block and not yet a graph, or NULL.
static HolmOp *return_to_convert(const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  if (!body || holm_block_next(body) || holm_tf_executor_graph_of(func))
    return NULL;
  HolmOp *last = holm_block_last(body);
  return holm_op_is(last, HOLM_FUNC_RETURN) ? last : NULL;
}

static bool check_returns_data(const HolmOp *return_op) {
  size_t num_data = holm_tf_executor_num_data_operands(return_op);
  return num_data == holm_op_num_operands(return_op) ||
         holm_op_error(return_op,
                       "returns a control as operand #%zu, but a graph can "
                       "give only data",
                       num_data);
}

static bool check_ops_can_move(const HolmBlock *body) {
  HOLM_FOR_OPS (op, body) {
    if (holm_op_is(op, HOLM_TFL_CONTROL_NODE))
      return holm_op_error(op,
                           "must stay directly in its function, so that cannot "
                           "become a graph; convert before pinning");
  }
  return true;
}

// Moves all ops before `return_op` into an island that yields its operands.
static HolmOp *wrap_in_island(HolmArena *arena, HolmOp *return_op,
                              HolmLoc loc) {
  HolmOp *island = holm_island_create(arena, return_op, loc, (HolmValueList){0},
                                      holm_op_operands(arena, return_op));

  HolmOp *yield = holm_tf_executor_terminator(island);
  HOLM_FOR_OPS (op, holm_op_block(island)) {
    if (op == island) break;
    holm_op_move_before(op, yield);
  }
  return island;
}

// Moves `island` into a graph that fetches its outputs, or else its control.
static HolmOp *wrap_in_graph(HolmArena *arena, HolmOp *island) {
  HolmValueList fetched = holm_op_results(arena, island);
  HolmValueList outputs = {fetched.data, fetched.size - 1, 0};
  HolmOpSpec spec = {.name = HOLM_TF_EXECUTOR_GRAPH,
                     .loc = holm_op_loc(island),
                     .result_types = holm_value_types(arena, outputs)};
  HolmOpSpec fetch = {.name = HOLM_TF_EXECUTOR_FETCH,
                      .loc = spec.loc,
                      .operands = outputs.size ? outputs : fetched};
  HolmOp *graph = holm_op_create_with_body(island, &spec, &fetch);
  holm_op_move_before(island, holm_tf_executor_terminator(graph));
  return graph;
}

bool holm_func_to_graph(HolmOp *func) {
  HolmOp *return_op = return_to_convert(func);
  if (!return_op) return true;
  if (!check_returns_data(return_op) ||
      !check_ops_can_move(holm_func_body(func)))
    return false;

  if (holm_func_has_named_nodes(func)) holm_edges_defer(func);
  HolmArena *arena = holm_arena_create();
  HolmOp *island = wrap_in_island(arena, return_op, holm_op_loc(func));
  const HolmOp *graph = wrap_in_graph(arena, island);
  holm_op_set_operands(return_op, holm_op_results(arena, graph));
  holm_arena_destroy(arena);
  return true;
}
