// Tells each op that enqueues lookups for an embedding layer whether the layer
// is trained: it is just if the function sends it gradients.

#include "holm/sdk/match.h"
#include "plugins/passes/bridge/lib/ops.h"

#define LAYER_ATTR "_tpu_embedding_layer"

typedef struct Layer {
  HolmOp *enqueue;
  HolmOp *receive;
  HolmOp *send;
} Layer;

static HolmOp **slot_for(Layer *layer, const HolmOp *op) {
  if (holm_op_is(op, EMBEDDING_RECEIVE)) return &layer->receive;
  if (holm_op_is(op, EMBEDDING_SEND)) return &layer->send;
  return holm_str_starts_with(holm_op_name(op), EMBEDDING_ENQUEUE)
             ? &layer->enqueue
             : NULL;
}

static bool set_mode(const Layer *layer) {
  HolmOp *op = layer->enqueue;
  if (!layer->receive || !holm_op_num_operands(op))
    return holm_op_error(
        op, "needs a mode, and a '" EMBEDDING_RECEIVE "' for its layer");
  size_t last = holm_op_num_operands(op) - 1;
  const char *name = layer->send ? "train" : "inference";
  HolmAttrList given =
      holm_attr_items(holm_value_constant(holm_op_operand(op, last)));
  if (given.size == 1 && given.data[0] == text_attr(op, name)) return true;
  HolmValue *mode = make_strings(op, HOLM_SCALAR, name);
  holm_op_set_attr(holm_value_op(mode), HOST_ATTR, holm_op_attr(op, HOST_ATTR));
  holm_op_set_operand(op, last, mode);
  return true;
}

static bool run(HolmPass *pass, HolmOp *func) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmMap *by_name = holm_map_create(arena);
  HOLM_LIST(Layer *) enqueued = {0};
  size_t num_received = 0;
  HOLM_WALK (op, func) {
    const HolmAttr *name = holm_op_attr(op, LAYER_ATTR);
    if (!name) continue;
    if (!holm_map_get(by_name, name))
      holm_map_set(by_name, name, HOLM_NEW(arena, Layer, 1));
    Layer *layer = holm_map_get(by_name, name);
    HolmOp **slot = slot_for(layer, op);
    if (!slot) continue;
    if (*slot)
      return holm_op_error(op, "is the second for the layer %s",
                           holm_attr_text(name));
    *slot = op;
    num_received += slot == &layer->receive;
    if (slot == &layer->enqueue) HOLM_PUSH(arena, &enqueued, layer);
  }
  if (enqueued.size != num_received)
    return holm_op_error(
        func, "enqueues lookups for %zu layers, but receives those of %zu",
        enqueued.size, num_received);
  for (size_t i = 0; i < enqueued.size; i++) {
    const Layer *layer = enqueued.data[i];
    if (!set_mode(layer)) return false;
    holm_pass_explain(pass, holm_op_loc(layer->enqueue), "enqueues for %s",
                      layer->send
                          ? "training, as its layer is sent gradients"
                          : "inference, as its layer is sent no gradients");
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-update-embedding-enqueue-op-inputs",
                 .summary =
                     "Tell embedding lookups whether they are for training",
                 .anchor = HOLM_FUNC, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REPLACES_VALUES);
