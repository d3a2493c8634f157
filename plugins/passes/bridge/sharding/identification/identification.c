// Decides how each argument and result of a program is spread over the cores of
// a replica. In this order, that is: as the host has partitioned it, as nearby
// ops of the program ask, as the other value of its variable is, and otherwise
// on all cores under SPMD and on core 0 without.

#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/lib/sharding.h"
#include "plugins/passes/bridge/lib/wrappers.h"
#include "plugins/passes/bridge/sharding/identification/hints.h"

// The arguments or the results. A sharding is NULL until it is decided.
typedef struct Side {
  Dicts dicts;
  HolmTypeList types;
  HolmAttrList shardings;
} Side;

static const HolmAttr *partitioning_of(const HolmValue *value) {
  const HolmOp *op = producer_named(value, TPU_PARTITIONED_INPUT);
  return op ? holm_tf_string_attr(op, SHARDING_ATTR) : NULL;
}

static const HolmAttr *host_input(const HolmValue *operand) {
  const HolmOp *read = producer_named(operand, HOLM_TF_READ_VARIABLE);
  return partitioning_of(read ? holm_op_operand(read, 0) : operand);
}

static const HolmAttr *host_output(HolmValue *result) {
  const HolmOp *user = holm_value_only_user(beyond_parallel(result));
  if (holm_op_is(user, HOLM_TF_ASSIGN_VARIABLE))
    return partitioning_of(holm_op_operand(user, 0));
  return holm_op_is(user, TPU_PARTITIONED_OUTPUT)
             ? holm_tf_string_attr(user, SHARDING_ATTR)
             : NULL;
}

// With no `hints`, only the host decides.
static void decide(HolmArena *arena, const HolmOp *cluster, const Hints *hints,
                   Side *args, Side *results) {
  const HolmBlock *body = holm_func_body(args->dicts.func);
  args->shardings.size = results->shardings.size = 0;
  for (size_t i = 0; i < args->types.size; i++) {
    const HolmAttr *sharding = i < holm_op_num_operands(cluster)
                                   ? host_input(holm_op_operand(cluster, i))
                                   : NULL;
    if (!sharding && hints)
      sharding = spread_label(&hints->from_users, holm_block_arg(body, i));
    HOLM_PUSH(arena, &args->shardings, sharding);
  }
  for (size_t i = 0; i < results->types.size; i++) {
    const HolmAttr *sharding = i < holm_op_num_results(cluster)
                                   ? host_output(holm_op_result(cluster, i))
                                   : NULL;
    if (!sharding && hints)
      sharding =
          spread_label(&hints->from_producers, holm_flow_yielded(body, i));
    HOLM_PUSH(arena, &results->shardings, sharding);
  }
}

// Why the shardings cannot stand, or NULL.
static const char *misfit(HolmArena *arena, const Side *side, bool uses_spmd) {
  for (size_t i = 0; i < side->types.size; i++) {
    Sharding sharding;
    if (!sharding_read(arena, holm_attr_as_str(side->shardings.data[i]),
                       &sharding))
      continue;
    HolmShape shape = holm_type_shape(side->types.data[i]);
    if (uses_spmd && sharding.kind == SHARDING_MAXIMAL)
      return "a value is on one core";
    if (!shape.is_unranked && sharding.splits.size > shape.rank)
      return "a value is cut along more dimensions than it has";
  }
  return NULL;
}

static bool share_with_aliases(const Side *args, const Side *results) {
  for (size_t i = 0; i < args->types.size; i++) {
    const HolmAttr *alias =
        holm_func_arg_attr(args->dicts.func, i, ALIASING_ATTR);
    uint64_t result = (uint64_t)holm_attr_as_int(alias);
    if (!alias || result >= results->types.size) continue;
    const HolmAttr **in = &args->shardings.data[i];
    const HolmAttr **out = &results->shardings.data[result];
    if (*in && *out && *in != *out)
      return holm_op_error(args->dicts.func,
                           "has different shardings for argument #%zu and for "
                           "result #%zu, which reuses its memory",
                           i, (size_t)result);
    if (!*in) *in = *out;
    *out = *in;
  }
  return true;
}

static void record(HolmOp *cluster, const char *name, const Side *side,
                   const HolmAttr *fallback) {
  for (size_t i = 0; i < side->types.size; i++) {
    if (!side->shardings.data[i]) side->shardings.data[i] = fallback;
    dicts_set(side->dicts, i, "mhlo.sharding", side->shardings.data[i]);
  }
  dicts_commit(side->dicts);
  holm_op_set_attr(cluster, name, array_attr(cluster, side->shardings));
}

static bool identify(HolmPass *pass, const Hints *hints, HolmOp *cluster,
                     HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  if (!required_attr(cluster, NUM_CORES_ATTR, HOLM_ATTR_INTEGER)) return false;
  if (holm_op_attr(cluster, INPUT_SHARDINGS_ATTR) &&
      holm_op_attr(cluster, OUTPUT_SHARDINGS_ATTR))
    return true;
  const HolmBlock *body = func ? holm_func_body(func) : NULL;
  if (!body || !holm_op_is(holm_block_last(body), HOLM_FUNC_RETURN))
    return holm_op_error(cluster, "needs a function of one block");
  Side args = {dicts_of(arena, func, HOLM_FUNC_ARG_ATTRS),
               holm_type_inputs(holm_func_type(func)),
               {0}};
  Side results = {dicts_of(arena, func, HOLM_FUNC_RESULT_ATTRS),
                  holm_type_results(holm_func_type(func)),
                  {0}};
  bool uses_spmd = has_flag(cluster, SPMD_ATTR);
  decide(arena, cluster, hints, &args, &results);
  const char *why = misfit(arena, &args, uses_spmd);
  if (why || (why = misfit(arena, &results, uses_spmd))) {
    holm_pass_explain(pass, holm_op_loc(cluster),
                      "runs without SPMD and ignores its ops' shardings: %s",
                      why);
    uses_spmd = false;
    holm_op_set_attr(cluster, SPMD_ATTR, bool_attr(cluster, false));
    decide(arena, cluster, NULL, &args, &results);
  }
  if (!share_with_aliases(&args, &results)) return false;
  const HolmAttr *fallback =
      holm_attr_string(holm_op_context(func),
                       uses_spmd ? holm_str("") : sharding_on_core(arena, 0));
  record(cluster, INPUT_SHARDINGS_ATTR, &args, fallback);
  record(cluster, OUTPUT_SHARDINGS_ATTR, &results, fallback);
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList clusters =
      holm_ops_named(arena, module, HOLM_TF_DEVICE_CLUSTER_FUNC);
  if (!clusters.size) return true;
  HolmSymbols *symbols = holm_symbols_create(arena);
  Hints hints = hints_find(arena, symbols, module);
  for (size_t i = 0; i < clusters.size; i++) {
    if (!identify(pass, &hints, clusters.data[i],
                  holm_flow_function(symbols, clusters.data[i], 0)))
      return false;
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-sharding-identification",
                 .summary = "Decide which cores get each input and output",
                 .anchor = HOLM_MODULE, .run = run);
