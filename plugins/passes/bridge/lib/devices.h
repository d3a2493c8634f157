// The devices that a module lists in `tf.devices`, and which of them a cluster
// runs on.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_DEVICES_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_DEVICES_H_

#include "holm/sdk/device_name.h"
#include "plugins/passes/bridge/lib/message.h"
#include "plugins/passes/bridge/lib/ops.h"

typedef HOLM_LIST(HolmDeviceName) DeviceList;

typedef struct Devices {
  HolmArena *arena;
  DeviceList cpus;
  DeviceList systems;  // A TPU_SYSTEM for each task, in order.
  DeviceList tpus;     // By task, and then by number.
} Devices;

// Reads those of the nearest module that is or holds `op` and lists any.
// Returns false after an error.
bool devices_read(HolmArena *arena, const HolmOp *op, Devices *devices);

typedef struct Core {
  const HolmAttr *tpu;
  const HolmAttr *host;
  int64_t ordinal;  // Among the TPUs of its host.
  int64_t id;       // In the mesh.
} Core;

typedef struct Placement {
  const HolmAttr *compiler;
  size_t num_replicas;
  size_t num_cores;   // Of each replica.
  bool has_topology;  // Without one, no core has an id.
  Core *cores;        // Those of the first replica, then those of the next.
} Placement;

// Places a cluster by its `num_cores_per_replica`, `topology` and
// `device_assignment`, and the replicate op around it. Returns false after an
// error.
bool place_cluster(const Devices *devices, const HolmOp *cluster,
                   Placement *placement);

// The core that a program with one replica and no topology gets. Returns false
// after an error at `op`.
bool first_core(const Devices *devices, const HolmOp *op, Core *core);

// The device that does the host's work for one core of a cluster, and the
// ordinal of that core if it is not replicated. Returns NULL after an error.
const HolmAttr *host_of(const Devices *devices, const HolmOp *cluster,
                        size_t core, int64_t *ordinal);

// The name for one core or host of each replica. `kind` is CORE_ALIAS or
// HOST_ALIAS.
const HolmAttr *device_alias(HolmArena *arena, const HolmOp *near,
                             const char *kind, size_t core);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_DEVICES_H_
