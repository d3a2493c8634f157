// Finding and erasing what goes with the dead values of loops.

#include "holm/analyses/calls.h"
#include "holm/dialects/func.h"
#include "holm/sdk/lanes.h"
#include "plugins/passes/control_flow/prune_loops/pruner.h"

typedef struct Sweep {
  Pruner *pruner;
  HOLM_LIST(Route *) pending_routes;
} Sweep;

// ## Condemning

static void condemn_op_if_dead(Pruner *pruner, HolmOp *op) {
  if (!op || needs_op(pruner->needs, op) || fate_of(pruner, op)->is_erased)
    return;
  fate_of(pruner, op)->is_erased = true;
  HOLM_PUSH(pruner->arena, &pruner->erased_ops, op);
}

static void condemn_route_if_dead(Sweep *sweep, Route *route) {
  if (!route || route->is_live || route->is_erased) return;
  route->is_erased = true;
  HOLM_PUSH(sweep->pruner->arena, &sweep->pending_routes, route);
}

// An op that goes as a whole leaves its routes to the others that share them.
static void condemn_if_dead(Sweep *sweep, HolmOp *op, Route *route) {
  if (op && !needs_op(sweep->pruner->needs, op)) {
    condemn_op_if_dead(sweep->pruner, op);
  } else {
    condemn_route_if_dead(sweep, route);
  }
}

static void condemn_producer_if_dead(Sweep *sweep, const HolmValue *value) {
  condemn_if_dead(sweep, holm_value_op(value),
                  route_of_value(sweep->pruner->routes, value));
}

// All users of a dead value are dead.
static void condemn_users(Sweep *sweep, const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    HolmOp *user = holm_use_op(use);
    size_t index = holm_use_index(use);
    if (only_orders(user, index)) continue;
    condemn_if_dead(sweep, user,
                    route_of_operand(sweep->pruner->routes, user, index));
  }
}

static size_t num_outputs(const HolmOp *op) {
  return holm_op_is(op, HOLM_FUNC) ? holm_block_num_args(holm_func_body(op))
                                   : holm_op_num_results(op);
}

static void narrow(Pruner *pruner, const Stop *stop) {
  Fate *fate = fate_of(pruner, stop->op);
  if (!fate->erased_operands && !fate->erased_outputs)
    HOLM_PUSH(pruner->arena, &pruner->narrowed_ops, stop->op);
  bool **flags = stop->value ? &fate->erased_outputs : &fate->erased_operands;
  if (!*flags) {
    *flags = HOLM_NEW(
        pruner->arena, bool,
        stop->value ? num_outputs(stop->op) : holm_op_num_operands(stop->op));
  }
  (*flags)[stop->index] = true;
}

static void spread_from_route(Sweep *sweep, const Route *route) {
  Pruner *pruner = sweep->pruner;
  FOR_STOPS(stop, route) {
    if (!needs_op(pruner->needs, stop->op)) {
      condemn_op_if_dead(pruner, stop->op);
      continue;
    }
    narrow(pruner, stop);
    if (stop->value) {
      condemn_users(sweep, stop->value);
    } else {
      condemn_producer_if_dead(sweep, holm_op_operand(stop->op, stop->index));
    }
  }
}

static void spread_from_op(Sweep *sweep, const HolmOp *op) {
  condemn_op_if_dead(sweep->pruner, holm_op_parent(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (!only_orders(op, i))
      condemn_producer_if_dead(sweep, holm_op_operand(op, i));
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    condemn_users(sweep, holm_op_result(op, i));
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      HOLM_FOR_OPS (child, block) condemn_op_if_dead(sweep->pruner, child);
    }
  }
}

void condemn_dead_routes(Pruner *pruner) {
  Sweep sweep = {.pruner = pruner};
  for (size_t i = 0; i < pruner->loops.size; i++) {
    const HolmOp *loop = pruner->loops.data[i];
    if (!needs_op(pruner->needs, loop)) continue;
    for (size_t j = 0; j < holm_op_num_results(loop); j++) {
      condemn_route_if_dead(
          &sweep, route_of_value(pruner->routes, holm_op_result(loop, j)));
    }
  }
  size_t num_done = 0;
  while (sweep.pending_routes.size || num_done < pruner->erased_ops.size) {
    if (num_done < pruner->erased_ops.size) {
      spread_from_op(&sweep, pruner->erased_ops.data[num_done++]);
    } else {
      spread_from_route(&sweep, HOLM_POP(&sweep.pending_routes));
    }
  }
}

// ## Erasing

