#include "plugins/analyses/aliases/origins.h"

#include "holm/dialects/func.h"
#include "holm/sdk/union_find.h"

typedef struct Handle {
  Set *origins;
  const HolmValue *argument;  // The one that it is sure to be, or NULL.
} Handle;

Origins origins_create(Sets *sets, const HolmCalls *calls) {
  return (Origins){sets, allocations_create(sets), calls,
                   holm_table_create(sets->arena, sizeof(Handle))};
}

static Handle *entry_of(const Origins *origins, const HolmValue *value) {
  return holm_table_value(origins->handles, value);
}

Set *origins_of(const Origins *origins, const HolmValue *handle) {
  return entry_of(origins, handle)->origins;
}

static Handle unknown_handle(Origins *origins, const HolmValue *value) {
  Resource *own = resource_create(origins->sets, HOLM_RESOURCE_FRESH,
                                  holm_str(""), holm_value_loc(value));
  return (Handle){set_union(origins->sets, own->alone, &origins->sets->unknown),
                  NULL};
}

static Handle argument_handle(Origins *origins, const HolmValue *argument) {
  Resource *own = resource_create(origins->sets, HOLM_RESOURCE_ARGUMENT,
                                  holm_str(""), holm_value_loc(argument));
  return (Handle){own->alone, argument};
}

// A result that has not been reached yet is used before its definition.
static Handle handle_of(Origins *origins, const HolmValue *value) {
  Handle *entry = entry_of(origins, value);
  if (entry->origins) return *entry;
  const HolmBlock *block = holm_value_block(value);
  if (holm_value_op(value)) return unknown_handle(origins, value);
  *entry = block == holm_region_first(holm_block_region(block))
               ? argument_handle(origins, value)
               : unknown_handle(origins, value);
  return *entry;
}

static Set *with_operand(Origins *origins, Set *set, const HolmOp *op,
                         size_t index) {
  return set_union(origins->sets, set,
                   handle_of(origins, holm_op_operand(op, index)).origins);
}

// What a region of one block gives for a result, or NULL.
static const HolmValue *yielded(const HolmBlock *body, size_t result) {
  const HolmOp *terminator =
      body && !holm_block_next(body) ? holm_block_terminator(body) : NULL;
  return terminator && result < holm_op_num_operands(terminator)
             ? holm_op_operand(terminator, result)
             : NULL;
}

// The position of the input that `body` gives back for a result of `op`, or
// SIZE_MAX. A function that is still to be followed gives back none.
static size_t returned_input(const Origins *origins, const HolmOp *op,
                             const HolmBlock *body, size_t result) {
  const HolmValue *value = yielded(body, result);
  if (value && holm_value_op(value)) value = entry_of(origins, value)->argument;
  size_t first = holm_flow_of(op)->num_own_args;
  return value && holm_value_block(value) == body &&
                 holm_value_index(value) >= first
             ? holm_value_index(value) - first
             : SIZE_MAX;
}

static const HolmBlock *loop_body(const Origins *origins, const HolmOp *loop) {
  const HolmRegion *region = holm_flow_region(origins->calls->symbols, loop,
                                              holm_flow_num_bodies(loop) - 1);
  return region ? holm_region_first(region) : NULL;
}

bool is_loop(const HolmOp *op) {
  return holm_flow_is_loop(op) && holm_flow_num_bodies(op) &&
         holm_flow_inputs(op).count == holm_op_num_results(op);
}

// Values that the body moves to each other's positions share their origins.
static void follow_loop(Origins *origins, const HolmOp *loop) {
  HolmArena *arena = origins->sets->arena;
  const HolmBlock *body = loop_body(origins, loop);
  size_t count = holm_op_num_results(loop);
  HolmUnionFind positions = holm_union_find_create(arena, count);
  bool *is_replaced = HOLM_NEW(arena, bool, count);
  for (size_t i = 0; i < count; i++) {
    if (!holm_tf_is_handle(holm_op_result(loop, i))) continue;
    size_t from = returned_input(origins, loop, body, i);
    is_replaced[i] = from >= count;
    if (!is_replaced[i]) holm_union_find_join(&positions, i, from);
  }
  Set **sets = HOLM_NEW(arena, Set *, count);
  for (size_t i = 0; i < count; i++) {
    if (!holm_tf_is_handle(holm_op_result(loop, i))) continue;
    Set **set = &sets[holm_union_find_root(&positions, i)];
    *set = with_operand(origins, *set, loop, holm_flow_inputs(loop).start + i);
    if (is_replaced[i])
      *set = set_union(origins->sets, *set, &origins->sets->unknown);
  }
  for (size_t i = 0; i < count; i++) {
    if (holm_tf_is_handle(holm_op_result(loop, i)))
      entry_of(origins, holm_op_result(loop, i))->origins =
          sets[holm_union_find_root(&positions, i)];
  }
}

