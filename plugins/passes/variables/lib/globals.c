#include "plugins/passes/variables/lib/globals.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf_type.h"
#include "holm/sdk/functions.h"

bool globals_have_meaning(const HolmOp *module) {
  return holm_op_attr(module, "tf_saved_model.semantics") != NULL;
}

Bindings globals_find_bindings(HolmArena *arena, const HolmOp *module) {
  HolmSymbols *symbols = holm_symbols_create(arena);
  Bindings bindings = {0};
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    const HolmBlock *body =
        holm_op_is(func, HOLM_FUNC) ? holm_func_body(func) : NULL;
    for (size_t i = 0;
         body && globals_have_meaning(module) && i < holm_block_num_args(body);
         i++) {
      const HolmAttr *ref =
          holm_func_arg_attr(func, i, "tf_saved_model.bound_input");
      HolmOp *bound = holm_attr_kind(ref) == HOLM_ATTR_SYMBOL
                          ? holm_symbols_resolve(symbols, func, ref)
                          : NULL;
      if (bound)
        HOLM_PUSH(arena, &bindings,
                  (Binding){func, holm_block_arg(body, i), bound});
    }
  }
  return bindings;
}

HolmFlowEdgeList globals_find_edges(HolmArena *arena, HolmOp *module) {
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmFlowEdgeList edges = {0};
  HOLM_WALK (op, module) {
    if (holm_flow_kind(op) && holm_flow_is_regular(symbols, op))
      holm_flow_collect_edges(arena, symbols, op, &edges);
  }
  size_t count = 0;
  for (size_t i = 0; i < edges.size; i++) {
    if (holm_tf_is_handle(edges.data[i].target))
      edges.data[count++] = edges.data[i];
  }
  edges.size = count;
  return edges;
}

HolmMap *globals_find_called(HolmArena *arena, HolmOp *module) {
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmMap *called = holm_map_create(arena);
  HOLM_WALK (op, module) {
    for (size_t i = 0;
         holm_flow_has_callees(op) && i < holm_flow_num_bodies(op); i++) {
      const HolmOp *func = holm_flow_function(symbols, op, i);
      if (func) holm_map_set(called, func, op);
    }
  }
  return called;
}

void globals_unbind_unused(HolmArena *arena, HolmOp *module,
                           Bindings bindings) {
  const HolmMap *called = globals_find_called(arena, module);
  for (size_t i = 0; i < bindings.size;) {
    HolmOp *func = bindings.data[i].func;
    bool *is_unused =
        HOLM_NEW(arena, bool, holm_block_num_args(holm_func_body(func)));
    for (; i < bindings.size && bindings.data[i].func == func; i++) {
      const HolmValue *argument = bindings.data[i].argument;
      is_unused[holm_value_index(argument)] = !holm_value_is_used(argument);
    }
    if (holm_map_get(called, func)) continue;
    holm_func_narrow(arena, func, is_unused, NULL);
    if (!holm_block_num_args(holm_func_body(func)))
      holm_op_set_attr(func, HOLM_FUNC_ARG_ATTRS, NULL);
  }
}
