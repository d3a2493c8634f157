// Moves a copy of dynamic tensors from the host's launch to one on the TPU that
// they are copied to:
//
//   launch "HOST" { return copy(a()) }   =>   %a = launch "HOST" { return a() }
//                                             launch "TPU" { return copy(%a) }

#include "plugins/passes/bridge/lib/devices.h"
#include "plugins/passes/bridge/lib/wrappers.h"

static bool is_only_returned(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HOLM_FOR_USES (use, holm_op_result(op, i)) {
      if (holm_use_op(use) != holm_block_last(holm_op_block(op))) return false;
    }
  }
  return true;
}

// NULL after an error.
static const HolmAttr *target_of(const Devices *devices, const HolmOp *copy) {
  const HolmAttr *host =
      holm_op_attr(holm_op_parent(copy), HOLM_TF_DEVICE_ATTR);
  if (host == device_alias(devices->arena, copy, HOST_ALIAS, 0))
    return device_alias(devices->arena, copy, CORE_ALIAS, 0);
  Core core;
  if (!first_core(devices, copy, &core)) return NULL;
  if (host == core.host) return core.tpu;
  holm_op_error(copy, "must run on the host of the first core, but is on %s",
                holm_attr_text(host));
  return NULL;
}

static void extract(HolmArena *arena, HolmOp *copy, const HolmAttr *tpu) {
  HolmOp *launch = holm_op_parent(copy);
  HolmValueList wanted = wrapper_open(arena, launch);
  holm_op_move_after(copy, launch);
  HOLM_PUSH_ALL(arena, &wanted, holm_op_operands(arena, copy));
  HolmValueList results = {0};
  for (size_t i = 0; i < wanted.size; i++) {
    if (value_is_inside(wanted.data[i], launch))
      HOLM_PUSH(arena, &results, wanted.data[i]);
  }
  wrapper_close(arena, launch, unique_values(arena, results));
  launch_op(copy, tpu);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList copies = holm_ops_named(arena, func, "tf.TPUCopyWithDynamicShape");
  Devices devices;
  if (copies.size && !devices_read(arena, func, &devices)) return false;
  for (size_t i = 0; i < copies.size; i++) {
    HolmOp *copy = copies.data[i];
    if (!holm_op_is(holm_op_parent(copy), HOLM_TF_DEVICE_LAUNCH) ||
        !is_only_returned(copy))
      continue;
    const HolmAttr *tpu = target_of(&devices, copy);
    if (!tpu || !wrapper_conform(holm_op_parent(copy))) return false;
    holm_pass_explain(pass, holm_op_loc(copy), "runs on %s, which it copies to",
                      holm_attr_text(tpu));
    extract(arena, copy, tpu);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-extract-tpu-copy-with-dynamic-shape-op",
                 .summary = "Run copies of dynamic tensors on the TPU",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run);
