// Checks that each function is one graph, with an island for each op.

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/export_form.h"
#include "plugins/passes/bridge/lib/ops.h"

static bool check(const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  // A GraphDef's function that has type parameters is only declared.
  if (!body && holm_op_attr(func, "graphdef.definition")) return true;
  if (!body)
    return holm_op_error(
        func, "must have one block to be exported, but @%s is only declared",
        holm_attr_as_str(holm_symbol_name(func)).data);
  if (holm_block_next(body))
    return holm_op_error(func, "must have one block to be exported");
  if (!holm_op_is(holm_block_first(body), HOLM_TF_EXECUTOR_GRAPH))
    return holm_op_error(holm_block_first(body),
                         "must be in a graph to be exported");
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (!graph)
    return holm_op_error(func, "must hold only its graph to be exported");
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    if (holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND) && !holm_export_form_op(node))
      return false;
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  (void)pass;
  HOLM_WALK (op, module) {
    if (holm_op_is(op, HOLM_FUNC) && !check(op)) return false;
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-verify-for-export",
                 .summary = "Check that each function is a graph of single ops",
                 .anchor = HOLM_MODULE, .run = run);