static void erase_operands(Pruner *pruner, HolmOp *op, const bool *erase) {
  HolmArena *arena = pruner->arena;
  size_t count = holm_op_num_operands(op);
  holm_lanes_renumber(arena, op, "_input_hostmem", erase, count);
  if (!is_loop(op) && functions_run_by(pruner->functions, op).size) {
    HolmSpan passed = holm_call_arguments(op);
    holm_lanes_renumber(arena, op, HOLM_LANES_READ_ONLY_ATTR, erase, count);
    holm_lanes_filter_list(arena, op, "Tin", erase + passed.start,
                           passed.count);
    holm_lanes_filter_list(arena, op, "arg_attrs", erase, count);
  }
  holm_op_erase_operands(op, erase);
}

// TensorFlow's gradients leave lists of shapes behind that are too long or too
// short. Their first entries are still those of the first results.
static void filter_stale_shapes(HolmArena *arena, HolmOp *op, const char *name,
                                const bool *erase) {
  size_t count = holm_op_num_results(op);
  size_t size = holm_attr_items(holm_op_attr(op, name)).size;
  if (size == count) return;
  bool *flags = HOLM_NEW(arena, bool, size);
  for (size_t i = 0; i < size; i++) flags[i] = i >= count || erase[i];
  holm_lanes_filter_list(arena, op, name, flags, size);
}

static void erase_results(HolmArena *arena, HolmOp *op, const bool *erase) {
  size_t count = holm_op_num_results(op);
  if (!holm_op_num_regions(op)) {
    filter_stale_shapes(arena, op, "output_shapes", erase);
    filter_stale_shapes(arena, op, "_output_shapes", erase);
  }
  holm_lanes_renumber(arena, op, "_output_hostmem", erase, count);
  holm_lanes_filter_list(arena, op, "res_attrs", erase, count);
  holm_lanes_erase_outputs(arena, op, erase);
}

// Its return has lost its operands already.
static void narrow_function(Pruner *pruner, HolmOp *func) {
  HolmArena *arena = pruner->arena;
  HolmBlock *body = holm_func_body(func);
  const HolmOp *end = holm_block_last(body);
  const bool *arguments = fate_of(pruner, func)->erased_outputs;
  const bool *results = fate_of(pruner, end)->erased_operands;
  functions_note_loss(pruner->functions, func, arguments, results);
  if (arguments) {
    size_t count = holm_block_num_args(body);
    holm_lanes_filter_list(arena, func, "arg_attrs", arguments, count);
    holm_lanes_filter_list(arena, func, "tf._input_shapes", arguments, count);
    holm_block_erase_args(body, arguments);
  }
  if (results) {
    holm_lanes_filter_list(arena, func, "res_attrs", results,
                           holm_type_results(holm_func_type(func)).size);
  }
  HolmTypeList inputs = {0};
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    HOLM_PUSH(arena, &inputs, holm_value_type(holm_block_arg(body, i)));
  const HolmType *type =
      holm_type_function(holm_op_context(func), inputs,
                         holm_value_types(arena, holm_op_operands(arena, end)));
  holm_op_set_attr(func, "function_type", holm_attr_of_type(type));
}

static void erase_outputs(Pruner *pruner, HolmOp *op) {
  const bool *erase = fate_of(pruner, op)->erased_outputs;
  if (holm_op_is(op, HOLM_FUNC)) {
    narrow_function(pruner, op);
  } else if (erase) {
    erase_results(pruner->arena, op, erase);
  } else if (holm_op_is(op, HOLM_FUNC_RETURN) &&
             !fate_of(pruner, holm_op_parent(op))->erased_outputs) {
    narrow_function(pruner, holm_op_parent(op));
  }
}

// Dead things use each other in cycles, so all uses go before any definition.
void erase_condemned(Pruner *pruner) {
  HolmOpList outermost = {0};
  for (size_t i = 0; i < pruner->erased_ops.size; i++) {
    HolmOp *op = pruner->erased_ops.data[i];
    if (fate_of(pruner, holm_op_parent(op))->is_erased) continue;
    holm_op_drop_operands(op);
    HOLM_PUSH(pruner->arena, &outermost, op);
  }
  HolmOpList narrowed = pruner->narrowed_ops;
  for (size_t i = 0; i < narrowed.size; i++) {
    const bool *erase = fate_of(pruner, narrowed.data[i])->erased_operands;
    if (erase) erase_operands(pruner, narrowed.data[i], erase);
  }
  for (size_t i = 0; i < outermost.size; i++) holm_op_erase(outermost.data[i]);
  for (size_t i = 0; i < narrowed.size; i++)
    erase_outputs(pruner, narrowed.data[i]);
}
