// Marks the ops of a cluster that have to run on the host: with soft placement
// those that XLA cannot compile, and always those that share a variant with an
// op of the host, since no variant can be sent.

#include "holm/sdk/describe.h"
#include "plugins/passes/bridge/host/mark_ops/compilable.h"
#include "plugins/passes/bridge/lib/ops.h"

#define OPS_MARKED "ops-marked"

typedef struct Marker {
  HolmPass *pass;
  HolmArena *arena;
  HolmDescriber *describer;
  HolmOp *cluster;
  HolmOpList pending;  // Ops of the host whose variants are yet to be followed.
  size_t num_marked;
} Marker;

static bool holds_strings(const HolmType *type) {
  const HolmType *element = holm_type_element(type);
  HolmAttrList subtypes = holm_type_params(element);
  for (size_t i = 0; i < subtypes.size; i++) {
    const HolmType *subtype = holm_attr_type(subtypes.data[i]);
    if (subtype && holds_strings(subtype)) return true;
  }
  return holm_type_is(element, HOLM_TF_TYPE_STRING);
}

// Why XLA cannot compile `op`, or NULL. It drops assertions.
static const char *obstacle(const HolmOp *op) {
  if (!holm_str_is(holm_op_dialect(op), "tf") ||
      op_is_any(op, "tf.Assert " HOLM_TF_YIELD))
    return NULL;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holds_strings(holm_op_operand_type(op, i))) return "it takes strings";
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (holds_strings(holm_op_result_type(op, i))) return "it gives strings";
  }
  return is_compilable(holm_op_name(op).data + strlen("tf."))
             ? NULL
             : "XLA has no kernel for it";
}

static bool is_on_host(const Marker *self, const HolmOp *op) {
  while (op != self->cluster && !holm_op_attr(op, HOST_ATTR))
    op = holm_op_parent(op);
  return op != self->cluster;
}

static void mark(Marker *self, HolmOp *op, const char *why,
                 const HolmOp *other) {
  holm_op_set_attr(op, HOST_ATTR,
                   text_attr(op, holm_arena_format(self->arena, "auto%zu",
                                                   self->num_marked++)));
  HOLM_PUSH(self->arena, &self->pending, op);
  holm_pass_add_statistic(self->pass, OPS_MARKED, 1);
  if (self->describer)
    holm_pass_explain(self->pass, holm_op_loc(op),
                      "'%s' runs on the host: %s%s", holm_op_name(op).data, why,
                      other ? holm_describe_op(self->describer, other) : "");
}

static bool mark_uncompilable(Marker *self) {
  bool ok = true;
  HOLM_WALK_PRE (op, self->cluster) {
    if (op == self->cluster) continue;
    if (is_on_host(self, holm_op_parent(op))) {
      if (holm_op_attr(op, HOST_ATTR)) holm_op_set_attr(op, HOST_ATTR, NULL);
      continue;
    }
    if (holm_op_attr(op, HOST_ATTR)) {
      HOLM_PUSH(self->arena, &self->pending, op);
      holm_pass_explain(self->pass, holm_op_loc(op),
                        "'%s' runs on the host: it was marked for that",
                        holm_op_name(op).data);
      continue;
    }
    const char *why = obstacle(op);
    if (why && has_flag(self->cluster, SOFT_PLACEMENT_ATTR)) {
      mark(self, op, why, NULL);
    } else if (why) {
      ok = holm_op_error(op,
                         "cannot be compiled, since %s; mark it for outside "
                         "compilation, or allow soft placement",
                         why);
    }
  }
  return ok;
}

static bool is_variant(const HolmValue *value) {
  return holm_type_is(holm_value_element(value), HOLM_TF_TYPE_VARIANT);
}

static void pull(Marker *self, HolmOp *op, const HolmOp *host_op) {
  if (op && holm_op_next(op) && op_is_inside(op, self->cluster) &&
      !is_on_host(self, op))
    mark(self, op, "it shares a variant with ", host_op);
}

static void follow_variants(Marker *self, HolmOp *op) {
  HolmValueList inputs = op_inputs(self->arena, op);
  for (size_t i = 0; i < inputs.size; i++) {
    if (is_variant(inputs.data[i]))
      pull(self, holm_value_op(inputs.data[i]), op);
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (!is_variant(holm_op_result(op, i))) continue;
    HOLM_FOR_USES (use, holm_op_result(op, i)) pull(self, holm_use_op(use), op);
  }
}

static bool run(HolmPass *pass, HolmOp *module) {
  Marker self = {.pass = pass,
                 .arena = holm_pass_arena(pass),
                 .describer = holm_describer_create(pass, NULL)};
  bool ok = true;
  HOLM_WALK (op, module) {
    if (!holm_op_is(op, HOLM_TF_DEVICE_CLUSTER)) continue;
    self.cluster = op;
    self.num_marked = 0;
    ok &= mark_uncompilable(&self);
    while (self.pending.size) follow_variants(&self, HOLM_POP(&self.pending));
  }
  return ok;
}

static const HolmStatisticDef STATISTICS[] = {
    {OPS_MARKED, "Ops that were marked for the host"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-mark-ops-for-outside-compilation",
        .summary = "Mark the ops of clusters that must run on the host",
        .anchor = HOLM_MODULE, .run = run, .statistics = HOLM_ROWS(STATISTICS));
