// What stays whether or not anything in the module uses it.

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/location_names.h"
#include "holm/sdk/loops.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/control_flow/prune_loops/pruner.h"

HolmStr node_name(const Pruner *pruner, const HolmOp *op) {
  HolmStr name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  if (!name.size) return holm_loc_node_name(pruner->arena, holm_op_loc(op));
  return (HolmStr){name.data, strcspn(name.data, "@")};
}

static const HolmAttr *name_attr(const Pruner *pruner, HolmStr name) {
  return holm_attr_string(holm_op_context(pruner->module), name);
}

static void keep_results(Pruner *pruner, HolmOp *op, size_t count) {
  holm_liveness_keep_op(pruner->liveness, op);
  for (size_t i = 0; i < count; i++)
    holm_liveness_keep_value(pruner->liveness, holm_op_result(op, i), NULL);
}

static void keep_whole(Pruner *pruner, HolmOp *op) {
  keep_results(pruner, op, holm_op_num_results(op));
}

// ## The top graph

static bool is_top(const HolmOp *func) {
  return holm_op_is(func, HOLM_FUNC) && holm_func_body(func) &&
         holm_str_is(holm_attr_as_str(holm_symbol_name(func)), "main") &&
         (holm_tf_executor_graph_of(func) || holm_func_is_session_graph(func));
}

// The block that has the nodes of such a function, and ends with their fetch.
static const HolmBlock *nodes_of(const HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  return graph ? holm_tf_executor_body(graph) : holm_func_body(func);
}

// Whether the rest of the model knows a result of `func` by name.
static bool is_named(const HolmOp *func, size_t result) {
  HolmAttrList attrs = holm_attr_items(holm_op_attr(func, "res_attrs"));
  return result < attrs.size &&
         holm_dict_get(attrs.data[result], holm_str(HOLM_TF_TENSOR_NAME_ATTR));
}

static bool states_outputs(const HolmOp *func) {
  for (size_t i = 0; i < holm_type_results(holm_func_type(func)).size; i++) {
    if (is_named(func, i) || !holm_op_attr(func, HOLM_TF_WHOLE_GRAPH_ATTR))
      return true;
  }
  return false;
}

bool keeps_all_nodes(const Pruner *pruner, const HolmOp *func) {
  return is_top(func) && !holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR) &&
         !holm_pass_list(pruner->pass, FETCH_OPTION).size &&
         !(holm_pass_bool(pruner->pass, SIGNATURES_ONLY_OPTION) &&
           states_outputs(func));
}

static void keep_node(Pruner *pruner, HolmOp *node) {
  if (!holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND)) return;
  HOLM_FOR_OPS (op, holm_tf_executor_body(node))
    keep_results(pruner, op,
                 holm_flow_is_loop(op) ? 0 : holm_op_num_results(op));
}

// A model that names a tensor does so by its position in its node.
static void keep_positions(Pruner *pruner, const HolmOp *func,
                           const HolmOp *fetch) {
  HolmTable *num_kept = holm_table_create(pruner->arena, sizeof(size_t));
  for (size_t i = 0; i < holm_op_num_operands(fetch); i++) {
    const HolmValue *value = holm_op_operand(fetch, i);
    const HolmOp *node = holm_value_op(value);
    if (!node || !is_named(func, i)) continue;
    for (size_t *kept = holm_table_op(num_kept, node);
         *kept < holm_value_index(value); ++*kept)
      holm_liveness_keep_value(pruner->liveness, holm_op_result(node, *kept),
                               NULL);
  }
}

