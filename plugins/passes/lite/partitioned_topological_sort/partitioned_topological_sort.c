// Reorders a function so that the ops for the Flex delegate form as few runs as
// can be:
//
//   %a = FlexErf(%x)           %a = FlexErf(%x)
//   %b = tanh(%a)        =>    %c = FlexAtan(%x)
//   %c = FlexAtan(%x)          %b = tanh(%a)
//
// An op stays after those that it uses, and after those whose effects conflict
// with its own, whether or not they are pinned. Only the entry block changes.

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "plugins/passes/lite/lib/interpreter.h"
#include "plugins/passes/lite/lib/operators.h"

// The first op keeps its place unless that costs a run.
static Rounds best_rounds(const Precedence *precedence) {
  Rounds usual = rounds_from_first_op(precedence);
  if (!round_is_delegated(usual.of[0])) return usual;
  Rounds other = rounds_from_builtins(precedence);
  return rounds_num_delegated(other) < rounds_num_delegated(usual) ? other
                                                                   : usual;
}

static size_t count_delegated_runs(Rounds rounds, size_t num_ops) {
  size_t count = 0;
  for (size_t i = 0; i < num_ops; i++) {
    count += round_is_delegated(rounds.of[i]) &&
             (!i || !round_is_delegated(rounds.of[i - 1]));
  }
  return count;
}

// A counting sort, which keeps the order within each round.
static HolmOp **sort_by_round(const Precedence *precedence, Rounds rounds) {
  size_t count = precedence->vertices.size;
  uint32_t *starts = HOLM_NEW(precedence->arena, uint32_t, rounds.last + 2);
  for (size_t i = 0; i < count; i++) starts[rounds.of[i] + 1]++;
  for (size_t i = 0; i < rounds.last; i++) starts[i + 1] += starts[i];
  HolmOp **sorted = HOLM_NEW(precedence->arena, HolmOp *, count);
  for (size_t i = 0; i < count; i++)
    sorted[starts[rounds.of[i]]++] = precedence->vertices.data[i].op;
  return sorted;
}

static void arrange(HolmBlock *block, HolmOp *const *sorted, size_t count) {
  HolmOp *rest = holm_block_first(block);
  for (size_t i = 0; i < count; i++) {
    if (sorted[i] == rest) {
      rest = holm_op_next(rest);
    } else {
      holm_op_move_before(sorted[i], rest);
    }
  }
}

// The file will have no control edges, and the interpreter knows only of the
// effects on handles. So the new order may let it swap two others, such as
// prints.
static bool lets_effects_swap(const Precedence *precedence,
                              const Execution *before, const Execution *after) {
  const Vertex *vertices = precedence->vertices.data;
  for (size_t i = 0; i < precedence->vertices.size; i++) {
    for (size_t j = vertices[i].first_edge; j < vertices[i].end_edge; j++) {
      const HolmOp *source = vertices[precedence->edges.data[j].source].op;
      if (interpreter_swaps(after, source, vertices[i].op) &&
          !interpreter_swaps(before, source, vertices[i].op))
        return true;
    }
  }
  return false;
}

// Returns false, and leaves a subgraph as it was, if it would run differently.
static bool sort_subgraph(HolmBlock *body, const Precedence *precedence,
                          HolmOp *const *sorted) {
  size_t count = precedence->vertices.size;
  Execution before = interpreter_execution(precedence->arena, body, false);
  arrange(body, sorted, count);
  Execution after = interpreter_execution(precedence->arena, body, false);
  if (!lets_effects_swap(precedence, &before, &after)) return true;
  HolmOp *end = holm_block_last(body);
  for (size_t i = 0; i < count; i++)
    holm_op_move_before(precedence->vertices.data[i].op, end);
  return false;
}

static void report(HolmPass *pass, const HolmOp *func, size_t before,
                   size_t after) {
  holm_pass_add_statistic(pass, "runs-before", before);
  holm_pass_add_statistic(pass, "runs-after", after);
  if (holm_pass_bool(pass, "quiet")) return;
  holm_report(holm_op_context(func), HOLM_SEVERITY_REMARK, holm_op_loc(func),
              "runs of delegated ops: %zu before sorting, %zu after", before,
              after);
}

static bool has_delegated_ops(const HolmBlock *block) {
  HOLM_FOR_OPS (op, block) {
    if (holm_op_next(op) && lite_is_delegated(op)) return true;
  }
  return false;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmBlock *body = holm_func_body(func);
  if (!body || !has_delegated_ops(body)) return true;
  const HolmEffects *effects = holm_lite_effects_get(holm_pass_analyses(pass));
  if (!effects) return false;

  Precedence precedence =
      precedence_of_block(holm_pass_arena(pass), effects, body);
  size_t count = precedence.vertices.size;
  Rounds rounds = best_rounds(&precedence);
  HolmOp **sorted = sort_by_round(&precedence, rounds);
  size_t before = count_delegated_runs(rounds, count);
  size_t after = rounds_num_delegated(rounds);
  if (!holm_op_attr(func, HOLM_TFL_SUBGRAPH_ATTR)) {
    arrange(body, sorted, count);
  } else if (!sort_subgraph(body, &precedence, sorted)) {
    after = before;
  }
  report(pass, func, before, after);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"quiet", HOLM_OPTION_BOOL, "false",
     "Leave out the remark on each function"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"runs-before", "Runs of delegated ops in the input"},
    {"runs-after", "Runs of delegated ops in the output"},
};

HOLM_PASS_PLUGIN(.name = "tfl-partitioned-topological-sort",
                 .summary = "Gather the ops for the Flex delegate in few runs",
                 .anchor = HOLM_FUNC, .needs = "analysis:" HOLM_LITE_EFFECTS,
                 .run = run, .options = HOLM_ROWS(OPTIONS),
                 .statistics = HOLM_ROWS(STATISTICS),
                 .liberties = HOLM_LIBERTY_TRUSTS_UNKNOWN_OPS);
