#include "holm/sdk/export_form.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/to_graph.h"

// Says what keeps a body of one block from being a graph.
static const char *describe_stray_op(HolmArena *arena, const HolmBlock *body) {
  const HolmOp *op = holm_block_first(body);
  if (holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH)) op = holm_op_next(op);
  if (!op || !holm_op_next(op)) return "none";
  if (holm_op_is(op, HOLM_FUNC_CALL)) {
    return holm_arena_format(arena, "a call of %s",
                             holm_attr_text(holm_op_attr(op, "callee")));
  }
  return holm_arena_format(arena, "a '%s'", holm_op_name(op).data);
}

static bool is_of_model(const HolmOp *func) {
  const HolmOp *module = holm_op_parent(func);
  return (module && (holm_op_attr(module, "tf.versions") ||
                     holm_op_attr(module, "tfl.schema_version"))) ||
         holm_func_has_named_nodes(func);
}

HolmOp *holm_export_form_graph(HolmOp *func) {
  if (!holm_tf_executor_graph_of(func) && holm_func_body(func) &&
      is_of_model(func)) {
    if (!holm_func_to_graph(func)) return NULL;
    holm_edges_defer(func);
  }
  HolmOp *graph = holm_tf_executor_graph_of(func);
  if (graph) return graph;
  const HolmBlock *body = holm_func_body(func);
  HolmStr name = holm_attr_as_str(holm_symbol_name(func));
  if (!body || holm_block_next(body)) {
    holm_op_error(func, "@%.*s must have a body of one block, but has %s",
                  HOLM_STR_ARG(name), body ? "several" : "none");
  } else {
    HolmArena *arena = holm_arena_create();
    holm_op_error(func,
                  "@%.*s must hold one graph and nothing else, but has %s; run "
                  "--tf-functional-to-executor-conversion first",
                  HOLM_STR_ARG(name), describe_stray_op(arena, body));
    holm_arena_destroy(arena);
  }
  return NULL;
}

HolmOp *holm_export_form_op(const HolmOp *island) {
  HolmOp *op = holm_tf_executor_wrapped_op(island);
  if (!op) {
    holm_op_error(island,
                  "must hold one op and yield just its results; run "
                  "--tf-executor-break-up-islands first");
  }
  return op;
}

static bool check_islands(const HolmOp *graph) {
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND) && !holm_export_form_op(node))
      return false;
  }
  return true;
}

bool holm_export_form_find_graphs(HolmArena *arena, const HolmOp *module,
                                  HolmOpList *graphs) {
  HOLM_FOR_OPS (member, holm_op_body(module, 0)) {
    if (holm_op_is(member, HOLM_MODULE) &&
        !holm_export_form_find_graphs(arena, member, graphs))
      return false;
    if (!holm_op_is(member, HOLM_FUNC) ||
        (!holm_func_body(member) && is_of_model(member)))
      continue;
    HolmOp *graph = holm_export_form_graph(member);
    if (!graph || !(holm_edges_are_remembered(member) || check_islands(graph)))
      return false;
    HOLM_PUSH(arena, graphs, graph);
  }
  return true;
}