// `wanted` maps each name in the option to where it is marked as found.
static void keep_top_graph(Pruner *pruner, HolmOp *func, HolmMap *wanted) {
  bool keeps_all = keeps_all_nodes(pruner, func);
  HOLM_FOR_OPS (node, nodes_of(func)) {
    if (keeps_all) keep_node(pruner, node);
  }
  const HolmOp *fetch = holm_block_last(nodes_of(func));
  keep_positions(pruner, func, fetch);
  for (size_t i = 0; i < holm_op_num_operands(fetch); i++) {
    if (holm_liveness_ignores(pruner->liveness, fetch, i))
      keep_node(pruner, holm_value_op(holm_op_operand(fetch, i)));
  }
  HOLM_WALK (op, func) {
    bool *is_found =
        wanted ? holm_map_get(wanted, name_attr(pruner, node_name(pruner, op)))
               : NULL;
    if (is_found) *is_found = true;
    // Callers go on feeding all that they did.
    if (is_found || holm_str_starts_with(holm_op_name(op), "tf.Placeholder") ||
        (keeps_all && holm_node_is_addressed(op)))
      keep_whole(pruner, op);
  }
}

static HolmStr without_port(HolmStr tensor) {
  const char *colon = memchr(tensor.data, ':', tensor.size);
  if (colon) tensor.size = (size_t)(colon - tensor.data);
  return tensor;
}

static bool keep_top_graphs(Pruner *pruner, HolmOpList funcs) {
  HolmAttrList names = holm_pass_list(pruner->pass, FETCH_OPTION);
  HolmMap *wanted = names.size ? holm_map_create(pruner->arena) : NULL;
  HolmAttrList nodes = {0};
  for (size_t i = 0; i < names.size; i++) {
    HOLM_PUSH(pruner->arena, &nodes,
              name_attr(pruner, without_port(holm_attr_as_str(names.data[i]))));
    holm_map_set(wanted, nodes.data[i], HOLM_NEW(pruner->arena, bool, 1));
  }
  for (size_t i = 0; i < funcs.size; i++)
    keep_top_graph(pruner, funcs.data[i], wanted);
  for (size_t i = 0; i < nodes.size; i++) {
    if (*(bool *)holm_map_get(wanted, nodes.data[i]) &&
        holm_attr_as_str(nodes.data[i]).size)
      continue;
    return holm_error(holm_op_context(pruner->module),
                      holm_op_loc(pruner->module),
                      "the option '" FETCH_OPTION
                      "' names %s, but the graph of 'main' has no such node",
                      holm_attr_text(nodes.data[i]));
  }
  return true;
}

// ## Functions and ops

static void keep_signature(Pruner *pruner, const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  if (!body) return;
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    holm_liveness_keep_value(pruner->liveness, holm_block_arg(body, i), NULL);
  const HolmOp *last = holm_block_last(body);
  bool keeps_all = !holm_op_attr(func, HOLM_TF_WHOLE_GRAPH_ATTR) ||
                   !is_top(func) || keeps_all_nodes(pruner, func);
  for (size_t i = 0; last && i < holm_op_num_operands(last); i++) {
    if (!keeps_all && !is_named(func, i)) continue;
    holm_liveness_keep_web(pruner->liveness,
                           holm_web_of_operand(pruner->webs, last, i));
  }
}

// TensorFlow refuses a graph in which a node is colocated with a missing one.
static void keep_colocation_targets(Pruner *pruner, HolmOp *func) {
  HolmMap *targets = NULL;
  HOLM_WALK (op, func) {
    HolmAttrList groups =
        holm_attr_items(holm_op_attr(op, HOLM_TF_COLOCATION_ATTR));
    for (size_t i = 0; i < groups.size; i++) {
      HolmStr name = holm_attr_as_str(groups.data[i]);
      if (!holm_str_starts_with(name, HOLM_TF_COLOCATION_PREFIX)) continue;
      name.data += strlen(HOLM_TF_COLOCATION_PREFIX);
      name.size -= strlen(HOLM_TF_COLOCATION_PREFIX);
      if (holm_str_equal(name, node_name(pruner, op))) continue;
      if (!targets) targets = holm_map_create(pruner->arena);
      holm_map_set(targets, name_attr(pruner, name), op);
    }
  }
  if (!targets) return;
  HOLM_WALK (op, func) {
    if (holm_map_get(targets, name_attr(pruner, node_name(pruner, op))))
      holm_liveness_keep_op(pruner->liveness, op);
  }
}

