// Runs before a cluster the host's ops that need nothing of it, and after it
// those that it does not need. Nothing has to be sent for these:
//
//   cluster {                      %a = launch "HOST" { a() }
//     c(b(a() {host})) {host}  =>  %b = cluster { b(%a) }
//   }                              launch "HOST" { c(%b) }

#include "plugins/passes/bridge/lib/devices.h"
#include "plugins/passes/bridge/lib/order.h"
#include "plugins/passes/bridge/lib/wrappers.h"

typedef struct Extractor {
  HolmPass *pass;
  HolmArena *arena;
  Devices devices;
  Order order;
} Extractor;

static bool is_enqueue(const HolmOp *op) {
  return holm_str_starts_with(holm_op_name(op), EMBEDDING_ENQUEUE);
}

// The embedding engine runs beside the program, and is ordered by its queues.
static bool is_embedding(const HolmOp *op) {
  return is_enqueue(op) || op_is_any(op, EMBEDDING_RECEIVE " " EMBEDDING_SEND);
}

static bool is_for_host(const HolmOp *op) {
  return holm_op_next(op) && holm_op_attr(op, HOST_ATTR) &&
         !holm_op_attr(op, MAP_HOST_ATTR);
}

static bool may_lead(const Extractor *self, HolmOp *op, const HolmMap *head) {
  HolmOpList producers = {0};
  holm_op_collect_producers(self->arena, op, &producers);
  return all_in(producers, head) &&
         all_in(place_of(&self->order, op)->before, head);
}

// The program would wait for a lookup that is enqueued only after it.
static bool may_follow(const Extractor *self, const HolmOp *op,
                       const HolmMap *tail) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HOLM_FOR_USES (use, holm_op_result(op, i)) {
      const HolmOp *user =
          holm_op_ancestor_in(holm_use_op(use), holm_op_block(op));
      if (user && holm_op_next(user) && !holm_map_get(tail, user)) return false;
    }
  }
  return !is_enqueue(op) && all_in(place_of(&self->order, op)->after, tail);
}

static bool launch_on_host(const Extractor *self, const HolmOp *cluster,
                           HolmOpList ops, HolmOp *anchor, const char *when) {
  if (!ops.size) return true;
  int64_t ordinal = 0;
  const HolmAttr *host = host_of(&self->devices, cluster, 0, &ordinal);
  if (!host) return false;
  for (size_t i = 0; i < ops.size; i++) {
    holm_op_set_attr(ops.data[i], HOST_ATTR, NULL);
    holm_op_set_attr(ops.data[i], HOLM_TF_DEVICE_ATTR, NULL);
    holm_pass_explain(self->pass, holm_op_loc(ops.data[i]),
                      "'%s' runs on the host %s its program",
                      holm_op_name(ops.data[i]).data, when);
  }
  return launch_ops(ops, anchor, host) != NULL;
}

static HolmOpList find_head(const Extractor *self, const HolmBlock *body) {
  HolmMap *set = holm_map_create(self->arena);
  HolmOpList head = {0};
  HOLM_FOR_OPS (op, body) {
    if (!is_for_host(op) || !may_lead(self, op, set)) continue;
    holm_map_set(set, op, op);
    HOLM_PUSH(self->arena, &head, op);
  }
  return head;
}

// Moves the tail behind the cluster, and gives the values that it uses.
static HolmOpList move_tail(const Extractor *self, HolmOp *cluster,
                            HolmValueList *used) {
  HolmMap *set = holm_map_create(self->arena);
  HolmOpList reversed = {0};
  for (HolmOp *op = end_of(cluster, 0); op; op = holm_op_prev(op)) {
    if (!is_for_host(op) || !may_follow(self, op, set)) continue;
    holm_map_set(set, op, op);
    HOLM_PUSH(self->arena, &reversed, op);
    HOLM_PUSH_ALL(self->arena, used, op_inputs(self->arena, op));
  }
  HolmOpList tail = {0};
  for (size_t i = 0; i < reversed.size; i++) {
    holm_op_move_after(reversed.data[i], cluster);
    HOLM_PUSH(self->arena, &tail, reversed.data[reversed.size - 1 - i]);
  }
  return tail;
}

static bool extract(const Extractor *self, HolmOp *cluster) {
  HolmArena *arena = self->arena;
  HolmOpList head = find_head(self, holm_op_body(cluster, 0));
  if (!launch_on_host(self, cluster, head, cluster, "before")) return false;
  HolmValueList wanted = {0};
  HolmOpList tail = move_tail(self, cluster, &wanted);
  HOLM_PUSH_ALL(arena, &wanted, holm_op_operands(arena, end_of(cluster, 0)));
  HolmValueList results = {0};
  for (size_t i = 0; i < wanted.size; i++) {
    if (value_is_inside(wanted.data[i], cluster))
      HOLM_PUSH(arena, &results, wanted.data[i]);
  }
  if (!tail.size && results.size == wanted.size) return true;
  wrapper_open(arena, cluster);
  cluster = wrapper_close(arena, cluster, unique_values(arena, results));
  return launch_on_host(self, cluster, tail, holm_op_next(cluster), "after");
}

static bool has_host_ops(const HolmOp *cluster) {
  HOLM_FOR_OPS (op, holm_op_body(cluster, 0)) {
    if (is_for_host(op)) return true;
  }
  return false;
}

static bool run(HolmPass *pass, HolmOp *module) {
  Extractor self = {.pass = pass, .arena = holm_pass_arena(pass)};
  HolmOpList clusters =
      holm_ops_named(self.arena, module, HOLM_TF_DEVICE_CLUSTER);
  if (!devices_read(self.arena, module, &self.devices)) return false;
  for (size_t i = 0; i < clusters.size; i++) {
    if (!wrapper_conform(clusters.data[i])) return false;
  }
  for (size_t i = 0; i < clusters.size; i++) {
    if (!has_host_ops(clusters.data[i])) continue;
    if (!self.order.places && !order_init(&self.order, pass, ORDER_CUSTOMARY))
      return false;
    self.order.ignores = is_embedding;
    order_add_block(&self.order, holm_op_body(clusters.data[i], 0));
  }
  for (size_t i = 0; i < clusters.size; i++) {
    if (!extract(&self, clusters.data[i])) return false;
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-extract-head-tail-outside-compilation",
                 .summary = "Run the host's ops before or after their cluster",
                 .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS ORDER_NEEDS,
                 .run = run, .liberties = HOLM_LIBERTY_DROPS_ORDER);
