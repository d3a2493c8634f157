// Adding and dropping the inputs and results of an op.

#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/functions.h"
#include "plugins/sdk/control_flow/attributes.h"

bool holm_flow_is_editable(HolmSymbols *symbols, const HolmOp *op) {
  HolmFlowKind kind = holm_flow_kind(op);
  return kind && kind != HOLM_FLOW_PARALLEL && kind != HOLM_FLOW_REPLICATE &&
         !holm_flow_has(op, HOLM_FLOW_FIXED) &&
         !holm_tf_has_custom_gradient(op) && holm_flow_is_regular(symbols, op);
}

static HolmOp *function_of(const HolmOp *op, const HolmBlock *body) {
  return holm_flow_has_callees(op) ? holm_block_parent(body) : NULL;
}

typedef struct Body {
  HolmBlock *block;
  size_t index;  // The first under which the op has it.
} Body;

typedef HOLM_LIST(Body) Bodies;

// Each body once, as two branches may name one function. They are found before
// the op changes, since they do not fit it meanwhile.
static Bodies find_bodies(HolmArena *arena, HolmSymbols *symbols,
                          const HolmOp *op) {
  Bodies bodies = {0};
  HolmMap *seen = holm_map_create(arena);
  for (size_t i = 0; i < holm_flow_num_bodies(op); i++) {
    Body body = {holm_flow_block(symbols, op, i), i};
    if (holm_map_get(seen, body.block)) continue;
    holm_map_set(seen, body.block, body.block);
    HOLM_PUSH(arena, &bodies, body);
  }
  return bodies;
}

static HolmValueList insert(HolmArena *arena, HolmValueList list, size_t at,
                            HolmValueList values) {
  HolmValueList all = {list.data, at, 0};
  HolmValueList joined = {0};
  HOLM_PUSH_ALL(arena, &joined, all);
  HOLM_PUSH_ALL(arena, &joined, values);
  for (size_t i = at; i < list.size; i++)
    HOLM_PUSH(arena, &joined, list.data[i]);
  return joined;
}

// ## Adding

// Replaces `op` with one that has a further result of the type of each value.
static HolmOp *widen(HolmArena *arena, HolmOp *op, HolmValueList values) {
  size_t count = holm_flow_num_results(op);
  HolmValueList old = holm_op_results(arena, op);
  HolmOp *wider = holm_op_recreate(
      op, holm_op_operands(arena, op),
      holm_value_types(arena, insert(arena, old, count, values)));
  for (size_t i = 0; i < old.size; i++)
    holm_value_replace_uses(
        old.data[i], holm_op_result(wider, i < count ? i : i + values.size));
  holm_op_erase(op);
  const HolmControlFlow *flow = holm_flow_of(wider);
  holm_attrs_extend_lists(arena, wider, flow->per_result, count, values.size);
  holm_attrs_extend_counts(wider, flow->result_positions, count, values.size);
  return wider;
}

HolmOp *holm_flow_add_inputs(HolmArena *arena, HolmSymbols *symbols, HolmOp *op,
                             HolmValueList values) {
  const HolmControlFlow *flow = holm_flow_of(op);
  HolmSpan inputs = holm_flow_inputs(op);
  Bodies bodies = find_bodies(arena, symbols, op);
  for (size_t i = 0; i < bodies.size; i++) {
    HolmBlock *body = bodies.data[i].block;
    HolmOp *end = holm_block_last(body);
    bool carries = flow->kind == HOLM_FLOW_LOOP &&
                   (bodies.data[i].index + 1 == holm_flow_num_bodies(op) ||
                    holm_op_num_operands(end) > 1);
    for (size_t j = 0; j < values.size; j++) {
      HolmValue *arg = holm_block_add_arg(body, holm_value_type(values.data[j]),
                                          holm_op_loc(op));
      if (carries) holm_op_add_operand(end, arg);
    }
    if (function_of(op, body)) holm_func_extend(arena, function_of(op, body));
  }
  holm_op_set_operands(op, insert(arena, holm_op_operands(arena, op),
                                  inputs.start + inputs.count, values));
  holm_attrs_extend_lists(arena, op, flow->per_input, inputs.count,
                          values.size);
  return flow->kind == HOLM_FLOW_LOOP || flow->kind == HOLM_FLOW_IDENTITY
             ? widen(arena, op, values)
             : op;
}

