#include "plugins/analyses/effects/paths.h"

#include "holm/dialects/tf_executor.h"

enum { MAX_EDGES_SEARCHED = 256 };

typedef struct Visit {
  size_t search;      // The last that came here.
  uint32_t position;  // If it is a step.
} Visit;

static Visit *visit_of(const Paths *paths, const HolmOp *op) {
  return holm_table_op(paths->visits, op);
}

static void start_search(Paths *paths, HolmOp *op) {
  if (!paths->visits)
    paths->visits = holm_table_create(paths->arena, sizeof(Visit));
  while (paths->num_indexed < paths->steps.size) {
    const HolmOp *step = paths->steps.data[paths->num_indexed++].op;
    visit_of(paths, step)->position = (uint32_t)paths->num_indexed;
  }
  paths->num_searches++;
  paths->frontier.size = 0;
  HOLM_PUSH(paths->arena, &paths->frontier, op);
}

static bool is_first_visit(const Paths *paths, const HolmOp *op) {
  Visit *visit = visit_of(paths, op);
  if (visit->search == paths->num_searches) return false;
  visit->search = paths->num_searches;
  return true;
}

static bool has_room(const Paths *paths) {
  return paths->frontier.size < MAX_EDGES_SEARCHED;
}

static void add_awaited(Paths *paths, const HolmOp *op) {
  uint32_t position = visit_of(paths, op)->position;
  if (!position) return;
  const Step *step = paths_step(paths, position);
  size_t end =
      position < paths->steps.size ? step[1].first_edge : paths->edges.size;
  for (size_t i = step->first_edge; i < end && has_room(paths); i++)
    HOLM_PUSH(paths->arena, &paths->frontier,
              paths_step(paths, paths->edges.data[i])->op);
}

// The operands of a graph's node are those of the op that it wraps. Its control
// edges are what a sequence replaces.
static void add_producers(Paths *paths, const HolmOp *node) {
  const HolmOp *op = holm_tf_executor_wrapped_op(node);
  if (!op) op = node;
  for (size_t i = 0; i < holm_op_num_operands(op) && has_room(paths); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    HolmOp *producer = holm_value_op(operand);
    if (producer && holm_op_block(producer) == holm_op_block(node) &&
        !holm_tf_executor_is_control(operand))
      HOLM_PUSH(paths->arena, &paths->frontier, producer);
  }
}

bool paths_lead_to(Paths *paths, uint32_t position) {
  const HolmOp *goal = paths_step(paths, position)->op;
  start_search(paths, paths->steps.data[paths->steps.size - 1].op);
  for (size_t i = 0; i < paths->frontier.size; i++) {
    const HolmOp *op = paths->frontier.data[i];
    if (op == goal) return true;
    if (holm_op_block(op) != holm_op_block(goal) ||
        holm_op_is_before(op, goal) || !is_first_visit(paths, op))
      continue;
    add_awaited(paths, op);
    add_producers(paths, op);
  }
  return false;
}

// Returns false if there are too many.
static bool add_users(Paths *paths, const HolmOp *op) {
  if (holm_op_num_results(op) > MAX_EDGES_SEARCHED) return false;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_tf_executor_is_control(holm_op_result(op, i))) continue;
    HOLM_FOR_USES (use, holm_op_result(op, i)) {
      HolmOp *user = holm_op_ancestor_in(holm_use_op(use), holm_op_block(op));
      if (!user || !has_room(paths)) return false;
      HOLM_PUSH(paths->arena, &paths->frontier, user);
    }
  }
  return true;
}

bool paths_may_observe(Paths *paths, const HolmEffects *effects,
                       uint32_t position) {
  start_search(paths, paths_step(paths, position)->op);
  for (size_t i = 0; i < paths->frontier.size; i++) {
    const HolmOp *op = paths->frontier.data[i];
    if (!is_first_visit(paths, op)) continue;
    if (!holm_op_next(op) || !holm_effects_is_removable(effects, op) ||
        !add_users(paths, op))
      return true;
  }
  return false;
}
