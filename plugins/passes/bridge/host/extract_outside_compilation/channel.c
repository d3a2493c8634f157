#include "plugins/passes/bridge/host/extract_outside_compilation/channel.h"

#include "plugins/passes/bridge/lib/programs.h"

// Ops that move together, and have one op in their place on the TPU. There are
// several only while the shape of a value between them is not known.
typedef struct Group {
  Host *host;
  HolmOp *anchor;
  HolmMap *received;  // The host's copies of values, from earlier in the block.
  HolmOpList ops;
  HolmMap *members;
  HolmValueList inputs;
  HolmValueList outputs;
  bool is_dynamic;  // The compiler has to infer the shape of an output.
} Group;

// A terminator stays with its block, whatever its mark.
bool is_for_host(const Host *host, const HolmOp *op) {
  while (op && op != host->cluster && op != host->launch &&
         !(holm_op_attr(op, HOST_ATTR) && holm_op_next(op)))
    op = holm_op_parent(op);
  return op && op != host->cluster;
}

bool can_be_sent(const HolmValue *value) {
  return !holm_tf_is_handle(value) &&
         !holm_type_is(holm_value_element(value), HOLM_TF_TYPE_STRING);
}

static bool is_dynamic(const HolmValue *value) {
  return !holm_shape_is_static(holm_value_shape(value));
}

static bool any_dynamic(HolmValueList values) {
  for (size_t i = 0; i < values.size; i++) {
    if (is_dynamic(values.data[i])) return true;
  }
  return false;
}

static bool gives_dynamic(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    if (is_dynamic(holm_op_result(op, i))) return true;
  }
  return false;
}

// ## Transfers

static HolmOp *transfer(const Host *host, HolmOp *anchor, const char *name,
                        HolmValueList sent, HolmTypeList types,
                        const HolmAttr *channel) {
  const HolmAttr *type =
      holm_op_attr(host->cluster, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR);
  HolmValueList operands = {sent.data, sent.size, 0};
  HOLM_PUSH(host->arena, &operands, host->key);
  if (host->ordinal) HOLM_PUSH(host->arena, &operands, host->ordinal);
  return make_op(
      anchor,
      holm_arena_format(host->arena, host->ordinal ? "%sV2" : "%s", name),
      operands, types,
      ATTRS(anchor, {"key", channel},
            {"device_type", type ? type : text_attr(anchor, "TPU")},
            {"device_ordinal",
             host->ordinal ? NULL : int_attr(anchor, host->fixed_ordinal)},
            {"_xla_has_host_transfer", bool_attr(anchor, true)}));
}

HolmOp *receive(const Host *host, HolmOp *anchor, HolmTypeList types,
                const HolmAttr *channel) {
  return transfer(host, anchor, "tf._XlaRecvAtHost", NO_VALUES, types, channel);
}

// ## What has to be sent

static bool is_member(const Group *self, const HolmOp *op) {
  return holm_map_get(self->members, op) != NULL;
}

static bool is_on_tpu(const Host *host, const HolmOp *user) {
  return !is_for_host(host, user) && user != end_of(host->cluster, 0);
}

// A later group of the host whose shapes the compiler infers takes its inputs
// from the TPU.
static bool needs_copy(const Group *self, const HolmOp *user) {
  if (is_member(self, user) || op_is_inside(user, self->host->launch))
    return false;
  return is_for_host(self->host, user) ? gives_dynamic(user)
                                       : is_on_tpu(self->host, user);
}

static void find_outputs(Group *self) {
  for (size_t i = 0; i < self->ops.size; i++) {
    for (size_t j = 0; j < holm_op_num_results(self->ops.data[i]); j++) {
      HolmValue *result = holm_op_result(self->ops.data[i], j);
      bool is_needed = false;
      HOLM_FOR_USES (use, result)
        is_needed |= needs_copy(self, holm_use_op(use));
      if (is_needed && can_be_sent(result))
        HOLM_PUSH(self->host->arena, &self->outputs, result);
    }
  }
  self->is_dynamic = any_dynamic(self->outputs);
}

static bool has_to_be_sent(const Group *self, const HolmValue *value) {
  const HolmOp *source = holm_value_op(value);
  if (!source) source = holm_block_parent(holm_value_block(value));
  if (!can_be_sent(value) || is_for_host(self->host, source)) return false;
  return self->is_dynamic || (value_is_inside(value, self->host->cluster) &&
                              !holm_map_get(self->received, value));
}

static void find_inputs(Group *self) {
  HolmArena *arena = self->host->arena;
  for (size_t i = 0; i < self->ops.size; i++) {
    HolmValueList inputs = op_inputs(arena, self->ops.data[i]);
    for (size_t j = 0; j < inputs.size; j++) {
      if (has_to_be_sent(self, inputs.data[j]))
        HOLM_PUSH(arena, &self->inputs, inputs.data[j]);
    }
  }
  self->inputs = unique_values(arena, self->inputs);
}

// ## The TPU's side

