// The urgent ops are taken in turn. Each is placed right after all that it
// depends on and that is not placed yet. The ops that none of them needs come
// last.
//
// Two turns are tried, and the one that delays the urgent ops less in total
// wins. Taking them by their last producer never does worse than leaving the
// producers where they are. Taking them by the last effect that they wait for
// usually does better, but can put a long chain of producers before many other
// urgent ops.

#include "plugins/passes/tpu/move_compile_to_front/schedule.h"

#include <stdlib.h>

#include "holm/sdk/indices.h"

typedef HolmIndices Positions;

typedef struct Node {
  HolmOp *op;
  size_t first_dependency;  // Its dependencies end where the next node's start.
  // How many ops there are up to the last ordinary one that it depends on: of
  // any kind, and with effects.
  uint32_t after_producers;
  uint32_t after_effects;
  uint32_t newest_dependent;  // Plus one, to keep dependencies from repeating.
  uint8_t urgency;
  bool has_effects;
  bool waits_for_holder;  // One that is ready no sooner than the node itself.
} Node;

struct Schedule {
  HolmArena *arena;
  HolmBlock *block;
  bool is_graph;
  HOLM_LIST(Node) nodes;
  Positions dependencies;
  Positions urgent;
  Positions front;       // Once it is applied: the ops that come first.
  uint32_t last_effect;  // Of an ordinary op, plus one.
};

Schedule *schedule_create(HolmArena *arena, HolmBlock *block, bool is_graph) {
  Schedule *schedule = HOLM_NEW(arena, Schedule, 1);
  schedule->arena = arena;
  schedule->block = block;
  schedule->is_graph = is_graph;
  return schedule;
}

static uint32_t max_of(uint32_t a, uint32_t b) { return a > b ? a : b; }

// What an op that depends on this one has at least as its `after_effects`.
static uint32_t effects_up_to(const Schedule *schedule, uint32_t position) {
  const Node *node = &schedule->nodes.data[position];
  return node->urgency == ORDINARY && node->has_effects ? position + 1
                                                        : node->after_effects;
}

static Positions dependencies_of(const Schedule *schedule, uint32_t position) {
  const Node *node = &schedule->nodes.data[position];
  bool is_last = position + 1 == schedule->nodes.size;
  size_t end = is_last ? schedule->dependencies.size : node[1].first_dependency;
  if (end == node->first_dependency) return (Positions){0};
  return (Positions){schedule->dependencies.data + node->first_dependency,
                     end - node->first_dependency, 0};
}

void schedule_add_use(Schedule *schedule, uint32_t position) {
  uint32_t count = (uint32_t)schedule->nodes.size;
  // Only a region without an order can use what comes later.
  if (position + 1 >= count) return;
  Node *user = &schedule->nodes.data[count - 1];
  Node *used = &schedule->nodes.data[position];
  if (used->newest_dependent == count) return;
  used->newest_dependent = count;
  HOLM_PUSH(schedule->arena, &schedule->dependencies, position);

  bool is_ordinary = used->urgency == ORDINARY;
  uint32_t after = is_ordinary ? position + 1 : used->after_producers;
  if (after > user->after_producers) user->waits_for_holder = false;
  if (after >= user->after_producers && !is_ordinary)
    user->waits_for_holder |=
        used->urgency == HOLDS_COMPILE || used->waits_for_holder;
  user->after_producers = max_of(user->after_producers, after);
  user->after_effects =
      max_of(user->after_effects, effects_up_to(schedule, position));
}

// An op without a definition that ends a block may be its terminator.
static bool must_stay_last(const HolmOp *op) {
  return !holm_op_next(op) && (!holm_op_is_defined(op) ||
                               holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR));
}

void schedule_add_op(Schedule *schedule, HolmOp *op, Urgency urgency,
                     bool has_effects) {
  if (must_stay_last(op)) urgency = ORDINARY;
  if (urgency != ORDINARY)
    HOLM_PUSH(schedule->arena, &schedule->urgent,
              (uint32_t)schedule->nodes.size);
  Node node = {.op = op,
               .first_dependency = schedule->dependencies.size,
               .urgency = (uint8_t)urgency,
               .has_effects = has_effects};
  HOLM_PUSH(schedule->arena, &schedule->nodes, node);
  if (!has_effects || urgency != ORDINARY || schedule->is_graph) return;
  if (schedule->last_effect)
    schedule_add_use(schedule, schedule->last_effect - 1);
  schedule->last_effect = (uint32_t)schedule->nodes.size;
}

// An urgent op, with what decides its turn, from the weightiest down.
typedef struct Turn {
  uint32_t keys[3];
  uint32_t position;
} Turn;

