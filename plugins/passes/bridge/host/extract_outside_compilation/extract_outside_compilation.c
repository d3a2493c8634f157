// Moves the marked ops of a cluster to a launch on the host that runs beside
// it. The two send each other the values that they need:
//
//   cluster {                 parallel_execute
//     %a = a()                  launch "HOST" { send(b(receive())) }
//     %b = b(%a) {host}  =>     cluster { c(host_compute(a())) }
//     c(%b)
//   }
//
// The host mirrors each branch and loop that holds such ops, and is sent the
// predicates.

#include "plugins/passes/bridge/host/extract_outside_compilation/channel.h"
#include "plugins/passes/bridge/lib/devices.h"
#include "plugins/passes/bridge/lib/wrappers.h"

// ## Checks

static HolmOpList marked_ops(HolmArena *arena, const HolmOp *op,
                             bool at_any_depth) {
  HolmOpList marked = {0};
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
      HOLM_FOR_OPS (child, block) {
        if (!holm_op_next(child)) break;
        if (holm_op_attr(child, HOST_ATTR)) {
          HOLM_PUSH(arena, &marked, child);
        } else if (at_any_depth && holm_op_num_regions(child)) {
          HOLM_PUSH_ALL(arena, &marked, marked_ops(arena, child, true));
        }
      }
    }
  }
  return marked;
}

static bool check_mapping(Host *host, HolmOpList marked) {
  host->is_mapped = holm_op_attr(marked.data[0], MAP_HOST_ATTR) != NULL;
  for (size_t i = 0; i < marked.size; i++) {
    const HolmOp *op = marked.data[i];
    if (host->is_mapped != (holm_op_attr(op, MAP_HOST_ATTR) != NULL))
      return holm_op_error(op,
                           "must be mapped over the cores just if the "
                           "cluster's other ops for the host are");
    if (host->is_mapped && holm_op_parent(op) != host->cluster)
      return holm_op_error(
          op, "cannot be mapped over the cores in a branch or loop");
  }
  return true;
}

// Strings and handles cannot be sent. But both sides see a constant before the
// cluster, and the host can do the TPU's assertions.
static bool settle_unsendable(const Host *host, HolmOp *user,
                              const HolmValue *value) {
  if (can_be_sent(value) || !value_is_inside(value, host->cluster)) return true;
  HolmOp *source = holm_value_op(value);
  if (is_for_host(host, user) ==
      is_for_host(host,
                  source ? source : holm_block_parent(holm_value_block(value))))
    return true;
  if (holm_op_is(source, HOLM_TF_CONST)) {
    holm_op_set_attr(source, HOST_ATTR, NULL);
    holm_op_move_before(source, host->launch);
  } else if (holm_op_is(user, "tf.Assert") && !is_for_host(host, user)) {
    holm_op_set_attr(user, HOST_ATTR, text_attr(user, ""));
  } else {
    return holm_op_error(user, "needs a %s from the %s, which cannot be sent",
                         holm_type_text(holm_value_type(value)),
                         is_for_host(host, user) ? "TPU" : "host");
  }
  return true;
}

static bool settle_all(const Host *host) {
  HOLM_WALK (op, host->cluster) {
    for (size_t i = 0;
         op != end_of(host->cluster, 0) && i < holm_op_num_operands(op); i++) {
      if (!settle_unsendable(host, op, holm_op_operand(op, i))) return false;
    }
  }
  return true;
}

static bool check_results(const HolmOp *cluster) {
  for (size_t i = 0; i < holm_op_num_results(cluster); i++) {
    if (!can_be_sent(holm_op_result(cluster, i)))
      return holm_op_error(
          cluster,
          "gives %s, which XLA cannot; the op that makes it has "
          "to run on the host",
          holm_type_text(holm_op_result_type(cluster, i)));
  }
  return true;
}

// ## Control flow

static HolmOp *make_mirror(HolmOp *op, HolmValueList operands) {
  holm_op_set_attr(op, "is_stateless", bool_attr(op, false));
  const HolmAttr *attrs = holm_attrs_from(
      ATTRS(op, {HOST_ATTR, text_attr(op, "")}), op,
      "is_stateless parallel_iterations _then_func_name _else_func_name");
  return make_op_with_regions(
      op,
      (HolmOpSpec){.name = holm_op_name(op).data,
                   .operands = operands,
                   .attrs = attrs,
                   .num_regions = holm_op_num_regions(op)},
      HOLM_TF_YIELD);
}

