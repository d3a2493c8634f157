#include "holm/sdk/loops.h"

#include "holm/sdk/liveness.h"
#include "holm/sdk/nodes.h"
#include "plugins/sdk/loops/bypass.h"
#include "plugins/sdk/loops/invariants.h"
#include "plugins/sdk/loops/reasons.h"

size_t holm_loop_num_read_by_gradient(const HolmOp *loop) {
  enum { COUNT = 2 };
  int64_t count =
      holm_attr_as_int(holm_op_attr(loop, HOLM_TF_NUM_ORIGINAL_OUTPUTS_ATTR));
  if (count < COUNT || (uint64_t)count > holm_op_num_results(loop)) return 0;
  for (size_t i = 0; i < COUNT; i++) {
    const HolmType *type = holm_type_element(holm_op_result_type(loop, i));
    if (holm_type_kind(type) != HOLM_TYPE_INTEGER) return 0;
  }
  return COUNT;
}

static bool is_region_loop(const HolmOp *op) {
  return holm_op_num_regions(op) && holm_flow_is_loop(op);
}

HolmOpList holm_loops_collect(HolmArena *arena, HolmOp *root) {
  HolmOpList loops = {0};
  HOLM_WALK (op, root) {
    if (op != root && is_region_loop(op) && holm_flow_is_editable(NULL, op))
      HOLM_PUSH(arena, &loops, op);
  }
  return loops;
}

// How many members the webs of a regular op with no callees can have.
static size_t count_members(const HolmOp *op) {
  size_t count = holm_op_num_operands(op) + holm_op_num_results(op);
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmBlock *body = holm_op_body(op, i);
    count +=
        holm_block_num_args(body) + holm_op_num_operands(holm_block_last(body));
  }
  return count;
}

// A value of a graph or an island may also give an order, so it stays.
static HolmWebs *find_webs(HolmArena *arena, HolmOp *root) {
  HolmOpList ops = {0};
  size_t num_members = 0;
  HOLM_WALK (op, root) {
    const HolmControlFlow *flow = holm_flow_of(op);
    if (!flow->kind || flow->flags & (HOLM_FLOW_NODE | HOLM_FLOW_GRAPH) ||
        op == root || !holm_flow_is_editable(NULL, op))
      continue;
    HOLM_PUSH(arena, &ops, op);
    num_members += count_members(op);
  }
  HolmWebs *webs = holm_webs_create(arena, num_members);
  for (size_t i = 0; i < ops.size; i++)
    holm_webs_add_op(webs, NULL, ops.data[i]);
  return webs;
}

// Keeps what a model needs of one of its nodes, though no op may.
static void keep_for_model(HolmLiveness *liveness, HolmOp *op) {
  if (!holm_node_is_named(op)) return;
  bool is_addressed = holm_node_is_addressed(op);
  size_t count = is_addressed ? holm_op_num_results(op)
                              : holm_loop_num_read_by_gradient(op);
  for (size_t i = 0; i < count; i++)
    holm_liveness_keep_value(liveness, holm_op_result(op, i), op);
  if (is_addressed) holm_liveness_keep_op(liveness, op);
}

static void keep_roots(HolmLiveness *liveness, const HolmEffects *effects,
                       HolmOp *root) {
  HOLM_WALK_PRE (op, root) {
    keep_for_model(liveness, op);
    if (holm_liveness_has_op(liveness, op)) continue;
    if (op == root || holm_op_has_trait(op, HOLM_TRAIT_ISOLATED) ||
        is_region_loop(op) || !holm_effects_is_removable(effects, op))
      holm_liveness_keep_op(liveness, op);
  }
}

static void keep_unsettled(HolmLiveness *liveness, HolmOp *loop) {
  const HolmBlock *first = holm_op_body(loop, 0);
  const HolmBlock *last = holm_op_body(loop, holm_op_num_regions(loop) - 1);
  for (size_t i = 0; i < holm_op_num_results(loop); i++) {
    if (holm_value_type(holm_flow_arg(loop, first, i)) !=
        holm_value_type(holm_flow_arg(loop, last, i)))
      holm_liveness_keep_value(liveness, holm_op_result(loop, i), loop);
  }
}

static size_t count_carried(HolmOpList loops) {
  size_t count = 0;
  for (size_t i = 0; i < loops.size; i++)
    count += holm_op_num_results(loops.data[i]);
  return count;
}

HolmLoopSavings holm_loops_prune(HolmArena *arena, const HolmEffects *effects,
                                 HolmOp *root, HolmOpList loops,
                                 bool keeps_unsettled, const HolmPass *pass) {
  size_t carried_before = count_carried(loops);
  HolmValueList invariants = holm_find_invariants(arena, root, loops);
  holm_bypass_invariants(arena, invariants);
  bool explains = pass && holm_pass_is_explaining(pass);
  HolmLiveness *liveness = holm_liveness_create(
      find_webs(arena, root), root, explains ? HOLM_LIVENESS_KEEPS_CHAINS : 0);
  keep_roots(liveness, effects, root);
  for (size_t i = 0; keeps_unsettled && i < loops.size; i++)
    keep_unsettled(liveness, loops.data[i]);
  if (explains) holm_explain_loops(pass, effects, liveness, loops, invariants);
  HolmSweep sweep = holm_sweep_plan(liveness, loops);
  holm_sweep_apply(&sweep);
  size_t carried = count_carried(loops);
  return (HolmLoopSavings){carried_before - carried, carried,
                           sweep.erased_ops.size};
}
