#include "holm/sdk/fetches.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/strings.h"

HolmFetches holm_fetches_of(HolmArena *arena, const HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  const HolmOp *fetch = holm_tf_executor_terminator(graph);
  HolmFetches fetches = {.tensors =
                             holm_op_operands(arena, holm_op_next(graph))};
  for (size_t i = 0; i < fetches.tensors.size; i++) {
    HolmValue **tensor = &fetches.tensors.data[i];
    if (holm_value_op(*tensor) == graph)
      *tensor = holm_op_operand(fetch, holm_value_index(*tensor));
  }
  fetches.attrs = holm_func_dicts(arena, func, HOLM_FUNC_RESULT_ATTRS,
                                  fetches.tensors.size);
  for (size_t i = holm_op_num_results(graph); i < holm_op_num_operands(fetch);
       i++)
    HOLM_PUSH(arena, &fetches.controls, holm_op_operand(fetch, i));
  return fetches;
}

void holm_fetches_set(HolmArena *arena, HolmOp *func, HolmFetches fetches) {
  HolmOp *old = holm_tf_executor_graph_of(func);
  HolmOp *graph = holm_op_create_before(
      old,
      &(HolmOpSpec){.name = HOLM_TF_EXECUTOR_GRAPH,
                    .loc = holm_op_loc(old),
                    .result_types = holm_value_types(arena, fetches.tensors),
                    .attrs = holm_op_attrs(old),
                    .num_regions = 1});
  holm_region_take_blocks(holm_op_region(graph, 0), holm_op_region(old, 0));
  HolmOp *fetch = holm_tf_executor_terminator(graph);
  holm_op_set_operands(fetch, fetches.tensors);
  for (size_t i = 0; i < fetches.controls.size; i++)
    holm_op_add_operand(fetch, fetches.controls.data[i]);
  holm_op_set_operands(holm_op_next(old), holm_op_results(arena, graph));
  holm_op_erase(old);
  while (fetches.attrs.size < fetches.tensors.size)
    HOLM_PUSH(arena, &fetches.attrs,
              holm_attr_dict(holm_op_context(func), NULL, 0));
  holm_func_set_dicts(func, HOLM_FUNC_RESULT_ATTRS, fetches.attrs);
  holm_func_set_type(func, holm_func_type_of_body(arena, holm_func_body(func)));
}

HolmTable *holm_nodes_needed_by(HolmArena *arena, HolmOpList roots) {
  HolmTable *needed = holm_table_create(arena, sizeof(bool));
  HolmOpList pending = {0};
  HOLM_PUSH_ALL(arena, &pending, roots);
  while (pending.size) {
    HolmOp *node = HOLM_POP(&pending);
    bool *is_needed = holm_table_op(needed, node);
    if (*is_needed) continue;
    *is_needed = true;
    holm_op_collect_producers(arena, node, &pending);
    if (holm_op_is(node, HOLM_TF_EXECUTOR_SOURCE))
      HOLM_PUSH(arena, &pending, holm_tf_executor_sink_of(node));
  }
  return needed;
}

void holm_nodes_erase(HolmOpList nodes) {
  for (size_t i = 0; i < nodes.size; i++) holm_op_drop_operands(nodes.data[i]);
  for (size_t i = 0; i < nodes.size; i++) holm_op_erase(nodes.data[i]);
}

size_t holm_nodes_erase_unfetched(HolmArena *arena, const HolmOp *func) {
  HolmOp *fetch = holm_tf_executor_terminator(holm_tf_executor_graph_of(func));
  HolmTable *needed = holm_nodes_needed_by(arena, (HolmOpList){&fetch, 1, 0});
  HolmOpList others = {0};
  HOLM_FOR_OPS (node, holm_op_block(fetch)) {
    if (!*(bool *)holm_table_op(needed, node)) HOLM_PUSH(arena, &others, node);
  }
  holm_nodes_erase(others);
  return others.size;
}

static const HolmAttr *colocation_with(HolmArena *arena, const HolmOp *op) {
  HolmStr name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  name = holm_str_take_until(&name, '@');
  return holm_attr_string(
      holm_op_context(op),
      holm_str(holm_arena_format(arena, HOLM_TF_COLOCATION_PREFIX "%.*s",
                                 HOLM_STR_ARG(name))));
}

void holm_nodes_forget_lost_colocations(HolmArena *arena, HolmOp *func) {
  HolmOpList placed = {0};
  HOLM_WALK (op, func) {
    if (holm_op_attr(op, HOLM_TF_COLOCATION_ATTR))
      HOLM_PUSH(arena, &placed, op);
  }
  if (!placed.size) return;
  HolmMap *nodes = holm_map_create(arena);
  HOLM_WALK (op, func) {
    if (holm_tf_string_attr(op, HOLM_TF_NODE_NAME_ATTR))
      holm_map_set(nodes, colocation_with(arena, op), op);
  }
  for (size_t i = 0; i < placed.size; i++) {
    HolmOp *op = placed.data[i];
    HolmAttrList groups =
        holm_attr_items(holm_op_attr(op, HOLM_TF_COLOCATION_ATTR));
    HolmAttrList kept = {0};
    for (size_t j = 0; j < groups.size; j++) {
      if (holm_map_get(nodes, groups.data[j]))
        HOLM_PUSH(arena, &kept, groups.data[j]);
    }
    if (kept.size == groups.size) continue;
    holm_op_set_attr(
        op, HOLM_TF_COLOCATION_ATTR,
        kept.size ? holm_attr_array(holm_op_context(op), kept) : NULL);
  }
}
