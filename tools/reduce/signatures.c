#include "tools/reduce/signatures.h"

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/fetches.h"
#include "holm/sdk/sharing.h"

HolmTable *find_named(HolmArena *arena, HolmOp *module) {
  HolmTable *is_named = holm_table_create(arena, sizeof(bool));
  HolmSymbols *symbols = holm_symbols_create(arena);
  HOLM_WALK (op, module) {
    HolmAttrList refs = holm_op_references(arena, op);
    for (size_t i = 0; op != module && i < refs.size; i++) {
      const HolmOp *symbol = holm_symbols_resolve(symbols, op, refs.data[i]);
      for (; symbol; symbol = holm_op_parent(symbol))
        *(bool *)holm_table_op(is_named, symbol) = true;
    }
  }
  return is_named;
}

HolmOpList free_functions(HolmArena *arena, HolmOp *module) {
  HolmTable *is_named = find_named(arena, module);
  HolmOpList funcs = {0};
  HOLM_WALK (op, module) {
    const HolmBlock *body =
        holm_op_is(op, HOLM_FUNC) ? holm_func_body(op) : NULL;
    if (body && !holm_block_next(body) &&
        holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN) &&
        !*(bool *)holm_table_op(is_named, op))
      HOLM_PUSH(arena, &funcs, op);
  }
  return funcs;
}

HolmBlock *work_block(const HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  return holm_op_body(graph ? graph : func, 0);
}

HolmValueList outputs_of(HolmArena *arena, const HolmOp *func) {
  if (!holm_tf_executor_graph_of(func))
    return holm_op_operands(arena, holm_block_last(holm_func_body(func)));
  HolmFetches fetches = holm_fetches_of(arena, func);
  HOLM_PUSH_ALL(arena, &fetches.tensors, fetches.controls);
  return fetches.tensors;
}

void set_outputs(HolmArena *arena, HolmOp *func, HolmValueList outputs) {
  static const char *const BY_POSITION[] = {
      HOLM_FUNC_ARG_ATTRS, HOLM_FUNC_RESULT_ATTRS, HOLM_TF_ENTRY_FUNCTION_ATTR,
      "tf._input_shapes"};
  for (size_t i = 0; i < HOLM_COUNT(BY_POSITION); i++)
    holm_op_set_attr(func, BY_POSITION[i], NULL);
  const HolmBlock *body = holm_func_body(func);
  if (holm_tf_executor_graph_of(func)) {
    HolmFetches fetches = {0};
    for (size_t i = 0; i < outputs.size; i++)
      HOLM_PUSH(arena,
                holm_tf_executor_is_control(outputs.data[i]) ? &fetches.controls
                                                             : &fetches.tensors,
                outputs.data[i]);
    holm_fetches_set(arena, func, fetches);
  } else {
    holm_op_set_operands(holm_block_last(body), outputs);
  }
  holm_func_set_type(func, holm_func_type_of_body(arena, body));
}
