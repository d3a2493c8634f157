#include "holm/sdk/nodes.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"

// What belongs to a node, whichever op computes it.
static const char *const IDENTITY_ATTRS[] = {
    HOLM_TF_NODE_NAME_ATTR,   HOLM_TF_PINNED_ATTR,     HOLM_TF_FED_ATTR,
    "graphdef.key",           HOLM_TF_COLOCATION_ATTR, "graphdef.after",
    "graphdef.control_output"};

HolmOp *holm_node_op(const HolmOp *node) {
  HolmOp *op = holm_tf_executor_wrapped_op(node);
  return op ? op : (HolmOp *)node;
}

bool holm_func_has_named_nodes(const HolmOp *func) {
  HOLM_WALK (op, (HolmOp *)func) {
    if (op != func && holm_node_is_named(op)) return true;
  }
  return false;
}

// The session graph that `op` is a node of, or NULL.
static const HolmOp *session_graph_of(const HolmOp *op) {
  HolmStr name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  if (!name.size || memchr(name.data, '@', name.size)) return NULL;
  do op = holm_op_parent(op);
  while (op && !holm_op_is(op, HOLM_FUNC));
  return op && holm_func_is_session_graph(op) ? op : NULL;
}

bool holm_node_is_in_session_graph(const HolmOp *op) {
  return session_graph_of(op) != NULL;
}

bool holm_node_is_addressed(const HolmOp *op) {
  if (holm_op_attr(op, HOLM_TF_PINNED_ATTR) ||
      holm_op_attr(op, HOLM_TF_FED_ATTR))
    return true;
  // A graph that was cut to some outputs has pinned those.
  const HolmOp *func = session_graph_of(op);
  return func && !holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR);
}

bool holm_node_is_fed(const HolmOp *op) {
  return holm_op_attr(op, HOLM_TF_FED_ATTR) ||
         (holm_str_starts_with(holm_op_name(op), "tf.Placeholder") &&
          holm_node_is_named(op));
}

void holm_node_bequeath(const HolmOp *op, HolmOp *heir) {
  for (size_t i = 0; i < HOLM_COUNT(IDENTITY_ATTRS); i++) {
    const HolmAttr *value = holm_op_attr(op, IDENTITY_ATTRS[i]);
    if (value) holm_op_set_attr(heir, IDENTITY_ATTRS[i], value);
  }
}

HolmOp *holm_node_create_alias(HolmArena *arena, const HolmOp *op,
                               HolmOp *anchor, HolmValueList values) {
  static const char *const NAMES[] = {"tf.NoOp", HOLM_TF_IDENTITY,
                                      HOLM_TF_IDENTITY_N};
  HolmOp *alias = holm_op_create_before(
      anchor, &(HolmOpSpec){.name = NAMES[values.size < 2 ? values.size : 2],
                            .loc = holm_op_loc(op),
                            .operands = values,
                            .result_types = holm_value_types(
                                arena, holm_op_results(arena, op))});
  holm_node_bequeath(op, alias);
  const char *const placement[] = {HOLM_TF_DEVICE_ATTR, "_output_shapes"};
  for (size_t i = 0; i < HOLM_COUNT(placement); i++)
    holm_op_set_attr(alias, placement[i], holm_op_attr(op, placement[i]));
  return alias;
}

void holm_node_leave_alias(HolmArena *arena, HolmOp *op) {
  if (!holm_node_is_addressed(op) && !holm_node_is_in_session_graph(op)) return;
  HolmValueList results = holm_op_results(arena, op);
  HolmOp *alias = holm_node_create_alias(arena, op, holm_op_next(op), results);
  for (size_t i = 0; i < results.size; i++)
    holm_value_replace_uses(results.data[i], holm_op_result(alias, i));
  holm_op_set_operands(alias, results);
  for (size_t i = 0; i < HOLM_COUNT(IDENTITY_ATTRS); i++)
    holm_op_set_attr(op, IDENTITY_ATTRS[i], NULL);
}
