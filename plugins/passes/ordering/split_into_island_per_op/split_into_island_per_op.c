// Gives each op of a function's one island an island of its own:
//
//   %y, %c = island {               %x, %c = island wraps a()
//     %x = a()               =>     %y, %d = island wraps b(%x)
//     yield b(%x)                   fetch %y
//   }
//   fetch %y, %c
//
// Control edges keep its effects in order. A model gets its own edges back.

#include "holm/dialects/func.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/export_form.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"

static bool has_one_island(const HolmOp *graph) {
  const HolmOp *first = holm_block_first(holm_tf_executor_body(graph));
  return holm_op_is(first, HOLM_TF_EXECUTOR_ISLAND) &&
         holm_op_is(holm_op_next(first), HOLM_TF_EXECUTOR_FETCH);
}

static bool run(HolmPass *pass, HolmOp *func) {
  if (!holm_func_body(func)) return true;
  const HolmOp *graph = holm_export_form_graph(func);
  if (!graph) return false;
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!effects) return false;
  if (!holm_edges_are_remembered(func)) {
    if (holm_func_has_named_nodes(func) && holm_graph_is_split(graph))
      return true;
    holm_edges_remember(func);
  }
  if (!holm_edges_are_remembered(func) && !has_one_island(graph)) {
    return holm_op_error(graph,
                         "must hold one island and nothing else; for other "
                         "graphs, use --tf-executor-break-up-islands");
  }
  HolmOp *island = holm_block_first(holm_tf_executor_body(graph));
  if (!holm_edges_are_remembered(func) && holm_island_is_empty(island))
    holm_island_fill(holm_pass_arena(pass), island);
  holm_edges_defer(func);
  return holm_edges_restore(effects, func);
}

HOLM_PASS_PLUGIN(
        .name = "tf-executor-split-into-island-per-op",
        .summary = "Give each op of a function an island", .anchor = HOLM_FUNC,
        .needs = "dialect:tf dialect:tf_executor analysis:" HOLM_EFFECTS,
        .run = run);
