#include "plugins/dialects/tf/canonical.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/control_flow.h"
#include "holm/sdk/nodes.h"

// In a model's graph, a selector comes from another island. The edge from that
// must not stand for any other.
static const HolmOp *selector_of(const HolmOp *op) {
  const HolmOp *source = holm_value_op(holm_op_operand(op, 0));
  if (source && holm_node_is_named(op) && !holm_op_num_operands(source))
    source = holm_node_op(source);
  return source && !holm_node_is_fed(source) ? source : NULL;
}

// Whether the selector of `op` is a constant scalar, and if so which of its
// branches runs.
static bool find_taken_branch(const HolmOp *op, size_t *branch) {
  const HolmOp *constant = selector_of(op);
  if (!constant || !holm_op_has_trait(constant, HOLM_TRAIT_CONSTANT))
    return false;
  const HolmAttr *value = holm_op_attr(constant, "value");
  if (holm_attr_kind(value) != HOLM_ATTR_DENSE) return false;
  uint32_t width = holm_flow_has(op, HOLM_FLOW_BY_INDEX) ? 32 : 1;
  const HolmType *type = holm_attr_type(value);
  if (holm_type_shape(type).rank ||
      !holm_type_is_integer(holm_type_element(type), width))
    return false;
  *branch = holm_flow_taken_body(op, holm_attr_int_at(value, 0));
  return true;
}

// The positions of read-only operands would be off by one, without the
// selector.
static bool carries_over_to_call(HolmStr attr_name) {
  return holm_str_is(attr_name, "device") ||
         (holm_str_starts_with(attr_name, "_") &&
          !holm_str_is(attr_name, HOLM_TF_READ_ONLY_INPUTS_ATTR));
}

static const HolmAttr *call_attrs(HolmArena *arena, const HolmOp *op,
                                  const HolmAttr *callee) {
  HolmContext *context = holm_op_context(op);
  HOLM_LIST(HolmNamedAttr) attrs = {0};
  HOLM_PUSH(arena, &attrs, holm_named_attr(context, "f", callee));
  const char *const settings[] = {"config", "config_proto", "executor_type"};
  const HolmAttr *empty = holm_attr_string(context, holm_str(""));
  for (size_t i = 0; i < HOLM_COUNT(settings); i++)
    HOLM_PUSH(arena, &attrs, holm_named_attr(context, settings[i], empty));
  for (size_t i = 0; i < holm_dict_size(holm_op_attrs(op)); i++) {
    HolmNamedAttr entry = holm_dict_entry(holm_op_attrs(op), i);
    if (carries_over_to_call(holm_attr_as_str(entry.name)))
      HOLM_PUSH(arena, &attrs, entry);
  }
  return holm_attr_dict(context, attrs.data, attrs.size);
}

void tf_canonicalize_conditional(HolmRewriter *rewriter, HolmOp *op) {
  size_t taken = 0;
  const HolmAttr *callee =
      find_taken_branch(op, &taken) ? holm_flow_callee(op, taken) : NULL;
  bool is_stateless = holm_attr_is_true(holm_op_attr(op, "is_stateless"));
  // A stateful call cannot name a function in a nested module.
  if (!callee || (!is_stateless && holm_attr_items(callee).size > 1)) {
    holm_op_set_attr(op, "output_shapes", NULL);
    return;
  }
  HolmArena *arena = holm_rewriter_arena(rewriter);
  HolmValueList operands = holm_op_operands(arena, op);
  HolmOpSpec spec = {
      .name = is_stateless ? HOLM_TF_PARTITIONED_CALL
                           : HOLM_TF_STATEFUL_PARTITIONED_CALL,
      .loc = holm_op_loc(op),
      .operands = {operands.data + 1, operands.size - 1, 0},
      .result_types = holm_value_types(arena, holm_op_results(arena, op)),
      .attrs = call_attrs(arena, op, callee)};
  HolmOp *call = holm_op_create_before(op, &spec);
  if (!call) return;
  holm_node_bequeath(op, call);
  holm_op_replace_with(op, call);
}

static void cast_operand(HolmOp *op, size_t index, const HolmType *type) {
  if (holm_op_operand_type(op, index) == type) return;
  HolmValue *cast = holm_tf_cast_before(op, holm_op_operand(op, index), type);
  if (cast) holm_op_set_operand(op, index, cast);
}

void tf_canonicalize_conditional_region(HolmRewriter *rewriter, HolmOp *op) {
  size_t taken = 0;
  if (!find_taken_branch(op, &taken) ||
      holm_flow_yields_result_of(op, taken, op)) {
    holm_flow_bypass_outer(holm_rewriter_arena(rewriter), op, NULL);
    return;
  }
  HolmOp *yield = holm_block_terminator(holm_op_body(op, taken));
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    cast_operand(yield, i, holm_op_result_type(op, i));
  holm_node_leave_alias(holm_rewriter_arena(rewriter), op);
  holm_op_dissolve(op, taken);
}

void tf_canonicalize_while_region(HolmRewriter *rewriter, HolmOp *loop) {
  (void)rewriter;
  for (size_t i = 0; i < holm_op_num_operands(loop); i++) {
    const HolmType *type =
        holm_value_type(holm_block_arg(holm_tf_while_cond(loop), i));
    // The cast of a constant would be folded away again.
    if (type == holm_value_type(holm_block_arg(holm_tf_while_body(loop), i)) &&
        !holm_op_is(holm_value_op(holm_op_operand(loop, i)), HOLM_TF_CONST))
      cast_operand(loop, i, type);
  }
}
