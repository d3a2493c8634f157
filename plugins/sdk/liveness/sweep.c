#include "holm/sdk/functions.h"
#include "holm/sdk/liveness.h"

typedef struct Planner {
  HolmSweep sweep;
  HolmLiveness *liveness;
  HolmWebs *webs;
  HolmArena *arena;
  bool *web_is_erased;
  HOLM_LIST(HolmWeb) pending_webs;
} Planner;

// ## Planning

static void condemn_op_if_dead(Planner *self, HolmOp *op) {
  if (!op || holm_liveness_has_op(self->liveness, op)) return;
  HolmFate *fate = holm_sweep_fate(&self->sweep, op);
  if (!fate->is_erased) HOLM_PUSH(self->arena, &self->sweep.erased_ops, op);
  fate->is_erased = true;
}

// An op that goes as a whole leaves its webs to the others that share them.
static void condemn_if_dead(Planner *self, HolmOp *op, HolmWeb web) {
  if (op && !holm_liveness_has_op(self->liveness, op)) {
    condemn_op_if_dead(self, op);
  } else if (web && !self->web_is_erased[web] &&
             !holm_liveness_has_web(self->liveness, web)) {
    self->web_is_erased[web] = true;
    HOLM_PUSH(self->arena, &self->pending_webs, web);
  }
}

static void condemn_producer_if_dead(Planner *self, const HolmValue *value) {
  condemn_if_dead(self, holm_value_op(value),
                  holm_web_of_value(self->webs, value));
}

// All users of a dead value are dead.
static void condemn_users(Planner *self, const HolmValue *value) {
  HOLM_FOR_USES (use, value) {
    HolmOp *user = holm_use_op(use);
    size_t index = holm_use_index(use);
    if (!holm_liveness_ignores(self->liveness, user, index))
      condemn_if_dead(self, user, holm_web_of_operand(self->webs, user, index));
  }
}

static HolmFate *narrow(Planner *self, HolmOp *op) {
  HolmFate *fate = holm_sweep_fate(&self->sweep, op);
  if (!fate->is_narrowed) HOLM_PUSH(self->arena, &self->sweep.narrowed_ops, op);
  fate->is_narrowed = true;
  return fate;
}

static void set_flag(Planner *self, bool **flags, size_t count, size_t index) {
  if (!*flags) *flags = HOLM_NEW(self->arena, bool, count);
  (*flags)[index] = true;
}

static void condemn_member(Planner *self, const HolmWebMember *member) {
  HolmOp *op = member->op;
  HolmFate *fate = narrow(self, op);
  if (!member->value) {
    set_flag(self, &fate->erased_operands, holm_op_num_operands(op),
             member->index);
    if (holm_op_is(op, HOLM_FUNC_RETURN)) narrow(self, holm_op_parent(op));
  } else if (holm_value_op(member->value)) {
    set_flag(self, &fate->erased_results, holm_op_num_results(op),
             member->index);
  } else {
    const HolmBlock *block = holm_value_block(member->value);
    if (!fate->erased_args)
      fate->erased_args =
          HOLM_NEW(self->arena, bool *, holm_op_num_regions(op));
    set_flag(self,
             &fate->erased_args[holm_region_index(holm_block_region(block))],
             holm_block_num_args(block), member->index);
  }
}

static void spread_from_web(Planner *self, HolmWeb web) {
  HOLM_FOR_WEB (member, self->webs, web) {
    if (!holm_liveness_has_op(self->liveness, member->op)) {
      condemn_op_if_dead(self, member->op);
      continue;
    }
    condemn_member(self, member);
    if (member->value) {
      condemn_users(self, member->value);
    } else {
      condemn_producer_if_dead(self,
                               holm_op_operand(member->op, member->index));
    }
  }
}

static void spread_from_op(Planner *self, const HolmOp *op) {
  condemn_op_if_dead(self, holm_op_parent(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (!holm_liveness_ignores(self->liveness, op, i))
      condemn_producer_if_dead(self, holm_op_operand(op, i));
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    condemn_users(self, holm_op_result(op, i));
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      HOLM_FOR_OPS (child, block) condemn_op_if_dead(self, child);
    }
  }
}

HolmSweep holm_sweep_plan(HolmLiveness *liveness, HolmOpList ops) {
  HolmWebs *webs = holm_liveness_webs(liveness);
  HolmArena *arena = webs->arena;
  Planner self = {
      .sweep = {.liveness = liveness,
                .fates = holm_table_create(arena, sizeof(HolmFate))},
      .liveness = liveness,
      .webs = webs,
      .arena = arena,
      .web_is_erased = HOLM_NEW(arena, bool, webs->members.size)};
  for (size_t i = 0; i < ops.size; i++) {
    if (!holm_liveness_has_op(liveness, ops.data[i])) continue;
    for (size_t j = 0; j < holm_op_num_results(ops.data[i]); j++)
      condemn_producer_if_dead(&self, holm_op_result(ops.data[i], j));
  }
  size_t num_done = 0;
  while (self.pending_webs.size || num_done < self.sweep.erased_ops.size) {
    if (num_done < self.sweep.erased_ops.size) {
      spread_from_op(&self, self.sweep.erased_ops.data[num_done++]);
    } else {
      spread_from_web(&self, HOLM_POP(&self.pending_webs));
    }
  }
  return self.sweep;
}

// ## Erasing

static void erase_definitions(HolmArena *arena, const HolmSweep *sweep,
                              HolmOp *op) {
  const HolmFate *fate = holm_sweep_fate(sweep, op);
  if (holm_op_is(op, HOLM_FUNC)) {
    const HolmOp *end = holm_block_last(holm_func_body(op));
    holm_func_narrow(arena, op, fate->erased_args ? fate->erased_args[0] : NULL,
                     holm_sweep_fate(sweep, end)->erased_operands);
    return;
  }
  for (size_t i = 0; fate->erased_args && i < holm_op_num_regions(op); i++) {
    if (fate->erased_args[i])
      holm_block_erase_args(holm_op_body(op, i), fate->erased_args[i]);
  }
  if (fate->erased_results)
    holm_flow_erase_results(arena, op, fate->erased_results);
}

// Dead things use each other in cycles, so all uses go before any definition.
void holm_sweep_apply(const HolmSweep *sweep) {
  HolmArena *arena = holm_liveness_webs(sweep->liveness)->arena;
  HolmOpList outermost = {0};
  for (size_t i = 0; i < sweep->erased_ops.size; i++) {
    HolmOp *op = sweep->erased_ops.data[i];
    if (holm_sweep_fate(sweep, holm_op_parent(op))->is_erased) continue;
    holm_op_drop_operands(op);
    HOLM_PUSH(arena, &outermost, op);
  }
  HolmOpList narrowed = sweep->narrowed_ops;
  for (size_t i = 0; i < narrowed.size; i++) {
    const bool *erase =
        holm_sweep_fate(sweep, narrowed.data[i])->erased_operands;
    if (erase) holm_flow_erase_operands(arena, narrowed.data[i], erase);
  }
  for (size_t i = 0; i < outermost.size; i++) holm_op_erase(outermost.data[i]);
  for (size_t i = 0; i < narrowed.size; i++)
    erase_definitions(arena, sweep, narrowed.data[i]);
}
