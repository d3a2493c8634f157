// Checks that the TPU clusters of a graph are whole before the bridge takes
// them apart, so that a fault is reported in the graph's own terms.

#include "holm/analyses/calls.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/match.h"
#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/lib/sharding.h"

typedef struct Validator {
  HolmArena *arena;
  HolmMap *metadata;  // By the name of the cluster.
  bool has_metadata;
  bool has_warned;  // Of TensorFlow 1 control flow.
} Validator;

// ## What the bridge cannot do

static void warn(const HolmOp *op, const char *message) {
  holm_report(holm_op_context(op), HOLM_SEVERITY_WARNING, holm_op_loc(op),
              "'%s' %s", holm_op_name(op).data, message);
}

static void warn_of_unsupported(Validator *self, const HolmOp *op) {
  if (!self->has_warned && holm_op_next(op) &&
      holm_op_is(holm_op_parent(op), HOLM_TF_EXECUTOR_GRAPH) &&
      !holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND)) {
    warn(op,
         "is TensorFlow 1 control flow, which the bridge takes only after "
         "--functionalize-control-flow");
    self->has_warned = true;
  }
  if (self->has_metadata && holm_op_is(op, "tf.InfeedDequeueTuple") &&
      !cluster_name(op) &&
      holm_str_is(holm_tf_device_of(op), "/device:" CORE_ALIAS ":0"))
    warn(op, "is placed on a core of a replica, but is in no cluster");
}

// ## Edges

static int64_t count_of(const HolmOp *metadata, const char *name) {
  return holm_op_attr(metadata, name) ? int_of(metadata, name) : 1;
}

// An input or an output has a value for each replica, or for each core.
static bool check_count(const Validator *self, const HolmOp *port,
                        const HolmAttr *cluster) {
  const HolmOp *metadata = holm_map_get(self->metadata, cluster);
  if (!metadata) return true;
  bool is_replicated =
      op_is_any(port, TPU_REPLICATED_INPUT " " TPU_REPLICATED_OUTPUT);
  int64_t expected =
      has_flag(port, "is_packed")
          ? 1
          : count_of(metadata, is_replicated ? "num_replicas" : NUM_CORES_ATTR);
  size_t count = is_tpu_input(port) ? holm_op_num_operands(port)
                                    : holm_op_num_results(port);
  return (int64_t)count == expected ||
         holm_op_error(port, "has %zu values, but the cluster %s needs %lld",
                       count, holm_attr_text(cluster), (long long)expected);
}

static bool check_edge(const Validator *self, const HolmOp *from,
                       const HolmOp *to) {
  const HolmAttr *source = cluster_name(from);
  const HolmAttr *target = cluster_name(to);
  if (is_tpu_input(from) && target) return check_count(self, from, target);
  if (source && is_tpu_output(to)) return check_count(self, to, source);
  if (is_tpu_input(from) || is_tpu_output(from)) {
    return !holm_op_is(from, TPU_REPLICATED_INPUT) || is_tpu_input(to) ||
           is_tpu_output(to) ||
           holm_op_error(from, "leads to a '%s' that is in no cluster",
                         holm_op_name(to).data);
  }
  if (!source)
    return !holm_op_is(to, TPU_REPLICATED_OUTPUT) ||
           holm_op_error(to, "takes a '%s' that is in no cluster",
                         holm_op_name(from).data);
  if (target && target != source)
    return holm_op_error(
        to, "is in the cluster %s, but takes a value straight from %s",
        holm_attr_text(target), holm_attr_text(source));
  if (!target && !is_tpu_input(to))
    warn(to,
         "takes a value straight from a cluster, so it gets that of one "
         "replica");
  return true;
}

// Constants join no cluster, whatever their marks.
static bool check_edges(const Validator *self, const HolmOp *op) {
  if (holm_tf_executor_wrapped_op(holm_op_parent(op)) != op) return true;
  bool ok = true;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmOp *from = holm_value_producer(holm_op_operand(op, i));
    if (from && holm_str_is(holm_op_dialect(from), "tf") &&
        !holm_op_is(from, HOLM_TF_CONST))
      ok &= check_edge(self, from, op);
  }
  return ok;
}

// ## Ops

