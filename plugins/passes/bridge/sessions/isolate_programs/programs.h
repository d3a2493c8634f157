// Finding the nodes of each compiled program in a graph.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_SESSIONS_ISOLATE_PROGRAMS_PROGRAMS_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_SESSIONS_ISOLATE_PROGRAMS_PROGRAMS_H_

#include "plugins/passes/bridge/lib/ops.h"

typedef struct Program {
  const HolmAttr *name;
  HolmOpList nodes;  // In the order of the graph.
} Program;

typedef HOLM_LIST(Program *) Programs;

// Gives the TPU clusters of `graph`, or else its calls for XLA, and reorders it
// so that the nodes of each are neighbours. Returns false after an error.
bool gather_programs(HolmArena *arena, const HolmBlock *graph, bool for_xla,
                     Programs *programs);

// Whether `op` gives the host what a program has computed.
bool is_program_output(const HolmOp *op);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_SESSIONS_ISOLATE_PROGRAMS_PROGRAMS_H_
