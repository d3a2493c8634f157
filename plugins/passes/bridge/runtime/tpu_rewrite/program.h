// A cluster_func for a TPU, and the steps that take it apart.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_RUNTIME_TPU_REWRITE_PROGRAM_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_RUNTIME_TPU_REWRITE_PROGRAM_H_

#include "plugins/passes/bridge/lib/devices.h"
#include "plugins/passes/bridge/lib/sharding.h"

typedef struct Program {
  HolmArena *arena;
  HolmOp *cluster;
  HolmOp *func;
  Placement placement;
  Sharding *inputs;
  Sharding *outputs;
  bool *is_bounded;  // Whether an input's first size is only an upper bound.
} Program;

// ## compile.c

// Makes the op that compiles it, and the shapes that it takes, before `anchor`.
// Returns NULL after an error.
HolmOp *make_compile(const Program *program, HolmSymbols *symbols,
                     HolmOp *anchor, bool as_text);

// ## metadata_text.c

// A TPUCompileMetadataProto in protobuf's text format.
HolmStr metadata_text(HolmArena *arena, HolmStr metadata);

// ## tiles.c

// Appends each operand, or a tile that is cut before `anchor`, to the list of
// each core that takes it. Returns false after an error.
bool deal_inputs(const Program *program, HolmOp *anchor,
                 HolmValueList *by_core);

// Appends the type of each result, or of a tile, to the list of each core that
// gives it. Returns false after an error.
bool deal_output_types(const Program *program, HolmTypeList *by_core);

// Hands the uses of the cluster's results to what the cores give, with tiles
// joined before `anchor`. Returns false after an error.
bool collect_outputs(const Program *program, HolmOp *anchor,
                     HolmValueList *by_core);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_RUNTIME_TPU_REWRITE_PROGRAM_H_