static Handle follow_call(Origins *origins, const HolmOp *op, size_t result) {
  HolmOpList callees = origins->calls->callees(origins->calls, op);
  HolmSpan arguments = holm_call_arguments(op);
  Handle handle = {0};
  for (size_t i = 0; i < callees.size; i++) {
    const HolmBlock *body =
        callees.data[i] ? holm_func_body(callees.data[i]) : NULL;
    size_t from = returned_input(origins, op, body, result);
    if (from >= arguments.count) return (Handle){0};
    if (callees.size == 1 && !arguments.start)
      return handle_of(origins, holm_op_operand(op, from));
    handle.origins =
        with_operand(origins, handle.origins, op, arguments.start + from);
  }
  return handle;
}

static Handle follow_regions(Origins *origins, const HolmOp *op,
                             size_t result) {
  bool runs_one =
      holm_flow_kind(op) == HOLM_FLOW_WRAPPER && !holm_flow_inputs(op).count;
  Handle handle = {0};
  if (!runs_one &&
      (holm_flow_kind(op) != HOLM_FLOW_BRANCH || holm_flow_inputs(op).count))
    return handle;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmValue *value = yielded(holm_op_body(op, i), result);
    if (!value) return (Handle){0};
    if (runs_one) return handle_of(origins, value);
    handle.origins = set_union(origins->sets, handle.origins,
                               handle_of(origins, value).origins);
  }
  return handle;
}

// Returns a zeroed handle if nothing is known.
static Handle follow_result(Origins *origins, const HolmOp *op, size_t result,
                            bool is_in_callee) {
  if (holm_op_num_regions(op)) return follow_regions(origins, op, result);
  if (holm_tf_is_identity(op))
    return handle_of(origins, holm_op_operand(op, result));
  Handle handle = {0};
  if (holm_op_is(op, HOLM_TF_CAST) || holm_op_is(op, "tf.TPUReplicatedInput") ||
      holm_str_starts_with(holm_op_name(op), "tf.TPUPartitionedInput")) {
    for (size_t i = 0; i < holm_op_num_operands(op); i++)
      handle.origins = with_operand(origins, handle.origins, op, i);
    return handle;
  }
  Resource *resource = allocations_find(origins->allocations, op, result);
  if (!resource) return follow_call(origins, op, result);
  resource->is_opened_by_callee |= is_in_callee;
  return (Handle){resource->alone, NULL};
}

static void follow_results(Origins *origins, const HolmOp *op,
                           bool is_in_callee) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmValue *result = holm_op_result(op, i);
    if (!holm_tf_is_handle(result)) continue;
    if (is_loop(op)) {
      follow_loop(origins, op);
      return;
    }
    Handle handle = follow_result(origins, op, i, is_in_callee);
    *entry_of(origins, result) =
        handle.origins ? handle : unknown_handle(origins, result);
  }
}

// Returns whether `op` has handles as arguments of its regions.
static bool follow_region_arguments(Origins *origins, const HolmOp *op) {
  bool has_any = false;
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      for (size_t j = 0; j < holm_block_num_args(block); j++) {
        if (!holm_tf_is_handle(holm_block_arg(block, j))) continue;
        handle_of(origins, holm_block_arg(block, j));
        has_any = true;
      }
    }
  }
  return has_any;
}

// Arguments with one ID, or bound to one global tensor, are one resource.
static void add_parameters(Origins *origins, const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  HolmMap *by_id = NULL;
  for (size_t i = 0; body && i < holm_block_num_args(body); i++) {
    const HolmValue *argument = holm_block_arg(body, i);
    if (!holm_tf_is_handle(argument)) continue;
    const HolmAttr *global =
        holm_func_arg_attr(func, i, "tf_saved_model.bound_input");
    const HolmAttr *id =
        holm_func_arg_attr(func, i, "tf._resource_arg_unique_id");
    Set *set = id && by_id ? holm_map_get(by_id, id) : NULL;
    if (global) {
      set = allocations_global(origins->allocations, global,
                               holm_value_loc(argument))
                ->alone;
    }
    if (!set) set = argument_handle(origins, argument).origins;
    *entry_of(origins, argument) = (Handle){set, argument};
    if (!id) continue;
    if (!by_id) by_id = holm_map_create(origins->sets->arena);
    holm_map_set(by_id, id, set);
  }
}

void origins_add_member(Origins *origins, HolmOp *member, HolmOpList *passers) {
  const HolmCalls *calls = origins->calls;
  bool is_callee = calls->is_called(calls, member);
  if (holm_op_is(member, HOLM_FUNC)) add_parameters(origins, member);
  HOLM_WALK (op, member) {
    follow_results(origins, op, is_callee);
    if (follow_region_arguments(origins, op) ||
        (holm_may_call(op) && calls->callees(calls, op).size))
      HOLM_PUSH(origins->sets->arena, passers, op);
  }
}