// A module that computes the outputs from the inputs, for their shapes.
static const HolmAttr *shape_function(const Group *self) {
  HolmArena *arena = self->host->arena;
  const HolmOp *first = self->ops.data[0];
  HolmContext *context = holm_op_context(first);
  HolmLoc loc = holm_op_loc(first);
  HolmOp *module = holm_module_create(context, holm_loc_unknown());
  HolmOp *func = holm_func_add(
      holm_op_body(module, 0), loc, text_attr(first, "host_func"),
      holm_type_function(context, holm_value_types(arena, self->inputs),
                         holm_value_types(arena, self->outputs)),
      NULL);
  HolmBlock *body = holm_region_add_block(holm_op_region(func, 0));
  HolmOp *end = holm_block_add_op(
      body, &(HolmOpSpec){.name = HOLM_FUNC_RETURN, .loc = loc});
  HolmMap *copies = holm_map_create(arena);
  for (size_t i = 0; i < self->inputs.size; i++)
    holm_map_set(
        copies, self->inputs.data[i],
        holm_block_add_arg(body, holm_value_type(self->inputs.data[i]), loc));
  for (size_t i = 0; i < self->ops.size; i++) {
    HolmValueList inputs = op_inputs(arena, self->ops.data[i]);
    for (size_t j = 0; j < inputs.size; j++) {
      if (!holm_map_get(copies, inputs.data[j]))
        holm_map_set(copies, inputs.data[j],
                     make_value(end, "tf.Placeholder", NO_VALUES,
                                holm_value_type(inputs.data[j]), NULL));
    }
    holm_op_move_before(holm_op_clone(self->ops.data[i], copies), end);
  }
  for (size_t i = 0; i < self->outputs.size; i++)
    holm_op_add_operand(end, holm_map_get(copies, self->outputs.data[i]));
  return module_text(arena, module);
}

// The type of one core's rows of a value. NULL after an error.
static const HolmType *shard_type(const Group *self, const HolmValue *value) {
  int64_t cores = int_of(self->host->cluster, NUM_CORES_ATTR);
  int64_t rows = holm_shape_dim(holm_value_shape(value), 0);
  if (cores > 0 && holm_is_known(rows) && rows % cores == 0)
    return holm_type_tensor(
        holm_value_element(value),
        holm_shape_with(self->host->arena, holm_value_shape(value), 0,
                        rows / cores));
  holm_op_error(self->ops.data[0],
                "is mapped over %lld cores, which cannot share the rows of %s",
                (long long)cores, holm_type_text(holm_value_type(value)));
  return NULL;
}

// The one sharding of all inputs of a mapped group. NULL after an error.
static const HolmAttr *common_sharding(const Group *self) {
  const HolmAttr *common = NULL;
  for (size_t i = 0; i < self->inputs.size; i++) {
    const HolmOp *source = holm_value_op(self->inputs.data[i]);
    const HolmAttr *own =
        source ? holm_tf_string_attr(source, SHARDING_ATTR) : NULL;
    if (!shard_type(self, self->inputs.data[i])) return NULL;
    common = !i || own == common ? own : NULL;
  }
  if (!common)
    holm_op_error(self->ops.data[0],
                  "is mapped over the cores, so it needs inputs from the TPU "
                  "that all have one '" SHARDING_ATTR "'");
  return common;
}

static HolmValue *reshape(HolmOp *anchor, HolmValue *value,
                          const HolmType *type, const HolmAttr *sharding,
                          bool to_full) {
  const HolmAttr *full_shape =
      holm_tf_shape_attr(holm_op_context(anchor), holm_type_shape(type));
  return make_value(
      anchor,
      to_full ? "tf.XlaSpmdShardToFullShape" : "tf.XlaSpmdFullToShardShape",
      HOLM_VALUES(value), type,
      ATTRS(anchor, {"dim", int_attr(anchor, -1)},
            {"manual_sharding", sharding},
            {"full_shape", to_full ? full_shape : NULL},
            {"unspecified_dims", array_attr(anchor, (HolmAttrList){0})}));
}

// Puts an op in the group's place, and gives the TPU's copies of the outputs.
// Returns false after an error.
static bool stand_in(const Group *self, const HolmAttr *to_host,
                     const HolmAttr *from_host, HolmValueList *copies) {
  HolmArena *arena = self->host->arena;
  HolmOp *last = self->ops.data[self->ops.size - 1];
  const HolmAttr *sharding =
      self->host->is_mapped ? common_sharding(self) : NULL;
  if (self->host->is_mapped && !sharding) return false;
  HolmValueList sent = {0};
  for (size_t i = 0; i < self->inputs.size; i++) {
    HolmValue *input = self->inputs.data[i];
    HOLM_PUSH(arena, &sent,
              sharding ? reshape(last, input, shard_type(self, input), sharding,
                                 false)
                       : input);
  }
  HolmTypeList types = holm_value_types(arena, self->outputs);
  for (size_t i = 0; sharding && i < types.size; i++) {
    types.data[i] = shard_type(self, self->outputs.data[i]);
    if (!types.data[i]) return false;
  }
  *copies = holm_op_results(
      arena,
      make_op(
          last, "tf._XlaHostComputeMlir", sent, types,
          ATTRS(last, {"send_key", to_host}, {"recv_key", from_host},
                {"manual_sharding", sharding ? bool_attr(last, true) : NULL},
                {"host_mlir_module", self->is_dynamic ? shape_function(self)
                                                      : text_attr(last, "")})));
  for (size_t i = 0; sharding && i < copies->size; i++)
    copies->data[i] =
        reshape(last, copies->data[i], holm_value_type(self->outputs.data[i]),
                sharding, true);
  return true;
}

