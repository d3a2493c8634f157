#include "holm/sdk/islands.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_device.h"

// Asking a neighbour is cheaper than interning the type.
static const HolmType *control_type_near(const HolmOp *anchor) {
  return holm_op_is(anchor, HOLM_TF_EXECUTOR_ISLAND)
             ? holm_value_type(holm_tf_executor_control(anchor))
             : holm_tf_executor_control_type(holm_op_context(anchor));
}

HolmOp *holm_island_create(HolmArena *arena, HolmOp *anchor, HolmLoc loc,
                           HolmValueList controls, HolmValueList yielded) {
  HolmOpSpec island = {.name = HOLM_TF_EXECUTOR_ISLAND,
                       .loc = loc,
                       .operands = controls,
                       .result_types = holm_value_types(arena, yielded)};
  HOLM_PUSH(arena, &island.result_types, control_type_near(anchor));
  HolmOpSpec yield = {
      .name = HOLM_TF_EXECUTOR_YIELD, .loc = loc, .operands = yielded};
  return holm_op_create_with_body(anchor, &island, &yield);
}

HolmOp *holm_island_wrap(HolmOp *op, HolmOp *anchor, HolmValueList controls) {
  HolmWrapper island = {.name = HOLM_TF_EXECUTOR_ISLAND,
                        .terminator = HOLM_TF_EXECUTOR_YIELD,
                        .loc = holm_op_loc(op),
                        .operands = controls,
                        .token_type = control_type_near(anchor),
                        .returns_all = true};
  return holm_ops_wrap((HolmOpList){&op, 1, 0}, anchor, &island);
}

HolmValue *holm_island_join(HolmOp *anchor, HolmValueList controls) {
  if (controls.size == 1) return controls.data[0];
  HolmOp *nothing = holm_op_create(
      holm_op_context(anchor),
      &(HolmOpSpec){.name = "tf.NoOp", .loc = holm_op_loc(anchor)});
  return holm_tf_executor_control(holm_island_wrap(nothing, anchor, controls));
}

HolmValue *holm_island_control_for(HolmValue *output, HolmOp *anchor) {
  const HolmOp *node = holm_value_op(output);
  if (holm_tf_executor_is_switch(node) &&
      !holm_tf_executor_is_control(output)) {
    HolmOp *identity = holm_value_op(holm_tf_identity_before(anchor, output));
    node = holm_island_wrap(identity, anchor, (HolmValueList){0});
  }
  return holm_tf_executor_control(node);
}

bool holm_island_is_empty(const HolmOp *island) {
  return !holm_op_next(holm_block_first(holm_tf_executor_body(island)));
}

void holm_island_fill(HolmArena *arena, HolmOp *island) {
  static const char *const NAMES[] = {"tf.NoOp", HOLM_TF_IDENTITY,
                                      HOLM_TF_IDENTITY_N};
  HolmOp *yield = holm_tf_executor_terminator(island);
  HolmValueList values = holm_op_operands(arena, yield);
  const HolmOp *op = holm_op_create_before(
      yield, &(HolmOpSpec){.name = NAMES[values.size < 2 ? values.size : 2],
                           .loc = holm_op_loc(island),
                           .operands = values,
                           .result_types = holm_value_types(arena, values)});
  holm_op_set_operands(yield, holm_op_results(arena, op));
}

bool holm_island_needs_split(const HolmOp *island) {
  return holm_op_is(island, HOLM_TF_EXECUTOR_ISLAND) &&
         !holm_island_is_empty(island) && !holm_tf_executor_wrapped_op(island);
}

bool holm_island_check_split(const HolmOp *island) {
  const HolmType *control = control_type_near(island);
  HOLM_FOR_OPS (op, holm_tf_executor_body(island)) {
    for (size_t i = 0; i < holm_op_num_results(op); i++) {
      if (holm_op_result_type(op, i) != control) continue;
      return holm_op_error(op,
                           "gives a control as result #%zu, but an island of "
                           "its own could yield only data",
                           i);
    }
  }
  return true;
}