static bool mirror_branch(Host *host, HolmOp *branch) {
  HolmOp *mirror = make_mirror(branch, HOLM_VALUES(holm_op_operand(branch, 0)));
  for (size_t i = 0; i < holm_op_num_regions(branch); i++) {
    if (!move_to_host(host, holm_op_body(branch, i), end_of(mirror, i)))
      return false;
  }
  return true;
}

static bool mirror_loop(Host *host, HolmOp *loop) {
  HolmOp *mirror = make_mirror(loop, NO_VALUES);
  const HolmAttr *channel = text_attr(
      loop, holm_arena_format(host->arena, "while_condition_channel_%zu",
                              host->num_channels++));
  HolmValue *goes_on = holm_op_operand(end_of(loop, 0), 0);
  make_op(end_of(loop, 0), "tf.XlaSendToHost", HOLM_VALUES(goes_on), NO_TYPES,
          ATTRS(loop, {"key", channel}));
  HolmOp *got = receive(host, end_of(mirror, 0),
                        ONE_TYPE(holm_value_type(goes_on)), channel);
  holm_op_add_operand(end_of(mirror, 0), holm_op_result(got, 0));
  return move_to_host(host, holm_tf_while_cond(loop), got) &&
         move_to_host(host, holm_tf_while_body(loop), end_of(mirror, 1));
}

// A mirror is itself marked, and moves when the block around it is done.
static bool move_all(Host *host) {
  HOLM_WALK (op, host->cluster) {
    if (op == host->cluster || !holm_op_num_regions(op) ||
        is_for_host(host, op) || !marked_ops(host->arena, op, false).size)
      continue;
    if (!op_is_any(op, HOLM_TF_IF_REGION " " HOLM_TF_CASE_REGION
                                         " " HOLM_TF_WHILE_REGION))
      return holm_op_error(op,
                           "holds ops for the host, which can only follow a "
                           "branch or a loop");
    if (!(holm_flow_is_loop(op) ? mirror_loop : mirror_branch)(host, op))
      return false;
  }
  return move_to_host(host, holm_op_body(host->cluster, 0),
                      end_of(host->launch, 0));
}

// ## The launches

static bool open_launch(Host *host, const Devices *devices) {
  HolmOp *cluster = host->cluster;
  const HolmAttr *device = host_of(devices, cluster, 0, &host->fixed_ordinal);
  if (!device) return false;
  host->launch = make_op_with_regions(
      cluster,
      (HolmOpSpec){.name = HOLM_TF_DEVICE_LAUNCH,
                   .attrs = ATTRS(cluster, {HOLM_TF_DEVICE_ATTR, device}),
                   .num_regions = 1},
      HOLM_TF_DEVICE_RETURN);
  HolmOp *end = end_of(host->launch, 0);
  host->key =
      make_value(end, TPU_PROGRAM_KEY, NO_VALUES, program_key_type(end), NULL);
  if (op_around(cluster, HOLM_TF_DEVICE_REPLICATE))
    host->ordinal = make_value(end, TPU_DEVICE_ORDINAL, NO_VALUES,
                               holm_type_tensor(int_type(end, 64), HOLM_SCALAR),
                               ATTRS(end, {"logical_core", int_attr(end, 0)}));
  return true;
}

// NULL after an error.
static HolmOp *copy_for_core(const Host *host, const Devices *devices,
                             size_t core) {
  int64_t ordinal = 0;
  const HolmAttr *device = host_of(devices, host->cluster, core, &ordinal);
  if (!device) return NULL;
  HolmOp *copy = holm_op_clone(host->launch, NULL);
  holm_op_move_before(copy, host->cluster);
  holm_op_set_attr(copy, HOLM_TF_DEVICE_ATTR, device);
  HOLM_WALK (op, copy) {
    if (holm_op_is(op, TPU_DEVICE_ORDINAL))
      holm_op_set_attr(op, "logical_core", int_attr(op, (int64_t)core));
    if (op_is_any(op, "tf._XlaRecvAtHost tf._XlaSendFromHost"))
      holm_op_set_attr(op, "device_ordinal", int_attr(op, ordinal));
  }
  return copy;
}

