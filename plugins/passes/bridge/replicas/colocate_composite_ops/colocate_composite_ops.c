// A packed handle stands for a variable on each replica's core. This puts the
// reads and assignments through one on the core that runs the program:
//
//   replicate(%v as %x) {        replicate(%v as %x) {
//     read(%x) }            =>     launch "CORE_0" { read(%x) } }

#include "holm/sdk/device_name.h"
#include "plugins/passes/bridge/lib/wrappers.h"

// The alias of the TPUs on which the replicas update variables, or NULL.
static const HolmAttr *core_of(HolmArena *arena, HolmOp *replicate) {
  HolmOpList executes =
      holm_ops_named(arena, replicate, TPU_EXECUTE_AND_UPDATE);
  const HolmOp *launch =
      executes.size ? holm_op_parent(executes.data[0]) : NULL;
  if (!launched_op(launch)) return NULL;
  HolmAttrList devices = aliased_devices(replicate, holm_tf_device_of(launch));
  return devices.size && holm_device_name_has_type(
                             holm_attr_as_str(devices.data[0]), "TPU")
             ? holm_op_attr(launch, HOLM_TF_DEVICE_ATTR)
             : NULL;
}

static bool is_packed(const HolmValue *handle, const HolmOp *replicate) {
  return is_replicate_arg(handle, replicate) &&
         holm_tf_device_arg_operands(replicate, holm_value_index(handle))
                 .start >= holm_op_operand_group(replicate, 1).start;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList replicates = holm_ops_named(arena, func, HOLM_TF_DEVICE_REPLICATE);
  for (size_t i = 0; i < replicates.size; i++) {
    const HolmAttr *core = core_of(arena, replicates.data[i]);
    if (!core) continue;
    HOLM_FOR_OPS (op, holm_op_body(replicates.data[i], 0)) {
      if (op_is_any(op, HOLM_TF_READ_VARIABLE " " HOLM_TF_ASSIGN_VARIABLE) &&
          is_packed(skip_identities(holm_op_operand(op, 0)),
                    replicates.data[i])) {
        holm_pass_explain(pass, holm_op_loc(op),
                          "runs on %s, as its handle is packed",
                          holm_attr_text(core));
        launch_op(op, core);
      }
    }
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-colocate-composite-resource-ops",
                 .summary = "Put accesses to packed variables on their cores",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run);