HolmOp *holm_flow_add_results(HolmArena *arena, HolmSymbols *symbols,
                              HolmOp *op, HolmValueList values) {
  Bodies bodies = find_bodies(arena, symbols, op);
  HolmValueList added = {values.data, values.size / holm_flow_num_bodies(op),
                         0};
  for (size_t i = 0; i < bodies.size; i++) {
    HolmBlock *body = bodies.data[i].block;
    HolmOp *end = holm_block_last(body);
    HolmValueList own = {values.data + bodies.data[i].index * added.size,
                         added.size, 0};
    holm_op_set_operands(end, insert(arena, holm_op_operands(arena, end),
                                     holm_flow_num_results(op), own));
    if (function_of(op, body)) holm_func_extend(arena, function_of(op, body));
  }
  return widen(arena, op, added);
}

// ## Dropping

void holm_flow_erase_operands(HolmArena *arena, HolmOp *op, const bool *erase) {
  const HolmControlFlow *flow = holm_flow_of(op);
  HolmSpan inputs = holm_flow_inputs(op);
  holm_attrs_filter_lists(arena, op, flow->per_input, erase + inputs.start,
                          inputs.count);
  holm_attrs_renumber(arena, op, flow->operand_positions, erase,
                      holm_op_num_operands(op));
  holm_op_erase_operands(op, erase);
}

void holm_flow_erase_results(HolmArena *arena, HolmOp *op, const bool *erase) {
  const HolmControlFlow *flow = holm_flow_of(op);
  size_t count = holm_flow_num_results(op);
  holm_attrs_filter_lists(arena, op, flow->per_result, erase, count);
  holm_attrs_renumber(arena, op, flow->result_positions, erase, count);
  holm_op_erase_results(op, erase);
}

// Returns `size` flags, of which those in `span` are `flags`, if there are any.
static const bool *place(HolmArena *arena, const bool *flags, HolmSpan span,
                         size_t size) {
  bool *placed = HOLM_NEW(arena, bool, size);
  for (size_t i = 0; flags && i < span.count && span.start + i < size; i++)
    placed[span.start + i] = flags[i];
  return placed;
}

void holm_flow_drop(HolmArena *arena, HolmSymbols *symbols, HolmOp *op,
                    const bool *inputs, const bool *results) {
  HolmSpan operands = holm_flow_inputs(op);
  HolmSpan args = {holm_flow_of(op)->num_own_args, operands.count};
  size_t num_results = holm_flow_num_results(op);
  Bodies bodies = find_bodies(arena, symbols, op);
  for (size_t i = 0; i < bodies.size; i++) {
    HolmBlock *body = bodies.data[i].block;
    HolmOp *end = holm_block_last(body);
    HolmSpan yielded = {holm_flow_is_condition(op, bodies.data[i].index),
                        num_results};
    const bool *lost_results =
        place(arena, results, yielded, holm_op_num_operands(end));
    const bool *lost_args =
        place(arena, inputs, args, holm_block_num_args(body));
    holm_op_erase_operands(end, lost_results);
    if (function_of(op, body)) {
      holm_func_narrow(arena, function_of(op, body), lost_args, lost_results);
    } else {
      holm_block_erase_args(body, lost_args);
    }
  }
  if (inputs)
    holm_flow_erase_operands(
        arena, op, place(arena, inputs, operands, holm_op_num_operands(op)));
  if (results)
    holm_flow_erase_results(arena, op,
                            place(arena, results, (HolmSpan){0, num_results},
                                  holm_op_num_results(op)));
}
