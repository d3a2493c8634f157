#include "plugins/analyses/effects/states.h"

#include "holm/dialects/tf.h"

enum { MAX_KEY_ATTRS = 4 };

// Ops, by the start of their names, with the attributes that say which state of
// a kind they act on. All other ops share one of each kind.
typedef struct Instances {
  const char *prefix;
  const char *attrs[MAX_KEY_ATTRS];
} Instances;

#define RENDEZVOUS \
  { "send_device", "send_device_incarnation", "recv_device", "tensor_name" }

static const Instances INSTANCES[] = {
    {"tf.EnqueueTPUEmbedding", {"device", "device_ordinal"}},
    {"tf.NcclAllReduce", {"device"}},
    {"tf.XlaLaunch", {"device"}},
    {"tf._HostRecv", RENDEZVOUS},
    {"tf._HostSend", RENDEZVOUS},
    {"tf._Recv", RENDEZVOUS},
    {"tf._Send", RENDEZVOUS},
    {"tf._XlaRecvAtHost", {"key"}},
    {"tf._XlaSendFromHost", {"key"}},
};

States states_create(Draft *draft) {
  return (States){.draft = draft, .resources = holm_map_create(draft->arena)};
}

// An attribute's value, with its default spelled as its absence.
static const HolmAttr *key_part(const HolmOp *op, const char *name) {
  const HolmAttr *value = holm_op_attr(op, name);
  bool is_default = holm_attr_kind(value) == HOLM_ATTR_INTEGER
                        ? holm_attr_as_int(value) == -1
                        : !holm_attr_as_str(value).size;
  return is_default ? holm_attr_unit(holm_op_context(op)) : value;
}

static const HolmAttr *key_of(const HolmOp *op, const HolmAttr *kind) {
  for (size_t i = 0; i < HOLM_COUNT(INSTANCES); i++) {
    if (!holm_str_starts_with(holm_op_name(op), INSTANCES[i].prefix)) continue;
    const HolmAttr *parts[1 + MAX_KEY_ATTRS] = {kind};
    HolmAttrList key = {parts, 1, 0};
    for (size_t j = 0; j < MAX_KEY_ATTRS && INSTANCES[i].attrs[j]; j++)
      parts[key.size++] = key_part(op, INSTANCES[i].attrs[j]);
    return holm_attr_array(holm_op_context(op), key);
  }
  return kind;
}

const HolmResource *states_find(States *states, const HolmOp *op,
                                HolmStr kind) {
  const HolmAttr *name = holm_attr_string(holm_op_context(op), kind);
  // Each of these has a generator of its own.
  bool is_private = holm_op_is(op, "tf.RandomUniform");
  const HolmAttr *key = key_of(op, name);
  const HolmResource *resource =
      is_private ? NULL : holm_map_get(states->resources, key);
  if (resource) return resource;
  bool is_channel = holm_str_is(kind, "Send") || holm_str_is(kind, "Recv");
  resource = draft_new_resource(
      states->draft, is_channel ? HOLM_RESOURCE_CHANNEL : HOLM_RESOURCE_STATE,
      holm_attr_as_str(name), holm_op_loc(op));
  if (!is_private) holm_map_set(states->resources, key, (void *)resource);
  return resource;
}

static bool takes_handle(const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_is_handle(holm_op_operand(op, i))) return true;
  }
  return false;
}

bool is_ordered_by_convention(const HolmOp *op, HolmStr kind) {
  // A collective op with tokens is ordered by those alone.
  if (holm_str_is(kind, "CollectiveReduceOrdering")) return !takes_handle(op);
  return !holm_str_is(kind, "MustExecute") &&
         !holm_str_is(kind, VARIABLE_TENSOR) &&
         !holm_str_is(kind, "GlobalIterId");
}
