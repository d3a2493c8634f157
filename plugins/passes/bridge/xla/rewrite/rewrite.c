// Replaces each program for a CPU or a GPU with the op that compiles and runs
// it. That takes handles last, and so must its function:
//
//   cluster_func @f(%v, %x)   =>   XlaLaunch @f(%x, %v)

#include "holm/analyses/calls.h"
#include "holm/sdk/sharing.h"
#include "plugins/passes/bridge/lib/programs.h"

static void put_handles_last(HolmArena *arena, HolmOp *func) {
  HolmBlock *body = holm_func_body(func);
  size_t count = holm_block_num_args(body);
  HolmAttrList dicts = holm_func_dicts(arena, func, HOLM_FUNC_ARG_ATTRS, count);
  bool *is_moved = HOLM_NEW(arena, bool, 2 * count);
  HolmAttrList sorted[2] = {{0}, {0}};
  for (size_t i = 0; i < count; i++) {
    HolmValue *arg = holm_block_arg(body, i);
    is_moved[i] = holm_tf_is_handle(arg);
    HOLM_PUSH(arena, &sorted[is_moved[i]], dicts.data[i]);
    if (is_moved[i])
      holm_value_replace_uses(
          arg,
          holm_block_add_arg(body, holm_value_type(arg), holm_value_loc(arg)));
  }
  holm_block_erase_args(body, is_moved);
  HOLM_PUSH_ALL(arena, &sorted[0], sorted[1]);
  holm_func_set_dicts(func, HOLM_FUNC_ARG_ATTRS, sorted[0]);
  holm_func_set_type(func, holm_func_type_of_body(arena, body));
}

static void launch(HolmArena *arena, HolmOp *cluster, const HolmOp *func) {
  HolmValueList sorted[2] = {{0}, {0}};
  for (size_t i = 0; i < holm_op_num_operands(cluster); i++) {
    HolmValue *operand = holm_op_operand(cluster, i);
    HOLM_PUSH(arena, &sorted[holm_tf_is_handle(operand)], operand);
  }
  int32_t sizes[] = {0, (int32_t)sorted[0].size, (int32_t)sorted[1].size};
  HOLM_PUSH_ALL(arena, &sorted[0], sorted[1]);
  const HolmAttr *attrs =
      ATTRS(cluster, {"function", holm_attr_symbol(holm_symbol_name(func))},
            {"operandSegmentSizes",
             holm_attr_i32_array(holm_op_context(cluster), sizes, 3)},
            {HOLM_TF_DEVICE_ATTR, holm_op_attr(cluster, HOLM_TF_DEVICE_ATTR)});
  holm_op_replace_with(cluster, make_op(cluster, "tf.XlaLaunch", sorted[0],
                                        result_types(arena, cluster), attrs));
}

static HolmOpList find_clusters(HolmArena *arena, HolmOp *root) {
  HolmOpList clusters = {0};
  HOLM_WALK (op, root) {
    if (holm_op_is(op, HOLM_TF_DEVICE_CLUSTER_FUNC) &&
        !holm_tf_is_compiled_for_tpu(op))
      HOLM_PUSH(arena, &clusters, op);
  }
  return clusters;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  const HolmCalls *calls = holm_calls_get(holm_pass_analyses(pass));
  if (!calls) return false;
  HolmTable *num_launches = holm_table_create(arena, sizeof(size_t));
  HolmOpList clusters = find_clusters(arena, module);
  for (size_t i = 0; i < clusters.size; i++) {
    HolmOp *func = program_of(calls->symbols, clusters.data[i]);
    if (!func)
      return holm_op_error(clusters.data[i],
                           "needs a function of one block that fits it");
    if (!check_isolated(clusters.data[i])) return false;
    ++*(size_t *)holm_table_op(num_launches, func);
  }
  // A function that other ops call keeps its order, and a copy is launched.
  HolmMap *launched = holm_map_create(arena);
  for (size_t i = 0; i < clusters.size; i++) {
    HolmOp *cluster = clusters.data[i];
    HolmOp *func = holm_flow_function(calls->symbols, cluster, 0);
    HolmOp *program = holm_map_get(launched, func);
    if (!program) {
      program = func;
      if (calls->num_references(calls, func) >
          *(size_t *)holm_table_op(num_launches, func)) {
        program = holm_func_add_copy(calls->symbols, func,
                                     holm_attr_as_str(holm_symbol_name(func)));
        HolmOpList inner = find_clusters(arena, program);
        HOLM_PUSH_ALL(arena, &clusters, inner);
      }
      holm_map_set(launched, func, program);
      put_handles_last(arena, program);
    }
    holm_pass_explain(pass, holm_op_loc(cluster),
                      "the program becomes a 'tf.XlaLaunch'");
    launch(arena, cluster, program);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-xla-rewrite",
                 .summary = "Replace programs for CPUs and GPUs with XlaLaunch",
                 .anchor = HOLM_MODULE,
                 .needs = BRIDGE_NEEDS "analysis:" HOLM_CALLS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS);
