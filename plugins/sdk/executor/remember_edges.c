#include "holm/dialects/tf_executor.h"
#include "holm/sdk/declared_effects.h"
#include "holm/sdk/edges.h"
#include "holm/sdk/nodes.h"

typedef struct Recorder {
  HolmArena *arena;
  HolmContext *context;
  HolmTable *keys;  // Of the nodes that are listed.
  HolmMap *taken;
  HolmAttrList entries;
} Recorder;

static const HolmAttr **key_slot(const Recorder *self, const HolmOp *node) {
  return holm_table_op(self->keys, node);
}

bool holm_edges_may_have_effects(const HolmOp *op) {
  if (holm_op_num_regions(op) ||
      !holm_declares_no_effects(holm_op_declared_effects(op)))
    return true;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_type_is_ref(holm_op_operand_type(op, i))) return true;
  }
  return holm_op_has_symbol_refs(op);
}

static bool may_have_effects(const HolmOp *node) {
  return holm_op_num_regions(node) &&
         holm_edges_may_have_effects(holm_node_op(node));
}

// An island of several ops is known by its last.
static const HolmAttr *take_key(Recorder *self, HolmOp *node) {
  HolmOp *op = holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND)
                   ? holm_op_prev(holm_tf_executor_terminator(node))
                   : node;
  const HolmAttr *key = op ? holm_edges_key_of(op) : NULL;
  if (!key || holm_map_get(self->taken, key)) {
    key = holm_attr_i64(self->context, (int64_t)self->entries.size);
    if (op) holm_op_set_attr(op, HOLM_EDGES_KEY_ATTR, key);
  }
  holm_map_set(self->taken, key, node);
  return key;
}

static void push_key(const Recorder *self, const HolmValue *value,
                     HolmAttrList *keys) {
  const HolmOp *node = holm_value_op(value);
  const HolmAttr *key = node ? *key_slot(self, node) : NULL;
  if (key && holm_tf_executor_is_switch(node) &&
      !holm_tf_executor_is_control(value)) {
    const HolmAttr *output[] = {
        key, holm_attr_i64(self->context, (int64_t)holm_value_index(value))};
    key = holm_attr_array(self->context, (HolmAttrList){output, 2, 0});
  }
  if (key) HOLM_PUSH(self->arena, keys, key);
}

static HolmAttrList find_inputs(Recorder *self, HolmOp *node) {
  HolmAttrList keys = {0};
  size_t num_data = holm_tf_executor_num_data_operands(node);
  for (size_t i = 0; i < num_data; i++)
    push_key(self, holm_op_operand(node, i), &keys);
  if (!holm_op_num_regions(node)) return keys;
  HOLM_FOR_OPS (op, holm_tf_executor_body(node)) {
    HOLM_WALK (user, op) {
      for (size_t i = 0; i < holm_op_num_operands(user); i++)
        push_key(self, holm_op_operand(user, i), &keys);
    }
  }
  return keys;
}

static HolmAttrList find_controls(const Recorder *self, const HolmOp *node) {
  HolmAttrList keys = {0};
  for (size_t i = holm_tf_executor_num_data_operands(node);
       i < holm_op_num_operands(node); i++)
    push_key(self, holm_op_operand(node, i), &keys);
  return keys;
}

static bool is_awaited(const HolmOp *node) {
  return holm_op_num_results(node) &&
         holm_value_is_used(holm_tf_executor_control(node));
}

static void record(Recorder *self, HolmOp *node) {
  HolmContext *context = self->context;
  bool is_fetch = !holm_op_next(node);
  HolmAttrList inputs = find_inputs(self, node);
  HolmAttrList after = find_controls(self, node);
  bool has_effects = !is_fetch && may_have_effects(node);
  bool may_route = !is_fetch && !holm_op_is(node, HOLM_TF_EXECUTOR_ISLAND);
  if (!inputs.size && !after.size && !has_effects && !may_route &&
      !is_awaited(node))
    return;

  HolmNamedAttr parts[4];
  size_t count = 0;
  if (!is_fetch) {
    *key_slot(self, node) = take_key(self, node);
    parts[count++] =
        holm_named_attr(context, HOLM_EDGES_NODE, *key_slot(self, node));
  }
  if (inputs.size)
    parts[count++] = holm_named_attr(context, HOLM_EDGES_INPUTS,
                                     holm_attr_array(context, inputs));
  if (after.size)
    parts[count++] = holm_named_attr(context, HOLM_EDGES_AFTER,
                                     holm_attr_array(context, after));
  if (has_effects)
    parts[count++] =
        holm_named_attr(context, HOLM_EDGES_EFFECTS, holm_attr_unit(context));
  HOLM_PUSH(self->arena, &self->entries, holm_attr_dict(context, parts, count));
}

void holm_edges_remember(HolmOp *func) {
  const HolmOp *graph = holm_tf_executor_graph_of(func);
  if (!graph || holm_edges_are_remembered(func) ||
      !holm_func_has_named_nodes(func))
    return;
  HolmArena *arena = holm_arena_create();
  Recorder self = {.arena = arena,
                   .context = holm_op_context(func),
                   .keys = holm_table_create(arena, sizeof(HolmAttr *)),
                   .taken = holm_map_create(arena)};
  HOLM_FOR_OPS (node, holm_tf_executor_body(graph)) record(&self, node);
  holm_op_set_attr(func, HOLM_TF_EDGES_ATTR,
                   holm_attr_array(self.context, self.entries));
  holm_arena_destroy(arena);
}

void holm_edges_defer(HolmOp *func) {
  if (holm_edges_are_remembered(func)) return;
  holm_op_set_attr(func, HOLM_TF_EDGES_ATTR,
                   holm_attr_array(holm_op_context(func), (HolmAttrList){0}));
}

void holm_edges_forget(HolmOp *func) {
  if (!holm_edges_are_remembered(func)) return;
  holm_op_set_attr(func, HOLM_TF_EDGES_ATTR, NULL);
  HOLM_WALK (op, func) {
    if (holm_op_attr(op, HOLM_EDGES_KEY_ATTR))
      holm_op_set_attr(op, HOLM_EDGES_KEY_ATTR, NULL);
  }
}

static void add_waiting(HolmMap *keys, const HolmOp *func) {
  HolmAttrList entries =
      holm_attr_items(holm_op_attr(func, HOLM_TF_EDGES_ATTR));
  for (size_t i = 0; i < entries.size; i++) {
    const HolmAttr *key =
        holm_dict_get(entries.data[i], holm_str(HOLM_EDGES_NODE));
    if (key && holm_dict_get(entries.data[i], holm_str(HOLM_EDGES_AFTER)))
      holm_map_set(keys, key, keys);
  }
}

HolmWaiting holm_waiting_create(HolmArena *arena) {
  return (HolmWaiting){holm_map_create(arena)};
}

bool holm_node_waits(HolmWaiting waiting, const HolmOp *op) {
  const HolmAttr *key = holm_edges_key_of(op);
  if (!key) return false;
  const HolmOp *func = holm_op_parent(op);
  if (holm_tf_executor_wrapped_op(func) && holm_op_num_operands(func))
    return true;
  while (func && !holm_edges_are_remembered(func)) func = holm_op_parent(func);
  if (func && !holm_map_get(waiting.known, func)) {
    holm_map_set(waiting.known, func, waiting.known);
    add_waiting(waiting.known, func);
  }
  return holm_map_get(waiting.known, key) != NULL;
}
