// Makes a program take the old value of each variable that it only writes, so
// that the runtime can update the variable in place:
//
//   assign(%v, program())   =>   assign(%v, program(read(%v)))

#include "holm/analyses/calls.h"
#include "holm/sdk/functions.h"
#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/lib/wrappers.h"

static void add_reads(HolmPass *pass, HolmOp *cluster, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  // How often the program reads or writes through each handle.
  HolmTable *counts = holm_table_create(arena, sizeof(size_t));
  HolmOpList writes = {0};
  for (size_t i = 0; i < holm_op_num_operands(cluster); i++) {
    const HolmOp *read =
        producer_named(holm_op_operand(cluster, i), HOLM_TF_READ_VARIABLE);
    if (read) ++*(size_t *)holm_table_value(counts, holm_op_operand(read, 0));
  }
  for (size_t i = 0; i < holm_op_num_results(cluster); i++) {
    HolmOp *write = holm_value_only_user(holm_op_result(cluster, i));
    if (!holm_op_is(write, HOLM_TF_ASSIGN_VARIABLE)) continue;
    ++*(size_t *)holm_table_value(counts, holm_op_operand(write, 0));
    HOLM_PUSH(arena, &writes, write);
  }
  size_t num_operands = holm_op_num_operands(cluster);
  for (size_t i = 0; i < writes.size; i++) {
    HolmValue *handle = holm_op_operand(writes.data[i], 0);
    const HolmOp *source = holm_value_op(handle);
    if (*(size_t *)holm_table_value(counts, handle) != 1 ||
        holm_op_block(writes.data[i]) != holm_op_block(cluster) ||
        (source && holm_op_block(source) == holm_op_block(cluster) &&
         !holm_op_is_before(source, cluster)))
      continue;
    const HolmType *type = holm_op_operand_type(writes.data[i], 1);
    holm_op_add_operand(cluster, make_value(cluster, HOLM_TF_READ_VARIABLE,
                                            HOLM_VALUES(handle), type, NULL));
    holm_block_add_arg(holm_func_body(func), type, holm_op_loc(cluster));
    holm_pass_explain(
        pass, holm_op_loc(writes.data[i]),
        "the program now also reads the variable that this assigns");
  }
  if (holm_op_num_operands(cluster) > num_operands)
    holm_func_extend(arena, func);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList clusters =
      holm_ops_named(arena, module, HOLM_TF_DEVICE_CLUSTER_FUNC);
  if (!clusters.size) return true;
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  for (size_t i = 0; calls && i < clusters.size; i++) {
    HolmOp *func = program_of(calls->symbols, clusters.data[i]);
    if (func && calls->num_references(calls, func) == 1)
      add_reads(pass, clusters.data[i], func);
  }
  return calls != NULL;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-resource-read-for-write",
                 .summary = "Make programs read the variables that they write",
                 .anchor = HOLM_MODULE,
                 .needs = BRIDGE_NEEDS "analysis:" HOLM_CALLS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_ACCESSES);
