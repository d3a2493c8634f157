// Reduced ordered decision diagrams. The newest variable is tested first, so
// entering a branch and leaving it again each take constant time.

#include "holm/sdk/predicates.h"

enum {
  FIRST_STEPS = 1 << 14,
  STEPS_EARNED = 8,  // By each request.
  MAX_STEPS = 512,   // For one request. This also bounds the recursion.
  FIRST_CAPACITY = 64,
};

#define UNKNOWN UINT32_MAX

// What a key in the memo starts with, unless it is a variable.
typedef enum Operator {
  AND = 1,
  OR,
  STAND_IN_FOR_AND,
  STAND_IN_FOR_OR,
  FIRST_VARIABLE,
} Operator;

typedef struct Decision {
  uint32_t variable;
  HolmPredicate if_false;
  HolmPredicate if_true;
  uint32_t depth;
} Decision;

// The result of an operator, or the decision on a variable, for two conditions.
typedef struct Memo {
  uint32_t head;  // 0 in a free slot.
  HolmPredicate a;
  HolmPredicate b;
  HolmPredicate result;
} Memo;

struct HolmPredicates {
  HolmArena *arena;
  HOLM_LIST(Decision) decisions;  // By condition.
  HOLM_LIST(Memo) memos;          // A hash table.
  HOLM_LIST(uint32_t) depths;     // Of the variables.
  size_t steps_saved;
  size_t steps_left;  // For the current request.
};

static Memo *find_slot(const HolmPredicates *all, uint32_t head,
                       HolmPredicate a, HolmPredicate b) {
  const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
  uint64_t hash = (((head * golden) + a) * golden + b) * golden;
  for (size_t i = hash >> 32;; i++) {
    Memo *memo = &all->memos.data[i & (all->memos.capacity - 1)];
    if (!memo->head || (memo->head == head && memo->a == a && memo->b == b))
      return memo;
  }
}

static void resize_memos(HolmPredicates *all, size_t capacity) {
  const Memo *old = all->memos.data;
  size_t old_capacity = all->memos.capacity;
  all->memos.data = HOLM_NEW(all->arena, Memo, capacity);
  all->memos.capacity = capacity;
  for (size_t i = 0; i < old_capacity; i++) {
    if (old[i].head) *find_slot(all, old[i].head, old[i].a, old[i].b) = old[i];
  }
}

static HolmPredicate remember(HolmPredicates *all, Memo memo) {
  if (++all->memos.size * 2 > all->memos.capacity)
    resize_memos(all, all->memos.capacity * 2);
  *find_slot(all, memo.head, memo.a, memo.b) = memo;
  return memo.result;
}

static uint32_t greater(uint32_t a, uint32_t b) { return a > b ? a : b; }

// The condition that is `b` if `variable` holds, and otherwise `a`.
static HolmPredicate decide(HolmPredicates *all, uint32_t variable,
                            HolmPredicate a, HolmPredicate b) {
  if (a == b) return a;
  const Memo *known = find_slot(all, variable, a, b);
  if (known->head) return known->result;
  uint32_t depth = greater(
      all->depths.data[variable - FIRST_VARIABLE],
      greater(holm_predicate_depth(all, a), holm_predicate_depth(all, b)));
  HolmPredicate result = (HolmPredicate)all->decisions.size;
  HOLM_PUSH(all->arena, &all->decisions, (Decision){variable, a, b, depth});
  return remember(all, (Memo){variable, a, b, result});
}

// `condition` as a decision on `variable`, which is at least as new as its own.
static Decision split(const HolmPredicates *all, HolmPredicate condition,
                      uint32_t variable) {
  Decision own = all->decisions.data[condition];
  return own.variable == variable
             ? own
             : (Decision){variable, condition, condition, 0};
}

