// Replacing an op, so that a model keeps its names and a graph its edges.

#include "holm/dialects/tf.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/builder.h"
#include "holm/sdk/casts.h"
#include "holm/sdk/declared_effects.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/type_compat.h"

// The edges of at most this many pure nodes are inherited. Any further node is
// itself waited for.
enum { MAX_BYPASSED = 16 };

// ## Edges

// What an island has to wait for once the anchor no longer takes its inputs.
typedef struct Inheritance {
  HolmArena *arena;
  HolmOp *island;
  HolmTable *is_settled;  // Of values that it takes, or has been through.
  size_t num_bypassed;
} Inheritance;

static bool settle(const Inheritance *self, const HolmValue *value) {
  bool *is_settled = holm_table_value(self->is_settled, value);
  bool is_news = !*is_settled;
  *is_settled = true;
  return is_news;
}

static void wait_for(const Inheritance *self, HolmValue *control) {
  if (settle(self, control)) holm_op_add_operand(self->island, control);
}

static bool is_pure_node(const HolmOp *op) {
  if (!op || holm_op_has_trait(op, HOLM_TRAIT_TRANSPARENT) ||
      !holm_declares_no_effects(holm_op_declared_effects(op)))
    return false;
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    if (holm_tf_type_is_ref(holm_op_operand_type(op, i))) return false;
  }
  return true;
}

// The control edge of a call or a branch does not wait for the effects that
// only lead to one of its results.
static HolmValue *control_after(const Inheritance *self, HolmValue *input,
                                const HolmOp *op) {
  if (!op || !holm_flow_has_callees(op))
    return holm_island_control_for(input, self->island);
  HolmOp *identity =
      holm_value_op(holm_tf_identity_before(self->island, input));
  return holm_tf_executor_control(
      holm_island_wrap(identity, self->island, (HolmValueList){0}));
}

static void inherit(Inheritance *self, HolmValue *input) {
  HolmOp *node = holm_value_op(input);
  if (!node || holm_op_block(node) != holm_op_block(self->island) ||
      !settle(self, input))
    return;
  const HolmOp *op = holm_tf_executor_wrapped_op(node);
  if (!is_pure_node(op) || self->num_bypassed == MAX_BYPASSED) {
    wait_for(self, control_after(self, input, op));
    return;
  }
  self->num_bypassed += holm_op_num_operands(op) > 0;
  for (size_t i = 0; i < holm_op_num_operands(node); i++)
    wait_for(self, holm_op_operand(node, i));
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    inherit(self, holm_op_operand(op, i));
}

static void settle_operands(const Inheritance *self, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    settle(self, holm_op_operand(op, i));
}

static void inherit_edges(const HolmBuilder *builder, HolmValueList values) {
  const HolmOp *anchor = builder->anchor;
  HolmOp *island = holm_op_parent(anchor);
  if (!holm_op_is(island, HOLM_TF_EXECUTOR_ISLAND)) return;
  Inheritance self = {builder->arena, island,
                      holm_table_create(builder->arena, sizeof(bool)), 0};
  if (builder->node) settle_operands(&self, island);
  for (size_t i = 0; i < values.size; i++) settle(&self, values.data[i]);
  for (const HolmOp *op = builder->first; op && op != anchor;
       op = holm_op_next(op))
    settle_operands(&self, op);
  for (size_t i = 0; i < holm_op_num_operands(anchor); i++)
    inherit(&self, holm_op_operand(anchor, i));
}

// Leaves a node with its last op, and gives each other an island. One that
// would only pass values on goes.
static void restore_islands(HolmArena *arena, HolmOp *node) {
  HolmOp *last = holm_op_prev(holm_tf_executor_terminator(node));
  if (!last) {
    if (holm_op_num_operands(node) ||
        holm_value_is_used(holm_tf_executor_control(node))) {
      holm_island_fill(arena, node);
    } else {
      holm_op_dissolve(node, 0);
    }
    return;
  }
  HolmValueList controls = holm_op_operands(arena, node);
  while (holm_op_prev(last))
    holm_island_wrap(holm_block_first(holm_tf_executor_body(node)), node,
                     controls);
}

