#include "holm/sdk/effect_order.h"

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/nodes.h"

HolmNodeSequence holm_node_sequence_create(HolmArena *arena,
                                           const HolmEffects *effects,
                                           HolmOrdering ordering) {
  return (HolmNodeSequence){
      .arena = arena,
      .effects = effects,
      .sequence = effects->sequence(effects, arena, ordering)};
}

static void change_branches(HolmNodeSequence *self, HolmParallelIds next) {
  const HolmEffects *effects = self->effects;
  HolmParallelOverlap common = holm_parallel_ids_overlap(self->last, next);
  for (size_t i = common.num_groups; i < self->last.size; i++)
    effects->join(self->sequence);
  if (common.is_parallel) effects->next_branch(self->sequence);
  for (size_t i = common.num_groups; i < next.size; i++)
    effects->fork(self->sequence);
  self->spare = self->last;
  self->last = next;
}

bool holm_node_sequence_append(HolmNodeSequence *self, HolmOp *node,
                               HolmOpList *awaited) {
  const HolmOp *op = holm_node_op(node);
  HolmParallelIds branches = {self->spare.data, 0, self->spare.capacity};
  if (!holm_parallel_ids_parse(self->arena, holm_parallel_ids_text(op),
                               &branches)) {
    return holm_op_error(op,
                         "has a malformed %s; expected GROUP:BRANCH pairs "
                         "such as \"r0:1,p2:0\"",
                         HOLM_TF_DEVICE_PARALLEL_IDS_ATTR);
  }
  change_branches(self, branches);
  *awaited = self->effects->append(self->sequence, node);
  return true;
}

bool holm_graph_order_effects(HolmArena *arena, const HolmEffects *effects,
                              const HolmOp *graph) {
  HolmNodeSequence sequence =
      holm_node_sequence_create(arena, effects, HOLM_ORDER_ACTUAL);
  // For each control edge, the last node that was seen to take it.
  HolmTable *takers = holm_table_create(arena, sizeof(HolmOp *));
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) {
    HolmOpList awaited = {0};
    HolmOp *op = holm_tf_executor_wrapped_op(node);
    if (!op) continue;
    if (!holm_node_sequence_append(&sequence, op, &awaited)) return false;
    for (size_t i = 0; awaited.size && i < holm_op_num_operands(node); i++)
      *(HolmOp **)holm_table_value(takers, holm_op_operand(node, i)) = node;
    for (size_t i = 0; i < awaited.size; i++) {
      HolmValue *control =
          holm_tf_executor_control(holm_op_parent(awaited.data[i]));
      if (*(HolmOp **)holm_table_value(takers, control) != node)
        holm_op_add_operand(node, control);
    }
  }
  return true;
}

bool holm_op_may_be_inlined(const HolmOp *op) {
  return op && !holm_op_num_regions(op) &&
         holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT);
}

typedef struct Cover {
  bool is_covered;
  bool may_be_inlined;  // If that has been found. It takes a step for each
                        // result.
} Cover;

static Cover *cover_of(HolmTable *covers, const HolmOp *node) {
  return holm_table_op(covers, node);
}

static void cover_producers(HolmTable *covers, const HolmOp *user) {
  for (size_t i = 0; i < holm_op_num_operands(user); i++) {
    const HolmValue *operand = holm_op_operand(user, i);
    const HolmOp *node = holm_value_op(operand);
    Cover *cover = node ? cover_of(covers, node) : NULL;
    if (!cover || cover->is_covered) continue;
    cover->may_be_inlined =
        cover->may_be_inlined ||
        holm_op_may_be_inlined(holm_tf_executor_wrapped_op(node));
    cover->is_covered =
        !cover->may_be_inlined || holm_tf_executor_is_control(operand);
  }
}

void holm_graph_fetch_effects(HolmArena *arena, const HolmEffects *effects,
                              const HolmOp *graph) {
  HolmOp *fetch = holm_tf_executor_terminator(graph);
  HolmTable *covers = holm_table_create(arena, sizeof(Cover));
  for (size_t i = holm_op_num_results(graph); i < holm_op_num_operands(fetch);
       i++) {
    const HolmOp *node = holm_value_op(holm_op_operand(fetch, i));
    if (node) cover_of(covers, node)->is_covered = true;
  }
  HolmValueList missing = {0};
  for (HolmOp *node = holm_op_prev(fetch); node; node = holm_op_prev(node)) {
    const HolmOp *op = holm_tf_executor_wrapped_op(node);
    if (!op) continue;
    if (!cover_of(covers, node)->is_covered) {
      if (!holm_op_has_effects(effects, op)) continue;
      HOLM_PUSH(arena, &missing, holm_tf_executor_control(node));
    }
    cover_producers(covers, node);
    if (!holm_op_may_be_inlined(op)) cover_producers(covers, op);
  }
  while (missing.size) holm_op_add_operand(fetch, HOLM_POP(&missing));
}