// ## The host's side

static void move_ops(const Group *self) {
  for (size_t i = 0; i < self->ops.size; i++) {
    HolmOp *op = self->ops.data[i];
    holm_op_move_before(op, self->anchor);
    holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, NULL);
    HOLM_WALK (user, op) {
      for (size_t j = 0; j < holm_op_num_operands(user); j++) {
        HolmValue *copy =
            holm_map_get(self->received, holm_op_operand(user, j));
        if (copy) holm_op_set_operand(user, j, copy);
      }
    }
  }
}

static const HolmAttr *channel_name(const Group *self, const char *kind,
                                    const char *suffix) {
  return text_attr(self->anchor,
                   holm_arena_format(self->host->arena, "%s_channel_%zu%s",
                                     kind, self->host->num_channels, suffix));
}

static bool connect(Group *self) {
  Host *host = self->host;
  bool is_predicate = self->ops.size == 1 && self->inputs.size == 1 &&
                      holm_op_is(self->ops.data[0], HOLM_TF_IF_REGION);
  const HolmAttr *to_host = is_predicate
                                ? channel_name(self, "if_predicate", "")
                                : channel_name(self, "host_compute", "_args");
  const HolmAttr *from_host = channel_name(self, "host_compute", "_retvals");
  host->num_channels++;
  HolmValueList copies;
  if (!stand_in(self, to_host, from_host, &copies)) return false;
  for (size_t i = 0; i < copies.size; i++) {
    HOLM_FOR_USES (use, self->outputs.data[i]) {
      if (needs_copy(self, holm_use_op(use)))
        holm_op_set_operand(holm_use_op(use), holm_use_index(use),
                            copies.data[i]);
    }
    holm_map_set(self->received, copies.data[i], self->outputs.data[i]);
  }
  if (self->inputs.size) {
    const HolmOp *got =
        receive(host, self->anchor, holm_value_types(host->arena, self->inputs),
                to_host);
    for (size_t i = 0; i < self->inputs.size; i++)
      holm_map_set(self->received, self->inputs.data[i],
                   holm_op_result(got, i));
  }
  move_ops(self);
  if (self->outputs.size)
    transfer(host, self->anchor, "tf._XlaSendFromHost", self->outputs, NO_TYPES,
             from_host);
  return true;
}

static bool flush(Group *self) {
  if (!self->ops.size) return true;
  find_outputs(self);
  find_inputs(self);
  holm_pass_explain(
      self->host->pass, holm_op_loc(self->ops.data[0]),
      "'%s' runs on the host beside its program, which sends it %zu "
      "and waits for %zu values",
      holm_op_name(self->ops.data[0]).data, self->inputs.size,
      self->outputs.size);
  if (!self->inputs.size && !self->outputs.size && !self->host->is_mapped) {
    move_ops(self);
  } else if (!connect(self)) {
    return false;
  }
  *self = (Group){.host = self->host,
                  .anchor = self->anchor,
                  .received = self->received,
                  .members = holm_map_create(self->host->arena)};
  return true;
}

// Whether the next op of the host may take a value of unknown shape from `op`
// before the TPU needs anything of it.
static bool may_wait(const Host *host, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HOLM_FOR_USES (use, holm_op_result(op, i)) {
      if (is_on_tpu(host, holm_use_op(use))) return false;
    }
  }
  return gives_dynamic(op);
}

static bool continues(const Group *self, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    const HolmValue *operand = holm_op_operand(op, i);
    if (is_dynamic(operand) && holm_value_op(operand) &&
        is_member(self, holm_value_op(operand)))
      return true;
  }
  return false;
}

bool move_to_host(Host *host, const HolmBlock *block, HolmOp *anchor) {
  Group group = {.host = host,
                 .anchor = anchor,
                 .received = holm_map_create(host->arena),
                 .members = holm_map_create(host->arena)};
  HOLM_FOR_OPS (op, block) {
    if (!holm_op_next(op) || !holm_op_attr(op, HOST_ATTR)) continue;
    if (!continues(&group, op) && !flush(&group)) return false;
    HOLM_PUSH(host->arena, &group.ops, op);
    holm_map_set(group.members, op, op);
    if (!may_wait(host, op) && !flush(&group)) return false;
  }
  return flush(&group);
}
