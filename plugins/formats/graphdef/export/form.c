#include "plugins/formats/graphdef/export/form.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"

bool form_refuse(const HolmOp *op, const char *what) {
  return holm_op_error(op, "%s, which a GraphDef cannot hold", what);
}

static bool check_tensors(const HolmOp *op, HolmTypeList types) {
  for (size_t i = 0; i < types.size; i++) {
    if (!holm_type_is_tensor(types.data[i])) {
      return holm_op_error(
          op, "has a value of %.200s, but a GraphDef has only tensors",
          holm_type_text(types.data[i]));
    }
  }
  return true;
}

static bool check_op(const HolmOp *op) {
  if (holm_op_num_regions(op)) return form_refuse(op, "has regions");
  if (!holm_str_is(holm_op_dialect(op), "tf"))
    return holm_op_error(
        op, "is not an op of TensorFlow, so no node can be made of it");
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmType *type = holm_op_result_type(op, i);
    if (!check_tensors(op, (HolmTypeList){&type, 1, 0})) return false;
  }
  return true;
}

static void add_step(Function *function, const HolmOp *holder,
                     const HolmOp *op) {
  const HolmAttr *name = op ? holm_tf_string_attr(op, KEPT_NAME) : NULL;
  HOLM_PUSH(function->exporter->arena, &function->steps,
            (Step){.holder = holder,
                   .op = op,
                   .kept_name = holm_attr_as_str(name),
                   .is_kept = name != NULL});
}

static bool read_island(Function *function, const HolmOp *island) {
  const Exporter *exporter = function->exporter;
  const HolmOp *op = holm_tf_executor_wrapped_op(island);
  bool is_empty =
      !holm_op_next(holm_block_first(holm_tf_executor_body(island)));
  if (!op && (!is_empty || exporter->options.is_as_tensorflow))
    return form_refuse(island, "is more than a wrapper of one op");
  add_step(function, island, op);
  return !op || check_op(op);
}

static bool read_graph(Function *function, const HolmOp *graph) {
  const HolmBlock *body = holm_tf_executor_body(graph);
  const HolmOp *fetch = holm_block_last(body);
  HOLM_FOR_OPS (node, body) function->steps.capacity++;
  function->steps.data =
      HOLM_NEW(function->exporter->arena, Step, function->steps.capacity);
  HOLM_FOR_OPS (node, body) {
    if (holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND)) {
      if (!read_island(function, node)) return false;
    } else if (node != fetch && !holm_op_is(node, HOLM_TF_EXECUTOR_SOURCE)) {
      add_step(function, node, node);
    }
  }
  for (size_t i = 0; i < function->results.size; i++) {
    HolmValue **result = &function->results.data[i];
    if (holm_value_op(*result) == graph)
      *result = holm_op_operand(fetch, holm_value_index(*result));
  }
  for (size_t i = holm_op_num_results(graph); i < holm_op_num_operands(fetch);
       i++)
    HOLM_PUSH(function->exporter->arena, &function->control_results,
              holm_op_operand(fetch, i));
  return true;
}

bool form_read(Function *function) {
  const Exporter *exporter = function->exporter;
  const HolmOp *func = function->op;
  const HolmBlock *body = holm_func_body(func);
  if (!body || holm_block_next(body) ||
      !holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN)) {
    return holm_op_error(func, "@%.*s needs a body of one block that returns",
                         NAME_ARG(holm_attr_as_str(holm_symbol_name(func))));
  }
  const HolmOp *last = holm_block_last(body);
  function->results = holm_op_operands(exporter->arena, last);
  if (!check_tensors(func, holm_type_inputs(holm_func_type(func))) ||
      !check_tensors(func, holm_type_results(holm_func_type(func))))
    return false;
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (graph) return read_graph(function, graph);
  return form_refuse(
      func, holm_arena_format(
                exporter->arena, "@%.*s has a body other than one graph",
                NAME_ARG(holm_attr_as_str(holm_symbol_name(func)))));
}
