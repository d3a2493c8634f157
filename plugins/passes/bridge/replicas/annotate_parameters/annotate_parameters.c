// Marks the arguments of a replicated program that are the same for every
// replica: those from outside the replicate op, and mirrored variables.

#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/lib/wrappers.h"

static HolmValue *origin_of(HolmValue *value) {
  value = skip_identities(value);
  const HolmOp *read = producer_named(value, HOLM_TF_READ_VARIABLE);
  return read ? skip_identities(holm_op_operand(read, 0)) : value;
}

static void annotate(HolmPass *pass, const HolmOp *cluster,
                     const HolmOp *replicate, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  const bool *is_mirrored = mirrored_args(arena, replicate);
  Dicts args = dicts_of(arena, func, HOLM_FUNC_ARG_ATTRS);
  for (size_t i = 0; i < holm_op_num_operands(cluster); i++) {
    const HolmValue *origin = origin_of(holm_op_operand(cluster, i));
    if (is_replicate_arg(origin, replicate)
            ? is_mirrored[holm_value_index(origin)]
            : !value_is_inside(origin, replicate)) {
      dicts_set(args, i, SAME_DATA_ATTR, bool_attr(func, true));
      holm_pass_explain(pass, holm_op_loc(cluster),
                        "argument #%zu is the same for all replicas", i);
    }
  }
  dicts_commit(args);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOpList clusters =
      holm_ops_named(arena, module, HOLM_TF_DEVICE_CLUSTER_FUNC);
  for (size_t i = 0; i < clusters.size; i++) {
    const HolmOp *cluster = clusters.data[i];
    const HolmOp *replicate = op_around(cluster, HOLM_TF_DEVICE_REPLICATE);
    HolmOp *func = holm_flow_function(symbols, cluster, 0);
    if (replicate && func) annotate(pass, cluster, replicate, func);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-annotate-parameter-replication",
                 .summary = "Mark the arguments that all replicas share",
                 .anchor = HOLM_MODULE, .run = run);
