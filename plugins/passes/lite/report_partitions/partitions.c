#include "plugins/passes/lite/report_partitions/partitions.h"

#include "plugins/passes/lite/lib/interpreter.h"

static Split extend(Split path, Edge edge, uint32_t target) {
  path.builtin = edge.source;
  path.waiter = target;
  if (edge.kind == EDGE_DATA || path.cause == CAUSE_START) return path;
  path.cause = CAUSE_EDGE;
  path.edge = edge;
  path.edge_target = target;
  return path;
}

// The path with the strongest cause that ends at an operator. `paths` has those
// of the builtin operators before it.
static Split best_path_to(const Precedence *operators, Rounds rounds,
                          const Split *paths, uint32_t target) {
  const Vertex *vertex = &operators->vertices.data[target];
  uint32_t round = rounds.of[target];
  bool is_delegated = round_is_delegated(round);
  Split best = {.cause = is_delegated ? NO_CAUSE : CAUSE_START};
  for (size_t i = vertex->first_edge; i < vertex->end_edge; i++) {
    Edge edge = operators->edges.data[i];
    uint32_t source_round = rounds.of[edge.source];
    if (source_round + 1 < round || (is_delegated && source_round == round))
      continue;
    Split start = {.cause = CAUSE_DATA, .origin = edge.source};
    Split path =
        extend(round_is_delegated(source_round) ? start : paths[edge.source],
               edge, target);
    if (path.cause > best.cause) best = path;
  }
  return best;
}

Partitions partitions_find(HolmArena *arena, const HolmBlock *subgraph,
                           bool model_has_control_edges) {
  Execution execution =
      interpreter_execution(arena, subgraph, model_has_control_edges);
  Precedence operators = execution.operators;
  Rounds rounds = execution.rounds;
  uint32_t count = rounds_num_delegated(rounds);
  Partitions partitions = {.operators = operators,
                           .count = count,
                           .sizes = HOLM_NEW(arena, uint32_t, count),
                           .splits = HOLM_NEW(arena, Split, count)};
  if (!count) return partitions;

  Split *paths = HOLM_NEW(arena, Split, operators.vertices.size);
  for (uint32_t i = 0; i < operators.vertices.size; i++) {
    paths[i] = best_path_to(&operators, rounds, paths, i);
    if (!round_is_delegated(rounds.of[i])) continue;
    uint32_t partition = rounds.of[i] / 2;
    partitions.num_delegated++;
    partitions.sizes[partition]++;
    if (paths[i].cause > partitions.splits[partition].cause)
      partitions.splits[partition] = paths[i];
  }
  return partitions;
}
