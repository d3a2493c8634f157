// Live from the start are the functions, the loops and the ops that cannot be
// removed. A live op keeps the op around it, the ends of its blocks, and its
// operands. But an operand that goes into a lane is kept only by that lane.

#include "plugins/sdk/loops/liveness.h"

#include "holm/dialects/tf.h"
#include "holm/sdk/lanes.h"
#include "holm/sdk/nodes.h"

struct Liveness {
  HolmArena *arena;
  const HolmOp *root;
  HolmTable *is_live;
  HolmTable *chains;     // NULL if they are not kept.
  HOLM_LIST(Need) news;  // Live, and not followed yet.
  HolmValueList scratch;
};

bool holm_loop_liveness_has_op(Liveness *liveness, const HolmOp *op) {
  return *(bool *)holm_table_op(liveness->is_live, op);
}

bool holm_loop_liveness_has_lane(Liveness *liveness, const HolmValue *lane) {
  return *(bool *)holm_table_value(liveness->is_live, lane);
}

static Chain *chain_of(Liveness *liveness, Need need) {
  return need.op ? holm_table_op(liveness->chains, need.op)
                 : holm_table_value(liveness->chains, need.lane);
}

const Chain *holm_loop_liveness_chain(Liveness *liveness, Need need) {
  return chain_of(liveness, need);
}

static void record_chain(Liveness *liveness, Need need, Need user) {
  Chain chain = {.end = need.op};
  if (user.op || user.lane) {
    const Chain *rest = chain_of(liveness, user);
    chain = (Chain){user, rest->end, rest->length + 1};
  }
  *chain_of(liveness, need) = chain;
}

static void keep(Liveness *liveness, Need need, Need user) {
  bool *is_live = need.op ? holm_table_op(liveness->is_live, need.op)
                          : holm_table_value(liveness->is_live, need.lane);
  if (*is_live) return;
  *is_live = true;
  HOLM_PUSH(liveness->arena, &liveness->news, need);
  if (liveness->chains) record_chain(liveness, need, user);
}

static void keep_for_itself(Liveness *liveness, HolmOp *op) {
  keep(liveness, (Need){.op = op}, (Need){0});
}

static void keep_value(Liveness *liveness, HolmValue *value, Need user) {
  HolmOp *producer = holm_value_op(value);
  if (producer) keep(liveness, (Need){.op = producer}, user);
  HolmValue *lane = holm_lane_of_value(value);
  if (lane) keep(liveness, (Need){.lane = lane}, user);
}

static void follow_lane(Liveness *liveness, HolmValue *lane) {
  HolmValueList *inputs = &liveness->scratch;
  holm_lane_collect_inputs(liveness->arena, lane, inputs);
  while (inputs->size)
    keep_value(liveness, HOLM_POP(inputs), (Need){.lane = lane});
}

static bool is_always_live(const Liveness *liveness, const HolmOp *op) {
  return op == liveness->root || holm_op_has_trait(op, HOLM_TRAIT_ISOLATED) ||
         holm_op_is(op, HOLM_TF_WHILE_REGION);
}

static void follow_op(Liveness *liveness, HolmOp *op) {
  Need self = {.op = op};
  if (op != liveness->root) keep_for_itself(liveness, holm_op_parent(op));
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    Need user = is_always_live(liveness, op) ? (Need){0} : self;
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      HolmOp *last = holm_block_last(block);
      if (last) keep(liveness, (Need){.op = last}, user);
    }
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (!holm_lane_of_operand(op, i))
      keep_value(liveness, holm_op_operand(op, i), self);
  }
}

// Oldest first gives short chains, and newest first a short list.
static void follow_all(Liveness *liveness) {
  for (size_t oldest = 0; oldest < liveness->news.size;) {
    Need need = liveness->chains ? liveness->news.data[oldest++]
                                 : HOLM_POP(&liveness->news);
    if (need.op) {
      follow_op(liveness, need.op);
    } else {
      follow_lane(liveness, need.lane);
    }
  }
  liveness->news.size = 0;
}

// Keeps what a model needs of one of its nodes, though no op may.
static void keep_for_model(Liveness *liveness, HolmOp *op) {
  if (!holm_node_is_named(op)) return;
  bool is_addressed = holm_node_is_addressed(op);
  size_t count =
      is_addressed ? holm_op_num_results(op) : holm_lanes_read_by_gradient(op);
  if (!is_addressed && !count) return;
  keep_for_itself(liveness, op);
  for (size_t i = 0; i < count; i++)
    keep_value(liveness, holm_op_result(op, i), (Need){.op = op});
  follow_all(liveness);
}

Liveness *holm_loop_liveness_compute(HolmArena *arena,
                                     const HolmEffects *effects, HolmOp *root,
                                     bool keeps_chains) {
  Liveness *liveness = HOLM_NEW(arena, Liveness, 1);
  liveness->arena = arena;
  liveness->root = root;
  liveness->is_live = holm_table_create(arena, sizeof(bool));
  if (keeps_chains) liveness->chains = holm_table_create(arena, sizeof(Chain));
  HOLM_WALK_PRE (op, root) {
    keep_for_model(liveness, op);
    if (holm_loop_liveness_has_op(liveness, op)) continue;
    if (is_always_live(liveness, op) ||
        !holm_effects_is_removable(effects, op)) {
      keep_for_itself(liveness, op);
      follow_all(liveness);
    }
  }
  return liveness;
}
