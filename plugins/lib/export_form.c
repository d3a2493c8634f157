#include "plugins/lib/export_form.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"

HolmOp *export_form_graph(const HolmOp *func) {
  HolmOp *graph = holm_tf_executor_graph_of(func);
  if (graph) return graph;
  const HolmBlock *body = holm_func_body(func);
  HolmStr name = holm_attr_as_str(holm_symbol_name(func));
  if (!body || holm_block_next(body)) {
    holm_op_error(func, "@%.*s must have a body of one block, but has %s",
                  HOLM_STR_ARG(name), body ? "several" : "none");
  } else {
    holm_op_error(func,
                  "@%.*s must hold one graph and nothing else; run "
                  "--tf-functional-to-executor-conversion first",
                  HOLM_STR_ARG(name));
  }
  return NULL;
}

HolmOp *export_form_op(const HolmOp *island) {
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
    if (holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND) && !export_form_op(node))
      return false;
  }
  return true;
}

bool export_form_find_graphs(HolmArena *arena, const HolmOp *module,
                             HolmOpList *graphs) {
  HOLM_FOR_OPS (member, holm_op_body(module, 0)) {
    if (holm_op_is(member, HOLM_MODULE) &&
        !export_form_find_graphs(arena, member, graphs))
      return false;
    if (!holm_op_is(member, HOLM_FUNC)) continue;
    HolmOp *graph = export_form_graph(member);
    if (!graph || !check_islands(graph)) return false;
    HOLM_PUSH(arena, graphs, graph);
  }
  return true;
}
