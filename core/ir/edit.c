// Edits of several steps.

#include "holm/edit.h"

#include "core/ir/handles.h"

HolmOp *holm_op_create_before(HolmOp *anchor, const HolmOpSpec *spec) {
  HOLM_CHECK_HANDLE(anchor);
  HOLM_CHECK(HOLM_AT(anchor->block), "the anchor must be in a block");
  HolmOp *op = holm_op_create_for(__func__, holm_heap_owner(anchor), spec);
  if (op) holm_op_move_before(op, anchor);
  return op;
}

HolmOp *holm_op_create_with_body(HolmOp *anchor, const HolmOpSpec *spec,
                                 const HolmOpSpec *terminator) {
  HOLM_CHECK_HANDLE(anchor);
  HolmOpSpec with_region = *spec;
  with_region.num_regions = 1;
  HolmOp *op = holm_op_create_before(anchor, &with_region);
  if (!op) return NULL;
  HolmBlock *body = holm_region_add_block(holm_op_region(op, 0));
  if (holm_block_add_op(body, terminator)) return op;
  holm_op_erase(op);
  return NULL;
}

HolmOp *holm_op_recreate(HolmOp *op, HolmValueList operands,
                         HolmTypeList result_types) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_LIST(operands);
  HOLM_CHECK_LIST(result_types);
  HOLM_CHECK(!holm_op_num_successors(op), "the op must not branch");
  HolmOpSpec spec = {.name = holm_op_name(op).data,
                     .loc = holm_op_loc(op),
                     .operands = operands,
                     .result_types = result_types,
                     .attrs = HOLM_AT(op->attrs),
                     .num_regions = op->num_regions};
  HolmOp *fresh = holm_op_create_before(op, &spec);
  for (size_t i = 0; i < spec.num_regions; i++)
    holm_region_take_blocks(holm_op_region(fresh, i), holm_op_region(op, i));
  return fresh;
}

void holm_op_replace(HolmOp *op, HolmValueList values) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_LIST(values);
  HOLM_CHECK(values.size <= op->num_results,
             "there are more values than the op has results");
  for (size_t i = 0; i < values.size; i++)
    holm_value_replace_uses(holm_op_result_at(op, i), values.data[i]);
  HOLM_CHECK(!holm_op_is_used(op),
             "each used result needs a value, which is not of the op itself");
  holm_op_erase(op);
}

void holm_op_replace_with(HolmOp *op, const HolmOp *other) {
  HOLM_CHECK_HANDLE(op);
  HOLM_CHECK_HANDLE(other);
  HOLM_CHECK(op != other, "an op cannot replace itself");
  HOLM_CHECK(op->num_results <= other->num_results,
             "the other op has too few results");
  for (size_t i = 0; i < op->num_results; i++)
    holm_value_replace_uses(holm_op_result_at(op, i),
                            holm_op_result_at(other, i));
  holm_op_erase(op);
}

void holm_block_move_ops_before(HolmBlock *block, HolmOp *anchor) {
  HOLM_CHECK_HANDLE(block);
  HOLM_CHECK_HANDLE(anchor);
  HOLM_CHECK(HOLM_AT(anchor->block) != block,
             "the anchor must be in another block");
  while (HOLM_AT(block->first) != HOLM_AT(block->last))
    holm_op_move_before(HOLM_AT(block->first), anchor);
}

void holm_op_dissolve(HolmOp *op, size_t region) {
  HOLM_CHECK_HANDLE(op);
  HolmBlock *body = holm_op_body(op, region);
  HOLM_CHECK(body && HOLM_AT(body->last) && !HOLM_AT(body->next),
             "the region must be one block with a terminator");
  const HolmOp *terminator = HOLM_AT(body->last);
  holm_block_move_ops_before(body, op);
  for (size_t i = 0; i < terminator->num_operands && i < op->num_results; i++)
    holm_value_replace_uses(holm_op_result_at(op, i),
                            holm_op_operand_at(terminator, i));
  holm_op_erase(op);
}

bool holm_op_is_used(const HolmOp *op) {
  HOLM_CHECK_HANDLE(op);
  for (size_t i = 0; i < op->num_results; i++) {
    if (HOLM_AT(holm_op_result_at(op, i)->first_use)) return true;
  }
  return false;
}

HolmOp *holm_op_ancestor_in(const HolmOp *op, const HolmBlock *block) {
  while (op && HOLM_AT(op->block) != block) op = holm_op_parent(op);
  return (HolmOp *)op;
}

