// Tells each op that enqueues embedding lookups for a replica which TPU of its
// host that replica runs on.

#include "plugins/passes/bridge/lib/devices.h"

static bool run(HolmPass *pass, HolmOp *func) {
  Devices devices = {0};
  HOLM_WALK (op, func) {
    const HolmAttr *replica = holm_op_attr(op, "_xla_replica_id");
    if (!replica || !holm_str_starts_with(holm_op_name(op), EMBEDDING_ENQUEUE))
      continue;
    if (!devices.arena && !devices_read(holm_pass_arena(pass), func, &devices))
      return false;
    size_t num_hosts = devices.systems.size ? devices.systems.size : 1;
    int64_t per_host = (int64_t)(devices.tpus.size / num_hosts);
    if (!per_host) continue;
    int64_t ordinal = holm_attr_as_int(replica) % per_host;
    holm_op_set_attr(op, "device_ordinal", int_attr(op, ordinal));
    holm_pass_explain(pass, holm_op_loc(op),
                      "enqueues for TPU %lld of its host", (long long)ordinal);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-replica-id-to-device-ordinal",
                 .summary =
                     "Give each replica's embedding ops the ordinal of its TPU",
                 .anchor = HOLM_FUNC, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS);
