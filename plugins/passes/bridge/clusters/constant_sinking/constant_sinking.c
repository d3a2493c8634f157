// Gives each cluster its own copies of the constants that it uses, so that the
// compiler sees their values:
//
//   %c = const; cluster { a(%c) }   =>   cluster { %c = const; a(%c) }

#include "holm/sdk/nodes.h"
#include "plugins/passes/bridge/lib/ops.h"

static void sink_into(HolmPass *pass, HolmOp *cluster) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmMap *copies = holm_map_create(arena);
  HolmOpList constants = {0};
  HOLM_WALK (user, cluster) {
    for (size_t i = 0; i < holm_op_num_operands(user); i++) {
      HolmOp *constant =
          producer_named(holm_op_operand(user, i), HOLM_TF_CONST);
      if (!constant || op_is_inside(constant, cluster) ||
          holm_node_is_fed(constant))
        continue;
      HolmOp *copy = holm_map_get(copies, constant);
      if (!copy) {
        copy = holm_op_clone(constant, NULL);
        forget_node(copy);
        holm_op_move_before(copy, holm_block_first(holm_op_body(cluster, 0)));
        holm_map_set(copies, constant, copy);
        HOLM_PUSH(arena, &constants, constant);
      }
      holm_op_set_operand(user, i, holm_op_result(copy, 0));
    }
  }
  for (size_t i = 0; i < constants.size; i++)
    erase_if_unused(constants.data[i]);
  if (constants.size)
    holm_pass_explain(pass, holm_op_loc(cluster),
                      "the cluster gets its own copies of %zu constants",
                      constants.size);
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList clusters = holm_ops_named(arena, func, HOLM_TF_DEVICE_CLUSTER);
  for (size_t i = 0; i < clusters.size; i++) sink_into(pass, clusters.data[i]);
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-device-constant-sinking",
                 .summary = "Copy constants into the clusters that use them",
                 .anchor = HOLM_FUNC, .run = run);