void holm_op_collect_producers(HolmArena *arena, HolmOp *op,
                               HolmOpList *producers) {
  HOLM_CHECK_HANDLE(op);
  HOLM_WALK (user, op) {
    for (size_t i = 0; i < user->num_operands; i++) {
      HolmOp *producer = holm_value_op(holm_op_operand_at(user, i));
      if (producer && producer != op &&
          HOLM_AT(producer->block) == HOLM_AT(op->block))
        HOLM_PUSH(arena, producers, producer);
    }
  }
}

static bool is_used_outside(const HolmValue *value, const HolmBlock *block) {
  HOLM_FOR_CHAIN (use, value->first_use) {
    if (!holm_op_ancestor_in(HOLM_AT(use->op), block)) return true;
  }
  return false;
}

static HolmValueList results_to_return(HolmArena *arena, const HolmBlock *body,
                                       bool all) {
  HolmValueList results = {0};
  HOLM_FOR_CHAIN (op, body->first) {
    for (size_t i = 0; i < op->num_results; i++) {
      HolmValue *result = holm_op_result_at(op, i);
      if (all || is_used_outside(result, body))
        HOLM_PUSH(arena, &results, result);
    }
  }
  return results;
}

static void replace_uses_outside(HolmValue *value, HolmValue *replacement,
                                 const HolmBlock *block) {
  HOLM_FOR_USES (use, value) {
    HolmOp *user = HOLM_AT(use->op);
    if (holm_op_ancestor_in(user, block)) continue;
    holm_op_touch(user);
    holm_use_drop(use);
    holm_use_attach(use, replacement);
  }
}

// Moves `members` into `body`, and returns the op that is then where `anchor`
// was, or NULL at the end of its block.
static HolmOp *move_members(HolmOpList members, HolmBlock *body,
                            HolmOp *anchor) {
  for (size_t i = 0; i < members.size; i++) {
    HOLM_CHECK_IN("holm_ops_wrap", HOLM_AT(members.data[i]->block) != body,
                  "an op is among the members twice");
    if (members.data[i] == anchor) anchor = HOLM_AT(anchor->next);
    holm_block_append(body, members.data[i]);
  }
  return anchor;
}

HolmOp *holm_ops_wrap(HolmOpList members, HolmOp *anchor,
                      const HolmWrapper *wrapper) {
  HOLM_CHECK_LIST(members);
  HOLM_CHECK_HANDLE(anchor);
  HOLM_CHECK_HANDLE(wrapper->name);
  HOLM_CHECK_HANDLE(wrapper->terminator);
  HOLM_CHECK_LIST(wrapper->operands);
  HolmBlock *block = HOLM_AT(anchor->block);
  HOLM_CHECK(block, "the anchor must be in a block");
  HOLM_CHECK(
      !wrapper->attrs || holm_attr_kind(wrapper->attrs) == HOLM_ATTR_DICT,
      "the attributes must be a dictionary");
  HolmContext *context = holm_op_context(anchor);
  const HolmOpInfo *info =
      holm_op_info_get(context, holm_str(wrapper->name), wrapper->loc);
  const HolmOpInfo *terminator =
      holm_op_info_get(context, holm_str(wrapper->terminator), wrapper->loc);
  if (!info || !terminator) return NULL;

  // The wrapper's results are known only once the members are together.
  HolmRegion *region = holm_region_alloc(context);
  HolmBlock *body = holm_region_add_block(region);
  HolmOp *next = move_members(members, body, anchor);
  HolmValueList results = results_to_return(holm_worker(context)->scratch, body,
                                            wrapper->returns_all);

  HolmOpCounts counts = {.operands = wrapper->operands.size,
                         .results = results.size + !!wrapper->token_type,
                         .regions = 1};
  HolmOp *op = holm_op_alloc(info, wrapper->loc, wrapper->attrs, counts);
  holm_op_adopt_region(op, 0, region);
  for (size_t i = 0; i < counts.operands; i++)
    holm_use_attach(&holm_op_uses(op)[i], wrapper->operands.data[i]);
  if (wrapper->token_type)
    HOLM_SET(holm_op_result_at(op, results.size)->type, wrapper->token_type);
  if (next) {
    holm_op_move_before(op, next);
  } else {
    holm_block_append(block, op);
  }

  HolmOp *yield = holm_op_alloc(terminator, wrapper->loc, NULL,
                                (HolmOpCounts){.operands = results.size});
  for (size_t i = 0; i < results.size; i++) {
    holm_op_result_at(op, i)->type = results.data[i]->type;
    replace_uses_outside(results.data[i], holm_op_result_at(op, i), body);
    holm_use_attach(&holm_op_uses(yield)[i], results.data[i]);
  }
  holm_block_append(body, yield);
  holm_arena_reset(holm_worker(context)->scratch);
  return op;
}
