// Gives each op of a function's one island an island of its own:
//
//   %y, %c = island {               %x, %c = island wraps a()
//     %x = a()               =>     %y, %d = island wraps b(%x)
//     yield b(%x)                   fetch %y
//   }
//   fetch %y, %c
//
// A model gets its control edges back. Any other function is left with none,
// and with a mark that tells later passes and the writer to add them.

#include "holm/dialects/func.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/effect_order.h"
#include "holm/sdk/export_form.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"

static bool is_any(const HolmOp *node) { return node != NULL; }

static bool run(HolmPass *pass, HolmOp *func) {
  if (!holm_func_body(func)) return true;
  const HolmOp *graph = holm_export_form_graph(func);
  if (!graph) return false;
  const HolmEffects *effects = holm_effects_get(holm_pass_analyses(pass));
  if (!effects) return false;
  // A model that has its edges, or what this pass has left of any other.
  bool is_done = holm_func_has_named_nodes(func)
                     ? !holm_edges_are_remembered(func)
                     : holm_edges_are_remembered(func);
  if (is_done && holm_graph_is_split(graph)) return true;
  holm_edges_remember(func);
  if (holm_edges_are_remembered(func)) return holm_edges_restore(effects, func);

  HolmOp *island = holm_block_first(holm_tf_executor_body(graph));
  if (!holm_op_is(island, HOLM_TF_EXECUTOR_ISLAND) ||
      !holm_op_is(holm_op_next(island), HOLM_TF_EXECUTOR_FETCH)) {
    return holm_op_error(graph,
                         "must hold one island and nothing else; for other "
                         "graphs, use --tf-executor-break-up-islands");
  }
  if (holm_op_has_effects(effects, island)) holm_edges_defer(func);
  holm_fetch_drop_controls(holm_pass_arena(pass), graph, is_any);
  return holm_island_split(holm_pass_arena(pass), island);
}

HOLM_PASS_PLUGIN(
        .name = "tf-executor-split-into-island-per-op",
        .summary = "Give each op of a function an island", .anchor = HOLM_FUNC,
        .needs = "dialect:tf dialect:tf_executor analysis:" HOLM_EFFECTS,
        .run = run);