// ## Names

// The last new op, if `values` are just its results.
static HolmOp *heir_of(const HolmBuilder *builder, HolmValueList values) {
  HolmOp *op = builder->last;
  if (!op || holm_op_num_results(op) != values.size) return NULL;
  for (size_t i = 0; i < values.size; i++) {
    if (values.data[i] != holm_op_result(op, i)) return NULL;
  }
  return op;
}

static bool needs_alias(const HolmBuilder *builder) {
  return holm_node_is_addressed(builder->anchor) ||
         (builder->node && builder->last) ||
         (builder->node && holm_node_is_named(builder->anchor) &&
          (holm_op_num_operands(builder->node) ||
           holm_value_is_used(holm_tf_executor_control(builder->node))));
}

// ## Types

// A new op can claim the old types, which the model knew to be right.
static void take_types(const HolmOp *anchor, const HolmOp *heir) {
  for (size_t i = 0; i < holm_op_num_results(heir); i++) {
    HolmValue *result = holm_op_result(heir, i);
    const HolmType *type = holm_op_result_type(anchor, i);
    if (!holm_op_has_trait(heir, HOLM_TRAIT_CONSTANT) ||
        holm_cast_type_for(holm_op_result(anchor, i),
                           holm_value_type(result)) == type)
      holm_value_set_type(result, type);
  }
}

// A constant that was made for the anchor can have any type that fits it.
static bool is_new_constant(const HolmValue *value) {
  return holm_op_is(holm_value_op(value), HOLM_TF_CONST) &&
         !holm_value_is_used(value);
}

static HolmValueList cast_for_users(HolmBuilder *builder,
                                    HolmValueList values) {
  HolmValueList cast = {0};
  for (size_t i = 0; i < values.size; i++) {
    const HolmType *type = holm_cast_type_for(
        holm_op_result(builder->anchor, i), holm_value_type(values.data[i]));
    if (builder->first && is_new_constant(values.data[i]) &&
        holm_types_shape_compatible(holm_value_type(values.data[i]), type))
      holm_value_set_type(values.data[i], type);
    HOLM_PUSH(builder->arena, &cast,
              holm_build_cast(builder, values.data[i], type));
  }
  return cast;
}

void holm_replace_all(HolmBuilder *builder, HolmValueList values) {
  HolmOp *anchor = builder->anchor;
  if (values.size != holm_op_num_results(anchor)) {
    holm_op_error(anchor,
                  "has %zu results, but is to be replaced by %zu values",
                  holm_op_num_results(anchor), values.size);
    return;
  }
  // Where the order of ops is free, a value can be computed from itself.
  for (size_t i = 0; i < values.size; i++) {
    if (holm_value_op(values.data[i]) == anchor) return;
  }
  HolmOp *heir = heir_of(builder, values);
  if (heir) {
    take_types(anchor, heir);
  } else {
    values = cast_for_users(builder, values);
    heir = heir_of(builder, values);
  }
  inherit_edges(builder, values);
  if (heir) {
    holm_node_bequeath(anchor, heir);
    if (holm_node_is_named(heir) && !holm_op_attr(heir, HOLM_TF_DEVICE_ATTR))
      holm_op_set_attr(heir, HOLM_TF_DEVICE_ATTR,
                       holm_op_attr(anchor, HOLM_TF_DEVICE_ATTR));
  } else if (needs_alias(builder)) {
    values = holm_op_results(
        builder->arena,
        holm_node_create_alias(builder->arena, anchor, anchor, values));
  }
  holm_op_replace(anchor, values);
  builder->anchor = NULL;
  if (builder->node) restore_islands(builder->arena, builder->node);
}

void holm_replace(HolmBuilder *builder, HolmValue *value) {
  holm_replace_all(builder, (HolmValueList){&value, 1, 0});
}

void holm_replace_with_op(HolmBuilder *builder, HolmOp *op) {
  if (op) holm_replace_all(builder, holm_op_results(builder->arena, op));
}
