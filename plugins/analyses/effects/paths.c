#include "plugins/analyses/effects/paths.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"

enum { MAX_EDGES_SEARCHED = 256, LONGEST_MARK = 256 };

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

static bool read_branches(const Paths *paths, size_t position,
                          HolmParallelIds *branches) {
  const HolmOp *op =
      holm_tf_executor_wrapped_op(paths->steps.data[position - 1].op);
  return op && holm_parallel_ids_text(op).size <= LONGEST_MARK &&
         holm_parallel_ids_parse(paths->arena, holm_parallel_ids_text(op),
                                 branches);
}

bool paths_are_parallel(Paths *paths, uint32_t position) {
  HolmParallelIds *branches = paths->branches;
  return read_branches(paths, position, &branches[0]) &&
         read_branches(paths, paths->steps.size, &branches[1]) &&
         holm_parallel_ids_overlap(branches[0], branches[1]).is_parallel;
}

// Returns false if there are too many.
static bool add_results(Paths *paths, const HolmOp *op) {
  if (paths->values.size + holm_op_num_results(op) > MAX_EDGES_SEARCHED)
    return false;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (!holm_tf_executor_is_control(holm_op_result(op, i)))
      HOLM_PUSH(paths->arena, &paths->values, holm_op_result(op, i));
  }
  return true;
}

// Follows a use to what `node` makes of it. Returns false if that may be
// observed at once, or the search is too long.
static bool follow_use(Paths *paths, const HolmEffects *effects,
                       const HolmUse *use, HolmOp *node) {
  if (!node || !holm_op_next(node) || !has_room(paths) ||
      holm_op_num_results(node) > MAX_EDGES_SEARCHED)
    return false;
  HOLM_PUSH(paths->arena, &paths->frontier, node);
  const HolmOp *user = holm_use_op(use);
  if (holm_tf_is_identity(user) && holm_tf_executor_wrapped_op(node) == user) {
    HOLM_PUSH(paths->arena, &paths->values,
              holm_op_result(node, holm_use_index(use)));
    return true;
  }
  return !is_first_visit(paths, node) ||
         (holm_effects_is_removable(effects, node) && add_results(paths, node));
}

bool paths_may_observe(Paths *paths, const HolmEffects *effects,
                       uint32_t position) {
  HolmOp *op = paths_step(paths, position)->op;
  start_search(paths, op);
  paths->values.size = 0;
  if (!holm_effects_is_removable(effects, op) || !add_results(paths, op))
    return true;
  for (size_t i = 0; i < paths->values.size; i++) {
    HOLM_FOR_USES (use, paths->values.data[i]) {
      HolmOp *node = holm_op_ancestor_in(holm_use_op(use), holm_op_block(op));
      if (!follow_use(paths, effects, use, node)) return true;
    }
  }
  return false;
}