static int compare(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int compare_turns(const void *a, const void *b) {
  const Turn *left = a;
  const Turn *right = b;
  for (size_t i = 0; i < HOLM_COUNT(left->keys); i++) {
    if (left->keys[i] != right->keys[i])
      return compare(left->keys[i], right->keys[i]);
  }
  return compare(left->position, right->position);
}

static Turn *take_turns(const Schedule *schedule, bool by_effects) {
  Turn *turns = HOLM_NEW(schedule->arena, Turn, schedule->urgent.size);
  for (size_t i = 0; i < schedule->urgent.size; i++) {
    const Node *node = &schedule->nodes.data[schedule->urgent.data[i]];
    turns[i] =
        (Turn){{by_effects ? node->after_effects : 0, node->after_producers,
                node->urgency != COMPILES || node->waits_for_holder},
               schedule->urgent.data[i]};
  }
  qsort(turns, schedule->urgent.size, sizeof *turns, compare_turns);
  return turns;
}

// The ops that come first, in their new order.
typedef struct Front {
  Positions ops;
  bool *is_placed;
} Front;

static void place(const Schedule *schedule, Front *front, uint32_t position) {
  if (front->is_placed[position]) return;
  front->is_placed[position] = true;
  HOLM_PUSH(schedule->arena, &front->ops, position);
}

static void place_with_dependencies(const Schedule *schedule, Front *front,
                                    uint32_t position) {
  size_t first = front->ops.size;
  place(schedule, front, position);
  for (size_t i = first; i < front->ops.size; i++) {
    Positions dependencies = dependencies_of(schedule, front->ops.data[i]);
    for (size_t j = 0; j < dependencies.size; j++)
      place(schedule, front, dependencies.data[j]);
  }
  if (front->ops.size > first)
    holm_indices_sort_unique(
        &(Positions){front->ops.data + first, front->ops.size - first, 0});
}

static Positions build_front(const Schedule *schedule, bool by_effects) {
  Front front = {.is_placed =
                     HOLM_NEW(schedule->arena, bool, schedule->nodes.size)};
  const Turn *turns = take_turns(schedule, by_effects);
  for (size_t i = 0; i < schedule->urgent.size; i++)
    place_with_dependencies(schedule, &front, turns[i].position);
  return front.ops;
}

static uint64_t total_delay(const Schedule *schedule, Positions front) {
  uint64_t delay = 0;
  for (size_t i = 0; i < front.size; i++) {
    if (schedule->nodes.data[front.data[i]].urgency != ORDINARY) delay += i;
  }
  return delay;
}

size_t schedule_apply(Schedule *schedule) {
  Positions front = build_front(schedule, false);
  if (schedule->urgent.size > 1) {
    Positions other = build_front(schedule, true);
    if (total_delay(schedule, other) < total_delay(schedule, front))
      front = other;
  }
  schedule->front = front;
  size_t num_moved = 0;
  HolmOp *rest = holm_block_first(schedule->block);
  for (size_t i = 0; i < front.size; i++) {
    HolmOp *op = schedule->nodes.data[front.data[i]].op;
    if (op == rest) {
      rest = holm_op_next(rest);
    } else {
      holm_op_move_before(op, rest);
      num_moved++;
    }
  }
  return num_moved;
}

size_t schedule_count_held(const Schedule *schedule) {
  size_t count = 0;
  for (size_t i = 0; i < schedule->urgent.size; i++)
    count += schedule->nodes.data[schedule->urgent.data[i]].after_effects > 0;
  return count;
}

static const HolmOp *find_awaited(const Schedule *schedule, uint32_t position) {
  const Node *nodes = schedule->nodes.data;
  Positions dependencies = dependencies_of(schedule, position);
  uint32_t after = 0;
  for (size_t i = 0; i < dependencies.size; i++) {
    uint32_t dependency = dependencies.data[i];
    // The effect itself says more than an op in between.
    if (dependency + 1 == nodes[position].after_effects)
      return nodes[dependency].op;
    if (effects_up_to(schedule, dependency) == nodes[position].after_effects)
      after = max_of(after, dependency + 1);
  }
  return after ? nodes[after - 1].op : NULL;
}

Outcomes schedule_outcomes(const Schedule *schedule) {
  const Node *nodes = schedule->nodes.data;
  Outcomes outcomes = {0};
  for (uint32_t to = 0; to < schedule->front.size; to++) {
    uint32_t from = schedule->front.data[to];
    const Node *node = &nodes[from];
    if (node->urgency == ORDINARY) continue;
    const HolmOp *effect =
        node->after_effects ? nodes[node->after_effects - 1].op : NULL;
    HOLM_PUSH(schedule->arena, &outcomes,
              (Outcome){node->op, (Urgency)node->urgency, from, to, effect,
                        find_awaited(schedule, from)});
  }
  return outcomes;
}