// What comes from a Switch or its kin may be dead, and then stops its user from
// running. No control edge can stand in for that.
static void keep_flow_node(Pruner *pruner, HolmOp *node) {
  holm_liveness_keep_op(pruner->liveness, node);
  for (size_t i = 0; i < holm_op_num_results(node); i++) {
    HOLM_FOR_USES (use, holm_op_result(node, i)) {
      HolmOp *user = holm_use_op(use);
      holm_liveness_keep_op(pruner->liveness, user);
      holm_liveness_keep_web(
          pruner->liveness,
          holm_web_of_operand(pruner->webs, user, holm_use_index(use)));
    }
  }
}

static bool is_flow_node(const HolmOp *op) {
  return holm_op_is(holm_op_parent(op), HOLM_TF_EXECUTOR_GRAPH) &&
         holm_op_next(op) && !holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND);
}

static bool must_stay(Pruner *pruner, const HolmOp *op) {
  if (holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR)) return false;
  if (holm_op_has_trait(op, HOLM_TRAIT_ISOLATED) ||
      holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH))
    return true;
  return !holm_effects_is_removable(pruner->effects, original_of(pruner, op));
}

// ## Loops

static HolmWeb web_of_result(Pruner *pruner, const HolmOp *op, size_t index) {
  return holm_web_of_value(pruner->webs, holm_op_result(op, index));
}

static bool carries_live_value(Pruner *pruner, const HolmOp *loop) {
  for (size_t i = 0; i < holm_op_num_results(loop); i++) {
    HolmWeb web = web_of_result(pruner, loop, i);
    if (!web || holm_liveness_has_web(pruner->liveness, web)) return true;
  }
  return false;
}

static void keep_loop_machinery(Pruner *pruner) {
  bool keeps_gradients = holm_pass_bool(pruner->pass, GRADIENTS_OPTION);
  for (size_t i = 0; keeps_gradients && i < pruner->loops.size; i++) {
    const HolmOp *loop = pruner->loops.data[i];
    for (size_t j = 0; j < holm_loop_num_read_by_gradient(loop); j++)
      holm_liveness_keep_web(pruner->liveness, web_of_result(pruner, loop, j));
  }
  // TensorFlow lowers a While to Switch and Merge nodes by way of its values.
  for (size_t i = 0; i < pruner->loops.size; i++) {
    const HolmOp *loop = pruner->loops.data[i];
    if (holm_flow_has_callees(loop) && holm_op_num_results(loop) &&
        !carries_live_value(pruner, loop))
      holm_liveness_keep_web(pruner->liveness, web_of_result(pruner, loop, 0));
  }
}

bool keep_roots(Pruner *pruner) {
  HolmOpList top_funcs = {0};
  HOLM_WALK_PRE (op, pruner->module) {
    if (holm_flow_is_loop(op)) HOLM_PUSH(pruner->arena, &pruner->loops, op);
    if (is_flow_node(op)) {
      keep_flow_node(pruner, op);
    } else if (!holm_liveness_has_op(pruner->liveness, op) &&
               must_stay(pruner, op)) {
      holm_liveness_keep_op(pruner->liveness, op);
    }
    if (holm_op_attr(op, HOLM_TF_PINNED_ATTR) || holm_node_is_fed(op))
      keep_whole(pruner, op);
    if (!holm_op_is(op, HOLM_FUNC)) continue;
    if (holm_sharing_is_fixed(pruner->sharing, op)) keep_signature(pruner, op);
    if (is_top(op)) HOLM_PUSH(pruner->arena, &top_funcs, op);
    keep_colocation_targets(pruner, op);
  }
  if (!keep_top_graphs(pruner, top_funcs)) return false;
  keep_loop_machinery(pruner);
  return true;
}
