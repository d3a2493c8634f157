#include "holm/dialects/tf_executor.h"
#include "holm/sdk/liveness.h"

struct HolmLiveness {
  HolmWebs *webs;
  const HolmOp *root;
  bool ignores_order;
  HolmTable *op_is_live;
  bool *web_is_live;
  HolmTable *op_chains;  // NULL if they are not kept.
  HolmNeedChain *web_chains;
  HOLM_LIST(HolmNeed) news;  // Live, and not followed yet.
};

static const HolmNeed NOBODY = {0};

HolmLiveness *holm_liveness_create(HolmWebs *webs, const HolmOp *root,
                                   uint32_t options) {
  HolmArena *arena = webs->arena;
  HolmLiveness *self = HOLM_NEW(arena, HolmLiveness, 1);
  *self =
      (HolmLiveness){.webs = webs,
                     .root = root,
                     .ignores_order = options & HOLM_LIVENESS_IGNORES_ORDER,
                     .op_is_live = holm_table_create(arena, sizeof(bool)),
                     .web_is_live = HOLM_NEW(arena, bool, webs->members.size)};
  if (options & HOLM_LIVENESS_KEEPS_CHAINS) {
    self->op_chains = holm_table_create(arena, sizeof(HolmNeedChain));
    self->web_chains = HOLM_NEW(arena, HolmNeedChain, webs->members.size);
  }
  return self;
}

HolmWebs *holm_liveness_webs(const HolmLiveness *liveness) {
  return liveness->webs;
}

bool holm_liveness_has_op(const HolmLiveness *liveness, const HolmOp *op) {
  return *(bool *)holm_table_op(liveness->op_is_live, op);
}

bool holm_liveness_has_web(const HolmLiveness *liveness, HolmWeb web) {
  return liveness->web_is_live[web];
}

bool holm_liveness_ignores(const HolmLiveness *liveness, const HolmOp *op,
                           size_t operand) {
  const HolmValue *value = holm_op_operand(op, operand);
  return liveness->ignores_order && holm_tf_executor_is_control(value) &&
         holm_value_op(value) && holm_value_block(value) == holm_op_block(op) &&
         holm_op_is(holm_op_parent(op), HOLM_TF_EXECUTOR_GRAPH);
}

static HolmNeedChain *chain_of(const HolmLiveness *self, HolmNeed need) {
  return need.op ? holm_table_op(self->op_chains, need.op)
                 : &self->web_chains[need.web];
}

const HolmNeedChain *holm_liveness_chain(const HolmLiveness *liveness,
                                         HolmNeed need) {
  return chain_of(liveness, need);
}

static void record_chain(HolmLiveness *self, HolmNeed need, HolmNeed user) {
  HolmNeedChain chain = {.end = need.op};
  if (user.op || user.web) {
    const HolmNeedChain *rest = chain_of(self, user);
    chain = (HolmNeedChain){user, rest->end, rest->length + 1};
  }
  *chain_of(self, need) = chain;
}

static void mark(HolmLiveness *self, HolmNeed need, HolmNeed user) {
  if (!need.op && !need.web) return;
  bool *is_live = need.op ? holm_table_op(self->op_is_live, need.op)
                          : &self->web_is_live[need.web];
  if (*is_live) return;
  *is_live = true;
  HOLM_PUSH(self->webs->arena, &self->news, need);
  if (self->op_chains) record_chain(self, need, user);
}

static void mark_value(HolmLiveness *self, const HolmValue *value,
                       HolmNeed user) {
  mark(self, (HolmNeed){.op = holm_value_op(value)}, user);
  mark(self, (HolmNeed){.web = holm_web_of_value(self->webs, value)}, user);
}

// What a function returns, and whether a loop goes on, are ends in themselves.
static void mark_inside(HolmLiveness *self, HolmOp *op) {
  HolmNeed user = {.op = op};
  if (op == self->root || holm_op_has_trait(op, HOLM_TRAIT_ISOLATED) ||
      holm_flow_is_loop(op))
    user = NOBODY;
  if (self->ignores_order)
    mark(self, (HolmNeed){.op = holm_tf_executor_wrapped_op(op)}, user);
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i))
      mark(self, (HolmNeed){.op = holm_block_last(block)}, user);
  }
}

static void follow_op(HolmLiveness *self, HolmOp *op) {
  if (op != self->root)
    mark(self, (HolmNeed){.op = holm_op_parent(op)}, NOBODY);
  if (holm_op_num_regions(op)) mark_inside(self, op);
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    HolmWeb web = holm_web_of_operand(self->webs, op, i);
    if (web ? self->web_is_live[web] : !holm_liveness_ignores(self, op, i))
      mark_value(self, holm_op_operand(op, i),
                 (HolmNeed){web ? NULL : op, web});
  }
}

static void follow_web(HolmLiveness *self, HolmWeb web) {
  HOLM_FOR_WEB (member, self->webs, web) {
    if (!member->value && holm_liveness_has_op(self, member->op))
      mark_value(self, holm_op_operand(member->op, member->index),
                 (HolmNeed){.web = web});
  }
}

// Oldest first gives short chains, and newest first a short list.
static void follow_all(HolmLiveness *self) {
  for (size_t oldest = 0; oldest < self->news.size;) {
    HolmNeed need =
        self->op_chains ? self->news.data[oldest++] : HOLM_POP(&self->news);
    if (need.op) {
      follow_op(self, need.op);
    } else {
      follow_web(self, need.web);
    }
  }
  self->news.size = 0;
}

void holm_liveness_keep_op(HolmLiveness *liveness, HolmOp *op) {
  mark(liveness, (HolmNeed){.op = op}, NOBODY);
  follow_all(liveness);
}

void holm_liveness_keep_web(HolmLiveness *liveness, HolmWeb web) {
  mark(liveness, (HolmNeed){.web = web}, NOBODY);
  follow_all(liveness);
}

void holm_liveness_keep_value(HolmLiveness *liveness, const HolmValue *value,
                              HolmOp *user) {
  mark(liveness, (HolmNeed){.op = user}, NOBODY);
  mark_value(liveness, value, (HolmNeed){.op = user});
  follow_all(liveness);
}