// The results of the host come first, and then those of the TPU.
static void run_side_by_side(Host *host, HolmOpList other_hosts) {
  HolmArena *arena = host->arena;
  HolmOp *cluster = host->cluster;
  HolmValueList yielded[2] = {{0}, {0}};
  HolmValueList results[2] = {{0}, {0}};
  for (size_t i = 0; i < holm_op_num_results(cluster); i++) {
    HolmValue *value = holm_op_operand(end_of(cluster, 0), i);
    size_t side = !value_is_inside(value, host->launch);
    HOLM_PUSH(arena, &yielded[side], value);
    HOLM_PUSH(arena, &results[side], holm_op_result(cluster, i));
  }
  HOLM_PUSH_ALL(arena, &results[0], results[1]);
  HolmOp *parallel = make_op_with_regions(
      cluster,
      (HolmOpSpec){.name = HOLM_TF_DEVICE_PARALLEL_EXECUTE,
                   .result_types = holm_value_types(arena, results[0]),
                   .num_regions = other_hosts.size + 2},
      HOLM_TF_DEVICE_RETURN);
  for (size_t i = 0; i < results[0].size; i++)
    holm_value_replace_uses(results[0].data[i], holm_op_result(parallel, i));
  wrapper_open(arena, cluster);
  HolmOpList members = ONE_OP(wrapper_close(arena, host->launch, yielded[0]));
  HOLM_PUSH_ALL(arena, &members, other_hosts);
  host->cluster = wrapper_close(arena, cluster, yielded[1]);
  HOLM_PUSH(arena, &members, host->cluster);
  for (size_t i = 0; i < members.size; i++) {
    holm_op_move_before(members.data[i], end_of(parallel, i));
    holm_op_set_operands(end_of(parallel, i),
                         holm_op_results(arena, members.data[i]));
  }
}

// Only the TPU can put together what the hosts of its cores give.
static void keep_results_on_tpu(const Host *host) {
  HolmOp *end = end_of(host->cluster, 0);
  for (size_t i = 0; i < holm_op_num_operands(end); i++) {
    HolmValue *value = holm_op_operand(end, i);
    if (holm_value_op(value) && is_for_host(host, holm_value_op(value)))
      holm_op_set_operand(end, i, holm_tf_identity_before(end, value));
  }
}

static bool extract(Host *host, const Devices *devices) {
  HolmOpList marked = marked_ops(host->arena, host->cluster, true);
  if (!marked.size) return check_results(host->cluster);
  if (!check_mapping(host, marked) || !open_launch(host, devices)) return false;
  if (host->is_mapped) keep_results_on_tpu(host);
  if (!settle_all(host) || !move_all(host)) return false;
  erase_if_unused(holm_value_op(host->key));
  if (host->ordinal) erase_if_unused(holm_value_op(host->ordinal));
  HolmOpList other_hosts = {0};
  Placement placement = {.num_cores = 1};
  if (host->is_mapped && !place_cluster(devices, host->cluster, &placement))
    return false;
  for (size_t core = 1; core < placement.num_cores; core++) {
    HOLM_PUSH(host->arena, &other_hosts, copy_for_core(host, devices, core));
    if (!other_hosts.data[core - 1]) return false;
  }
  run_side_by_side(host, other_hosts);
  return check_results(host->cluster);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Devices devices;
  if (!devices_read(arena, module, &devices)) return false;
  HolmOpList clusters = holm_ops_named(arena, module, HOLM_TF_DEVICE_CLUSTER);
  bool ok = true;
  for (size_t i = 0; i < clusters.size; i++) {
    if (op_around(clusters.data[i], HOLM_TF_DEVICE_CLUSTER))
      return holm_op_error(clusters.data[i], "cannot be in another cluster");
    if (!wrapper_conform(clusters.data[i])) return false;
    ok &= extract(
        &(Host){.pass = pass, .arena = arena, .cluster = clusters.data[i]},
        &devices);
  }
  HOLM_WALK (op, module) {
    if (!holm_op_attr(op, HOST_ATTR)) continue;
    holm_op_set_attr(op, HOST_ATTR, NULL);
    holm_op_set_attr(op, MAP_HOST_ATTR, NULL);
  }
  return ok;
}

HOLM_PASS_PLUGIN(.name = "tf-extract-outside-compilation",
                 .summary = "Run the host's ops beside their cluster",
                 .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS);
