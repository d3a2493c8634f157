// Moves the body of each cluster, or of each launch, to a function:
//
//   %r = cluster { return a(%x) }   =>   %r = cluster_func @_func(%x)
//                                        @_func(%y) { return a(%y) }

#include "plugins/passes/bridge/lib/programs.h"

static bool outline_all(HolmPass *pass, HolmOp *module, const char *from,
                        const char *to) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOpList ops = holm_ops_named(arena, module, from);
  for (size_t i = 0; i < ops.size; i++) {
    HolmOp *op = ops.data[i];
    HolmStr name = string_of(op, FUNCTION_NAME_ATTR);
    HolmValueList inputs;
    HolmOp *func = outline_region(
        arena, symbols, op, name.size ? name : holm_str("_func"), &inputs);
    holm_op_set_attr(op, FUNCTION_NAME_ATTR, NULL);
    holm_op_set_attr(op, "func", holm_attr_symbol(holm_symbol_name(func)));
    holm_pass_explain(
        pass, holm_op_loc(op), "its body becomes @%s, which takes %zu values",
        holm_attr_as_str(holm_symbol_name(func)).data, inputs.size);
    holm_op_replace_with(op, make_op(op, to, inputs, result_types(arena, op),
                                     holm_op_attrs(op)));
  }
  return true;
}

static bool outline_clusters(HolmPass *pass, HolmOp *module) {
  return outline_all(pass, module, HOLM_TF_DEVICE_CLUSTER,
                     HOLM_TF_DEVICE_CLUSTER_FUNC);
}

static bool outline_launches(HolmPass *pass, HolmOp *module) {
  return outline_all(pass, module, HOLM_TF_DEVICE_LAUNCH,
                     HOLM_TF_DEVICE_LAUNCH_FUNC);
}

static const HolmPassDef PASSES[] = {
    {.name = "tf-device-cluster-outlining",
     .summary = "Move the body of each cluster to a function",
     .anchor = HOLM_MODULE,
     .needs = BRIDGE_NEEDS,
     .run = outline_clusters},
    {.name = "tf-device-launch-outlining",
     .summary = "Move the body of each launch to a function",
     .anchor = HOLM_MODULE,
     .needs = BRIDGE_NEEDS,
     .run = outline_launches},
};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES));
