// XLA's shardings, which say how a tensor is spread over the cores of a
// replica.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_SHARDING_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_SHARDING_H_

#include "plugins/passes/bridge/lib/message.h"

// These have the numbers that they have in an xla.OpSharding.
typedef enum ShardingKind {
  SHARDING_REPLICATED,  // Each core has all of it.
  SHARDING_MAXIMAL,     // One core has.
  SHARDING_TUPLE,
  SHARDING_TILED,
  SHARDING_MANUAL,
} ShardingKind;

typedef struct Sharding {
  ShardingKind kind;
  HolmStr message;  // In wire format.
  Ints splits;      // Into how many tiles each dimension is cut.
  Ints cores;       // Those of the first tile, then those of the next.
  size_t num_tiles;
  HOLM_LIST(HolmStr) members;  // Of a tuple.
} Sharding;

// Reads a message, or XLA's text for any but a tuple, as in {devices=[2,1]0,1}.
// Returns false if it is neither.
bool sharding_read(HolmArena *arena, HolmStr bytes, Sharding *sharding);

// The message for a tensor that is on one core.
HolmStr sharding_on_core(HolmArena *arena, int64_t core);

// The type of each tile. The last tiles are padded to it.
const HolmType *sharding_tile_type(HolmArena *arena, const Sharding *sharding,
                                   const HolmType *type);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_SHARDING_H_
