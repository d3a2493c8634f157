// What the steps of --prune-loops share.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_PRUNER_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_PRUNER_H_

#include "holm/analyses/effects.h"
#include "holm/sdk/liveness.h"
#include "holm/sdk/sharing.h"

#define FETCH_OPTION "fetch"
#define SIGNATURES_ONLY_OPTION "signatures-only"
#define GRADIENTS_OPTION "gradients"

typedef struct Pruner {
  HolmPass *pass;
  HolmArena *arena;
  HolmOp *module;
  const HolmEffects *effects;
  HolmSymbols *symbols;
  HolmSharing *sharing;
  HolmTable *notes;  // Of copies.c.
  HolmOpList copies;
  HolmOpList loops;
  HolmWebs *webs;
  HolmLiveness *liveness;
  HolmSweep sweep;
} Pruner;

static inline HolmFate *fate_of(const Pruner *pruner, const HolmOp *op) {
  return holm_sweep_fate(&pruner->sweep, op);
}

// copies.c: gives each loop private copies of the functions that it shares.
// Copying stops when the module has grown a few times over.
void copy_shared_functions(Pruner *pruner);

// The op that the analyses know in place of `op`, which may be in a copy.
HolmOp *original_of(const Pruner *pruner, const HolmOp *op);

// Records what the sweep is about to take from the copies and their originals.
void note_losses_of_copies(const Pruner *pruner);

// Erases each copy that lost the same as its original, or as an earlier copy.
// Returns the number of those that stay.
size_t merge_copies(const Pruner *pruner);

// roots.c: keeps all that can be observed, and so all that it depends on.
// Returns false after an error.
bool keep_roots(Pruner *pruner);

// Whether every node of `func` stays, since any may be fetched by name.
bool keeps_all_nodes(const Pruner *pruner, const HolmOp *func);

// The name of the node that an op stands for. Empty if it has none.
HolmStr node_name(const Pruner *pruner, const HolmOp *op);

// order.c: adds control edges for the order that condemned nodes and edges
// give, and leaves none that comes from a condemned node.
void preserve_order(Pruner *pruner);

// report.c: returns the text of a remark on what a loop is about to lose.
const char *describe_loss(const Pruner *pruner, const HolmOp *loop);

// Why each value that the sweep is about to take goes, or why none does.
HolmNameList explain_values(const Pruner *pruner, const HolmOp *loop);

// Reports why values stay that look dead, if `op` is a loop or stands for one.
void explain_kept_values(const Pruner *pruner, const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_PRUNE_LOOPS_PRUNER_H_
