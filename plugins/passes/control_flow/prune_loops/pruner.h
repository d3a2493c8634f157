// What the steps of --prune-loops share.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_PRUNER_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_PRUNER_H_

#include "holm/analyses/effects.h"
#include "plugins/passes/control_flow/prune_loops/needs.h"

#define FETCH_OPTION "fetch"
#define SIGNATURES_ONLY_OPTION "signatures-only"
#define GRADIENTS_OPTION "gradients"

// What is to become of an op. An array of flags is NULL if none is set.
typedef struct Fate {
  bool *erased_operands;
  bool *erased_outputs;  // Its results, or the arguments of a function.
  bool is_erased;
} Fate;

typedef struct Pruner {
  HolmPass *pass;
  HolmArena *arena;
  HolmOp *module;
  const HolmEffects *effects;
  Functions *functions;
  Routes *routes;
  Needs *needs;
  HolmTable *fates;
  HolmOpList loops;
  HolmOpList erased_ops;
  HolmOpList narrowed_ops;  // Those that stay, and lose operands or outputs.
} Pruner;

static inline Fate *fate_of(const Pruner *pruner, const HolmOp *op) {
  return holm_table_op(pruner->fates, op);
}

// roots.c: keeps all that can be observed, and so all that it depends on.
// Returns false after an error.
bool keep_roots(Pruner *pruner);

// Whether every node of `func` stays, since any may be fetched by name.
bool keeps_all_nodes(const Pruner *pruner, const HolmOp *func);

// The name of the node that an op stands for. Empty if it has none.
HolmStr node_name(const Pruner *pruner, const HolmOp *op);

// sweep.c: condemns each dead route of a live loop, and all dead ops and routes
// that are connected to one. Other dead code stays.
void condemn_dead_routes(Pruner *pruner);

// Removes all that is condemned, and brings attributes up to date.
void erase_condemned(Pruner *pruner);

// order.c: adds control edges for the order that condemned nodes and edges
// give, and leaves none that comes from a condemned node.
void preserve_order(Pruner *pruner);

// report.c: returns the text of a remark on what a loop is about to lose.
const char *describe_loss(const Pruner *pruner, const HolmOp *loop);

// Reports why values stay that look dead, if `op` is a loop or stands for one.
void explain_kept_values(const Pruner *pruner, const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_PRUNER_H_
