// Reads a variable of the host once for all replicas:
//
//   replicate { a(read(%v)) }   =>   %x = read(%v); replicate { a(%x) }

#include "holm/sdk/device_name.h"
#include "plugins/passes/bridge/lib/ops.h"
#include "plugins/passes/bridge/lib/order.h"

static bool reads_host_variable(const HolmOp *op, const HolmOp *replicate) {
  if (!holm_op_is(op, HOLM_TF_READ_VARIABLE)) return false;
  const HolmValue *handle = holm_op_operand(op, 0);
  return !value_is_inside(handle, replicate) && !holm_value_op(handle) &&
         holm_device_name_has_type(value_device(handle), "CPU");
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmOpList replicates =
      holm_ops_named(holm_pass_arena(pass), func, HOLM_TF_DEVICE_REPLICATE);
  if (!replicates.size) return true;
  Order order;
  if (!order_init(&order, pass, ORDER_HANDLES)) return false;
  for (size_t i = 0; i < replicates.size; i++) {
    HolmOp *replicate = replicates.data[i];
    HOLM_FOR_OPS (op, holm_op_body(replicate, 0)) {
      if (!reads_host_variable(op, replicate)) continue;
      order_add_block(&order, holm_op_body(replicate, 0));
      if (place_of(&order, op)->before.size) {
        holm_pass_explain(pass, holm_op_loc(op),
                          "stays in each replica, after a write there");
      } else {
        holm_op_move_before(op, replicate);
      }
    }
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-hoist-broadcast-read",
                 .summary = "Read a host's variable once for all replicas",
                 .anchor = HOLM_FUNC, .needs = ORDER_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_ACCESSES);
