// Moving the marked ops of one block to the host, with the transfers that they
// need.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_HOST_EXTRACT_OUTSIDE_COMPILATION_CHANNEL_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_HOST_EXTRACT_OUTSIDE_COMPILATION_CHANNEL_H_

#include "plugins/passes/bridge/lib/ops.h"

// A cluster, and the launch beside it.
typedef struct Host {
  HolmPass *pass;
  HolmArena *arena;
  HolmOp *cluster;
  HolmOp *launch;
  HolmValue *key;      // Of the compiled program.
  HolmValue *ordinal;  // Of the replica's TPU. NULL if there is one replica.
  int64_t fixed_ordinal;
  size_t num_channels;
  bool is_mapped;  // The host of each core works on that core's shard.
} Host;

// Whether `op` has moved to the host, or is or lies in an op that will.
bool is_for_host(const Host *host, const HolmOp *op);

// Whether XLA has values of that type, so that they can be sent.
bool can_be_sent(const HolmValue *value);

// Makes the op that gets values from the TPU, just before `anchor`.
HolmOp *receive(const Host *host, HolmOp *anchor, HolmTypeList types,
                const HolmAttr *channel);

// Moves the marked ops of `block` to just before `anchor`, which is on the
// host. Returns false after an error.
bool move_to_host(Host *host, const HolmBlock *block, HolmOp *anchor);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_HOST_EXTRACT_OUTSIDE_COMPILATION_CHANNEL_H_