static bool check_core(const HolmOp *op, const Sharding *sharding,
                       int64_t num_cores) {
  if (sharding->kind != SHARDING_MAXIMAL) return true;
  int64_t core = sharding->cores.data[0];
  return (core >= 0 && core < num_cores) ||
         holm_op_error(op, "is sharded to core %lld, but a replica has %lld",
                       (long long)core, (long long)num_cores);
}

static bool check_sharding(const Validator *self, const HolmOp *op,
                           const HolmOp *metadata) {
  Sharding sharding;
  if (!holm_op_attr(op, SHARDING_ATTR) ||
      !sharding_read(self->arena, string_of(op, SHARDING_ATTR), &sharding))
    return true;
  if (sharding.kind == SHARDING_TUPLE && holm_op_num_results(op) &&
      sharding.members.size != holm_op_num_results(op))
    return holm_op_error(op, "has %zu shardings for %zu results",
                         sharding.members.size, holm_op_num_results(op));
  int64_t num_cores = count_of(metadata, NUM_CORES_ATTR);
  for (size_t i = 0; i < sharding.members.size; i++) {
    Sharding member;
    if (sharding_read(self->arena, sharding.members.data[i], &member) &&
        !check_core(op, &member, num_cores))
      return false;
  }
  return check_core(op, &sharding, num_cores);
}

static bool must_be_compiled(const HolmOp *op, const HolmOp *metadata) {
  HolmStr device = holm_tf_device_of(op);
  return !holm_op_attr(op, HOST_ATTR) && !holm_may_call(op) &&
         !op_is_any(op, HOLM_TF_CONST " tf.Assert " HOLM_TF_IDENTITY) &&
         (!has_flag(metadata, SOFT_PLACEMENT_ATTR) ||
          (device.size && strstr(device.data, "TPU") &&
           !strstr(device.data, CORE_ALIAS)));
}

static bool gives_strings(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holm_type_is(holm_value_element(holm_op_result(op, i)),
                     HOLM_TF_TYPE_STRING))
      return true;
  }
  return false;
}

static bool check_op(const Validator *self, const HolmOp *op) {
  const HolmAttr *cluster = cluster_name(op);
  if (!cluster)
    return !holm_tf_is_compiled_for_tpu(op) ||
           holm_op_is(op, "tf.ReduceDataset") ||
           holm_op_error(op,
                         "is to be compiled for a TPU, but is in no cluster");
  if (!holm_attr_as_str(cluster).size)
    return holm_op_error(op, "is in a cluster without a name");
  const HolmOp *metadata = holm_map_get(self->metadata, cluster);
  if (!metadata) return true;
  if (gives_strings(op) && must_be_compiled(op, metadata))
    return holm_op_error(
        op,
        "gives strings, which a TPU cannot; mark it for outside "
        "compilation, or allow soft placement");
  return check_sharding(self, op, metadata);
}

static bool validate(HolmPass *pass, HolmOp *module, bool checks_clusters) {
  HolmArena *arena = holm_pass_arena(pass);
  bool ok = true;
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    HolmOpList all =
        holm_ops_named(arena, func, HOLM_TF_TPU_REPLICATE_METADATA);
    Validator self = {arena, holm_map_create(arena), all.size > 0, false};
    for (size_t i = 0; i < all.size; i++) {
      if (cluster_name(all.data[i]))
        holm_map_set(self.metadata, cluster_name(all.data[i]), all.data[i]);
    }
    HOLM_WALK (op, func) {
      warn_of_unsupported(&self, op);
      if (checks_clusters && holm_str_is(holm_op_dialect(op), "tf"))
        ok &= check_op(&self, op) &&
              (!self.has_metadata || check_edges(&self, op));
    }
  }
  return ok;
}

static bool validate_all(HolmPass *pass, HolmOp *module) {
  return validate(pass, module, true);
}

static bool validate_session(HolmPass *pass, HolmOp *module) {
  return validate(pass, module, false);
}

static const HolmPassDef PASSES[] = {
    {.name = "tf-tpu-validate-inputs",
     .summary = "Check that the TPU clusters of a graph are whole",
     .anchor = HOLM_MODULE,
     .run = validate_all},
    {.name = "tf-tpu-validate-session-inputs",
     .summary = "Warn of the ops in a graph that the bridge cannot take",
     .anchor = HOLM_MODULE,
     .run = validate_session},
};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES));