// Whether `op` uses a result of one of the islands from `first` on.
static bool follows_from(const HolmOp *op, const HolmOp *first) {
  for (size_t i = 0; first && i < holm_op_num_operands(op); i++) {
    const HolmOp *producer = holm_value_op(holm_op_operand(op, i));
    if (producer && holm_op_block(producer) == holm_op_block(first) &&
        !holm_op_is_before(producer, first))
      return true;
  }
  return false;
}

// As holm_island_join, but a tf.NoOp goes in the parallel branch of
// `neighbour`. One in no branch would end the group, and so put its branches in
// sequence.
static HolmValue *join_beside(const HolmOp *neighbour, HolmOp *anchor,
                              HolmValueList controls) {
  HolmValue *joined = holm_island_join(anchor, controls);
  if (controls.size > 1) {
    holm_op_set_attr(holm_tf_executor_wrapped_op(holm_value_op(joined)),
                     HOLM_TF_DEVICE_PARALLEL_IDS_ATTR,
                     holm_op_attr(neighbour, HOLM_TF_DEVICE_PARALLEL_IDS_ATTR));
  }
  return joined;
}

bool holm_island_split(HolmArena *arena, HolmOp *island) {
  if (holm_island_is_empty(island)) holm_island_fill(arena, island);
  if (!holm_island_needs_split(island)) return true;
  if (!holm_island_check_split(island)) return false;
  HolmBlock *body = holm_tf_executor_body(island);
  HolmValueList entry = holm_op_operands(arena, island);
  if (entry.size > 1) {
    entry.data[0] = join_beside(holm_block_first(body), island, entry);
    entry.size = 1;
  }

  HolmValue *control = holm_tf_executor_control(island);
  HolmValueList controls = {0};
  const HolmOp *last_op = holm_op_prev(holm_block_last(body));
  const HolmOp *first = NULL;
  while (!holm_island_is_empty(island)) {
    HolmOp *op = holm_block_first(body);
    bool waits = entry.size && !follows_from(op, first);
    const HolmOp *part =
        holm_island_wrap(op, island, waits ? entry : (HolmValueList){0});
    if (!first) first = part;
    if (holm_value_is_used(control))
      HOLM_PUSH(arena, &controls, holm_tf_executor_control(part));
  }
  if (controls.size)
    holm_value_replace_uses(control, join_beside(last_op, island, controls));
  holm_op_replace(island, holm_op_operands(arena, holm_block_last(body)));
  return true;
}

bool holm_graph_is_split(const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND) &&
        !holm_tf_executor_wrapped_op(node))
      return false;
  }
  return true;
}

HolmOpList holm_islands_within(HolmArena *arena, HolmOp *root) {
  HolmOpList islands = {0};
  HOLM_WALK (graph, root) {
    if (!holm_op_is(graph, HOLM_TF_EXECUTOR_GRAPH)) continue;
    HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
      if (holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND))
        HOLM_PUSH(arena, &islands, node);
    }
  }
  return islands;
}

void holm_node_drop_controls(HolmArena *arena, HolmOp *node) {
  if (holm_tf_executor_num_data_operands(node) < holm_op_num_operands(node))
    holm_op_set_operands(node, holm_tf_executor_data_operands(arena, node));
}

void holm_fetch_drop_controls(HolmArena *arena, const HolmOp *graph,
                              bool (*is_dropped)(const HolmOp *node)) {
  HolmOp *fetch = holm_tf_executor_terminator(graph);
  size_t count = holm_op_num_operands(fetch);
  bool *erase = HOLM_NEW(arena, bool, count);
  bool has_any = false;
  for (size_t i = holm_op_num_results(graph); i < count; i++) {
    const HolmOp *node = holm_value_op(holm_op_operand(fetch, i));
    erase[i] = node && is_dropped(node);
    has_any |= erase[i];
  }
  if (has_any) holm_op_erase_operands(fetch, erase);
}
