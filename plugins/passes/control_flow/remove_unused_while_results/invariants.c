// A lane is invariant if the body yields what came in, or what the lane started
// with. Values that are known to be equal form a union-find forest. Finding one
// invariant can reveal others, so a lane that fails the test waits on the roots
// that it was compared by, and is tested again when one of those joins another.

#include "plugins/passes/control_flow/remove_unused_while_results/invariants.h"

#include "holm/dialects/tf.h"
#include "plugins/lib/lanes.h"

typedef struct Waiter {
  struct Waiter *next;
  HolmValue *lane;
} Waiter;

typedef struct Facts {
  HolmValue *equal;  // Nearer to the root. NULL in a root.
  Waiter *waiters;
} Facts;

typedef struct Search {
  HolmArena *arena;
  HolmTable *facts;
  HolmValueList woken;
} Search;

static Facts *facts_of(Search *search, const HolmValue *value) {
  return holm_table_value(search->facts, value);
}

static HolmValue *find_root(Search *search, HolmValue *value) {
  HolmValue *root = value;
  while (facts_of(search, root)->equal) root = facts_of(search, root)->equal;
  while (value != root) {
    Facts *facts = facts_of(search, value);
    value = facts->equal;
    facts->equal = root;
  }
  return root;
}

// Records that `value`, a root, equals `other`.
static void unite(Search *search, HolmValue *value, HolmValue *other) {
  HolmValue *root = find_root(search, other);
  if (root == value) return;
  Facts *facts = facts_of(search, value);
  facts->equal = root;
  for (; facts->waiters; facts->waiters = facts->waiters->next)
    HOLM_PUSH(search->arena, &search->woken, facts->waiters->lane);
}

static void wait_on(Search *search, HolmValue *root, HolmValue *lane) {
  if (!lane_of_value(root))
    return;  // Nothing else can turn out to be invariant.
  Facts *facts = facts_of(search, root);
  Waiter *waiter = HOLM_NEW(search->arena, Waiter, 1);
  *waiter = (Waiter){facts->waiters, lane};
  facts->waiters = waiter;
}

static bool are_equal(const HolmValue *a, const HolmValue *b) {
  const HolmOp *first = holm_value_op(a);
  const HolmOp *second = holm_value_op(b);
  return a == b ||
         (holm_op_is(first, HOLM_TF_CONST) &&
          holm_op_is(second, HOLM_TF_CONST) &&
          holm_op_attr(first, "value") == holm_op_attr(second, "value"));
}

static void replace_uses(HolmValue *value, HolmValue *lane, HolmValue *start) {
  if (holm_value_type(value) != holm_value_type(start)) return;
  const HolmOp *cond_yield =
      holm_block_terminator(holm_tf_while_cond(holm_value_op(lane)));
  HOLM_FOR_USES (use, value) {
    // A condition that forwards its arguments must go on doing so.
    if (holm_use_op(use) != cond_yield || holm_use_index(use) == 0)
      holm_op_set_operand(holm_use_op(use), holm_use_index(use), start);
  }
}

static void replace_lane(Search *search, HolmValue *lane) {
  HolmOp *loop = holm_value_op(lane);
  size_t index = holm_value_index(lane);
  HolmValue *start = holm_op_operand(loop, index);
  HolmValue *outputs[] = {holm_block_arg(holm_tf_while_cond(loop), index),
                          holm_block_arg(holm_tf_while_body(loop), index),
                          lane};

  // The regions may see the value under another type than the operand has.
  const HolmType *inside = holm_value_type(outputs[0]);
  HolmValue *cast = start;
  if (inside != holm_value_type(start) &&
      inside == holm_value_type(outputs[1])) {
    cast = holm_tf_cast_before(loop, start, inside);
    unite(search, cast, start);
    holm_op_set_operand(loop, index, cast);
  }
  for (size_t i = 0; i < HOLM_COUNT(outputs); i++) {
    unite(search, outputs[i], start);
    replace_uses(outputs[i], lane,
                 holm_value_type(outputs[i]) == inside ? cast : start);
  }
}

static void test_lane(Search *search, HolmValue *lane) {
  if (facts_of(search, lane)->equal) return;
  const HolmOp *loop = holm_value_op(lane);
  size_t index = holm_value_index(lane);
  const HolmBlock *body = holm_tf_while_body(loop);
  HolmValue *start = find_root(search, holm_op_operand(loop, index));
  HolmValue *next =
      find_root(search, holm_op_operand(holm_block_terminator(body), index));
  if (next == holm_block_arg(body, index) || are_equal(next, start)) {
    replace_lane(search, lane);
  } else {
    wait_on(search, start, lane);
    wait_on(search, next, lane);
  }
}

void replace_invariants(HolmArena *arena, HolmOpList loops,
                        HolmOpList identities) {
  Search search = {.arena = arena,
                   .facts = holm_table_create(arena, sizeof(Facts))};
  for (size_t i = 0; i < identities.size; i++) {
    const HolmOp *op = identities.data[i];
    for (size_t j = 0; j < holm_op_num_results(op); j++) {
      // The identity of a reference is a snapshot, which later writes miss.
      if (!holm_tf_type_is_ref(holm_op_operand_type(op, j)))
        unite(&search, holm_op_result(op, j), holm_op_operand(op, j));
    }
  }
  for (size_t i = 0; i < loops.size; i++) {
    for (size_t j = 0; j < holm_op_num_results(loops.data[i]); j++)
      test_lane(&search, holm_op_result(loops.data[i], j));
  }
  for (size_t i = 0; i < search.woken.size; i++)
    test_lane(&search, search.woken.data[i]);
}
