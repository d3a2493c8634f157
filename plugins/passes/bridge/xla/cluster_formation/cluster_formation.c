// Puts each outermost call that is to be compiled for a CPU or a GPU in a
// cluster:
//
//   call @f {_xla_compile_device_type}   =>   cluster { call @f }
//
// The functions of other calls are marked so that they are not inlined, and the
// runtime can still place and run them as it did.

#include "plugins/passes/bridge/lib/programs.h"

#define CLUSTERS_FORMED "clusters-formed"

static void form_cluster(HolmOp *call) {
  const HolmAttr *callee = holm_flow_callee(call, 0);
  HolmAttrList path = holm_attr_items(callee);
  const HolmAttr *attrs = holm_attrs_from(
      ATTRS(call, {FUNCTION_NAME_ATTR, path.size ? path.data[0] : NULL},
            {SOFT_PLACEMENT_ATTR, bool_attr(call, true)}),
      call, HOLM_TF_DEVICE_ATTR " " HOLM_TF_COMPILE_DEVICE_TYPE_ATTR);
  holm_op_set_attr(call, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR, NULL);
  holm_ops_wrap(ONE_OP(call), call,
                &(HolmWrapper){.name = HOLM_TF_DEVICE_CLUSTER,
                               .terminator = HOLM_TF_DEVICE_RETURN,
                               .loc = holm_op_loc(call),
                               .attrs = attrs,
                               .returns_all = true});
}

// Appends the functions that the host runs because of `func`.
static void visit(HolmPass *pass, HolmSymbols *symbols, HolmOp *func,
                  HolmOpList *reached) {
  HOLM_WALK (op, func) {
    if (!holm_flow_has_callees(op) || op_around(op, HOLM_TF_DEVICE_CLUSTER) ||
        holm_op_is(op, HOLM_TF_DEVICE_CLUSTER_FUNC))
      continue;
    if (is_xla_call(op)) {
      holm_pass_explain(pass, holm_op_loc(op),
                        "the call is to be compiled, and becomes a cluster");
      form_cluster(op);
      holm_pass_add_statistic(pass, CLUSTERS_FORMED, 1);
      continue;
    }
    for (size_t i = 0; i < holm_flow_num_bodies(op); i++) {
      HolmOp *callee = holm_flow_function(symbols, op, i);
      if (!callee) continue;
      if (is_partitioned_call(op))
        holm_op_set_attr(callee, NO_INLINE_ATTR, bool_attr(op, true));
      HOLM_PUSH(holm_pass_arena(pass), reached, callee);
    }
  }
}

static HolmOpList find_roots(HolmArena *arena, const HolmOp *module) {
  HolmOpList entries = {0};
  HolmOpList public = {0};
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (is_entry_function(func)) HOLM_PUSH(arena, &entries, func);
    if (holm_op_is(func, HOLM_FUNC) && holm_symbol_is_public(func))
      HOLM_PUSH(arena, &public, func);
  }
  return entries.size ? entries : public;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmMap *seen = holm_map_create(arena);
  HolmOpList reached = find_roots(arena, module);
  while (reached.size) {
    HolmOp *func = HOLM_POP(&reached);
    if (holm_map_get(seen, func)) continue;
    holm_map_set(seen, func, func);
    visit(pass, symbols, func, &reached);
  }
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {CLUSTERS_FORMED, "Calls that were put in clusters"},
};

HOLM_PASS_PLUGIN(.name = "tf-xla-cluster-formation",
                 .summary = "Put each call that XLA is to compile in a cluster",
                 .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS, .run = run,
                 .statistics = HOLM_ROWS(STATISTICS));