// Returns UNKNOWN if the steps run out.
static HolmPredicate apply(HolmPredicates *all, Operator op, HolmPredicate x,
                           HolmPredicate y) {
  HolmPredicate a = x < y ? x : y;
  HolmPredicate b = greater(x, y);
  if (a == b) return a;
  if (a <= HOLM_ALWAYS) return (a == HOLM_ALWAYS) == (op == AND) ? b : a;
  const Memo *known = find_slot(all, op, a, b);
  if (known->head) return known->result;
  if (!all->steps_left) return UNKNOWN;
  all->steps_left--;
  all->steps_saved--;

  uint32_t variable =
      greater(all->decisions.data[a].variable, all->decisions.data[b].variable);
  Decision left = split(all, a, variable);
  Decision right = split(all, b, variable);
  HolmPredicate if_false = apply(all, op, left.if_false, right.if_false);
  if (if_false == UNKNOWN) return UNKNOWN;
  HolmPredicate if_true = apply(all, op, left.if_true, right.if_true);
  if (if_true == UNKNOWN) return UNKNOWN;
  return remember(all,
                  (Memo){op, a, b, decide(all, variable, if_false, if_true)});
}

static HolmPredicate request(HolmPredicates *all, Operator op, HolmPredicate a,
                             HolmPredicate b) {
  // The commonest cases earn no steps.
  if (a == b || a <= HOLM_ALWAYS || b <= HOLM_ALWAYS)
    return apply(all, op, a, b);
  Operator stand_in = op == AND ? STAND_IN_FOR_AND : STAND_IN_FOR_OR;
  const Memo *known = find_slot(all, stand_in, a, b);
  if (known->head) return known->result;

  all->steps_saved += STEPS_EARNED;
  all->steps_left = all->steps_saved < MAX_STEPS ? all->steps_saved : MAX_STEPS;
  HolmPredicate result = apply(all, op, a, b);
  if (result != UNKNOWN) return result;
  uint32_t depth =
      greater(holm_predicate_depth(all, a), holm_predicate_depth(all, b));
  return remember(all,
                  (Memo){stand_in, a, b, holm_predicate_variable(all, depth)});
}

HolmPredicate holm_predicate_and(HolmPredicates *all, HolmPredicate a,
                                 HolmPredicate b) {
  return request(all, AND, a, b);
}

HolmPredicate holm_predicate_or(HolmPredicates *all, HolmPredicate a,
                                HolmPredicate b) {
  return request(all, OR, a, b);
}

static uint32_t add_variable(HolmPredicates *all, uint32_t depth) {
  HOLM_PUSH(all->arena, &all->depths, depth);
  return FIRST_VARIABLE + (uint32_t)all->depths.size - 1;
}

HolmPredicate holm_predicate_variable(HolmPredicates *all, uint32_t depth) {
  return decide(all, add_variable(all, depth), HOLM_NEVER, HOLM_ALWAYS);
}

// The variables are the bits of the outcome's number. The last outcome also
// takes the numbers beyond it.
void holm_predicate_choice(HolmPredicates *all, uint32_t depth,
                           HolmPredicate *outcomes, size_t count) {
  for (size_t i = 0; i < count; i++) outcomes[i] = HOLM_ALWAYS;
  for (size_t bit = 1; bit < count; bit *= 2) {
    uint32_t variable = add_variable(all, depth);
    for (size_t i = 0; i < count; i++) {
      HolmPredicate if_greater = i + 1 == count ? HOLM_ALWAYS : HOLM_NEVER;
      outcomes[i] = i & bit ? decide(all, variable, HOLM_NEVER, outcomes[i])
                            : decide(all, variable, outcomes[i], if_greater);
    }
  }
}

uint32_t holm_predicate_depth(const HolmPredicates *all,
                              HolmPredicate condition) {
  return all->decisions.data[condition].depth;
}

HolmPredicates *holm_predicates_create(HolmArena *arena) {
  HolmPredicates *all = HOLM_NEW(arena, HolmPredicates, 1);
  all->arena = arena;
  all->steps_saved = FIRST_STEPS;
  resize_memos(all, FIRST_CAPACITY);
  for (HolmPredicate constant = HOLM_NEVER; constant <= HOLM_ALWAYS; constant++)
    HOLM_PUSH(arena, &all->decisions, (Decision){0});
  return all;
}
