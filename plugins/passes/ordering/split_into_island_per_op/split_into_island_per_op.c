// Gives each op of a function's one island an island of its own:
//
//   %y, %c = island {               %x, %c = island wraps a()
//     %x = a()               =>     %y, %d = island wraps b(%x)
//     yield b(%x)                   fetch %y
//   }
//   fetch %y, %c
//
// No control edge is left, so tf-executor-update-control-dependencies has to
// follow.

#include "holm/dialects/func.h"
#include "plugins/lib/export_form.h"
#include "plugins/lib/islands.h"

static bool is_any(const HolmOp *node) { return node != NULL; }

static bool run(HolmPass *pass, HolmOp *func) {
  if (!holm_func_body(func)) return true;
  const HolmOp *graph = export_form_graph(func);
  if (!graph) return false;
  HolmOp *island = holm_block_first(holm_tf_executor_body(graph));
  if (!holm_op_is(island, HOLM_TF_EXECUTOR_ISLAND) ||
      !holm_op_is(holm_op_next(island), HOLM_TF_EXECUTOR_FETCH)) {
    return holm_op_error(graph,
                         "must hold one island and nothing else; for other "
                         "graphs, use --tf-executor-break-up-islands");
  }
  fetch_drop_controls(holm_pass_arena(pass), graph, is_any);
  return island_split(holm_pass_arena(pass), island);
}

HOLM_PASS_PLUGIN(.name = "tf-executor-split-into-island-per-op",
                 .summary = "Give each op an island, without control edges",
                 .anchor = HOLM_FUNC, .needs = "dialect:tf dialect:tf_executor",
                 .liberties = HOLM_LIBERTY_DROPS_ORDER, .run = run);
