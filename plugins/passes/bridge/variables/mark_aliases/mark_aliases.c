// Tells the compiler that a result of a program may reuse the memory of an
// argument, where one is the new value of a variable and the other the old:
//
//   assign(%v, @f(read(%v)))   =>   @f(%x {tf.aliasing_output = 0})

#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/lib/wrappers.h"

typedef struct Variable {
  size_t num_reads;
  size_t num_writes;
  size_t result;
} Variable;

// The handle that an operand is read through, if nothing else uses that value.
static HolmValue *source_of(const HolmOp *cluster, size_t operand) {
  const HolmValue *value = holm_op_operand(cluster, operand);
  const HolmOp *read = producer_named(value, HOLM_TF_READ_VARIABLE);
  return read && holm_value_only_user(value) ? holm_op_operand(read, 0) : NULL;
}

static void mark(HolmPass *pass, const HolmOp *cluster, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmTable *variables = holm_table_create(arena, sizeof(Variable));
  for (size_t i = 0; i < holm_op_num_results(cluster); i++) {
    const HolmOp *write =
        holm_value_only_user(beyond_parallel(holm_op_result(cluster, i)));
    if (!holm_op_is(write, HOLM_TF_ASSIGN_VARIABLE)) continue;
    Variable *variable = holm_table_value(variables, holm_op_operand(write, 0));
    variable->num_writes++;
    variable->result = i;
  }
  for (size_t i = 0; i < holm_op_num_operands(cluster); i++) {
    const HolmValue *handle = source_of(cluster, i);
    if (handle) ((Variable *)holm_table_value(variables, handle))->num_reads++;
  }
  Dicts args = dicts_of(arena, func, HOLM_FUNC_ARG_ATTRS);
  for (size_t i = 0; i < holm_op_num_operands(cluster); i++) {
    const HolmValue *handle = source_of(cluster, i);
    const Variable *variable =
        handle ? holm_table_value(variables, handle) : NULL;
    if (!variable || variable->num_reads != 1 || variable->num_writes != 1)
      continue;
    dicts_set(args, i, ALIASING_ATTR,
              int_attr(func, (int64_t)variable->result));
    holm_pass_explain(pass, holm_op_loc(cluster),
                      "result #%zu may reuse the memory of argument #%zu",
                      variable->result, i);
  }
  dicts_commit(args);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOpList clusters =
      holm_ops_named(arena, module, HOLM_TF_DEVICE_CLUSTER_FUNC);
  for (size_t i = 0; i < clusters.size; i++) {
    HolmOp *func = program_of(symbols, clusters.data[i]);
    if (func) mark(pass, clusters.data[i], func);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-device-mark-input-output-aliases",
                 .summary = "Pair the old and the new value of each variable",
                 .anchor = HOLM_MODULE, .run = run);
