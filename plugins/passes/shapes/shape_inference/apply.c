#include "holm/dialects/tf_executor.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/shapes/shape_inference/steps.h"

typedef struct Applier {
  HolmArena *arena;
  const Links *links;
  const Propagation *known;
  HolmTable *old_types;  // Of the values that have changed.
  size_t count;
} Applier;

static const HolmType **old_type(const Applier *self, const HolmValue *value) {
  return holm_table_value(self->old_types, value);
}

static void set_type(Applier *self, HolmValue *value, const HolmType *type) {
  if (type == holm_value_type(value)) return;
  *old_type(self, value) = holm_value_type(value);
  holm_value_set_type(value, type);
  self->count++;
}

// TensorFlow wants some ops to give just the type that they take. It leaves a
// comparison that does not say whether shapes may differ as it is.
static const HolmType *type_for_result(const Applier *self, const HolmOp *op,
                                       size_t index) {
  const HolmValue *source = holm_op_result(op, index);
  if (holm_op_is(op, "tf.Equal") &&
      !holm_op_attr(op, "incompatible_shape_error"))
    return holm_value_type(source);
  if ((holm_op_is(op, "tf.ZerosLike") || holm_op_is(op, "tf.OnesLike")) &&
      !holm_tf_type_is_ref(holm_op_operand_type(op, 0)))
    source = holm_op_operand(op, 0);
  return state_of(self->known, source).type;
}

static void set_types(Applier *self, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    set_type(self, holm_op_result(op, i), type_for_result(self, op, i));
  for (size_t i = 0; i < holm_op_num_regions(op); i++) {
    const HolmBlock *body = holm_op_body(op, i);
    for (size_t j = 0; body && j < holm_block_num_args(body); j++)
      set_type(self, holm_block_arg(body, j),
               state_of(self->known, holm_block_arg(body, j)).type);
  }
}

// ## Casts

static void cast_operand(HolmOp *op, size_t index, const HolmType *type) {
  if (holm_op_operand_type(op, index) == type) return;
  HolmValue *cast = holm_tf_cast_before(op, holm_op_operand(op, index), type);
  if (holm_op_is(holm_op_parent(op), HOLM_TF_EXECUTOR_GRAPH))
    cast = holm_op_result(
        holm_island_wrap(holm_value_op(cast), op, (HolmValueList){0}), 0);
  holm_op_set_operand(op, index, cast);
}

static bool takes_any_shape(const HolmOp *op) {
  HolmStr dialect = holm_op_dialect(op);
  return holm_str_is(dialect, "tf") || holm_str_is(dialect, "tf_device") ||
         holm_str_is(dialect, "tf_executor") ||
         holm_op_is(op, HOLM_FUNC_RETURN) || holm_op_is(op, HOLM_FUNC_CALL);
}

// The cast that an earlier run made for that serves again.
static void restore_operand(HolmOp *op, size_t index, const HolmType *type) {
  HolmValue *value = holm_op_operand(op, index);
  if (holm_op_is(holm_value_op(value), HOLM_TF_CAST) &&
      !holm_use_next(holm_value_first_use(value)))
    holm_value_set_type(value, type);
  cast_operand(op, index, type);
}

// A value that turns out not to fit where it goes keeps the type that hid that.
static void fit_loosely(const Applier *self, const Link *link) {
  const HolmValue *value = holm_op_operand(link->user, link->operand);
  const HolmType *old = *old_type(self, value);
  if (old && !holm_shape_is_compatible(holm_value_shape(value),
                                       holm_value_shape(link->target)))
    restore_operand(link->user, link->operand, old);
}

// An op that would be ill-typed, and may never run, goes on seeing what it saw.
static void fit_operands(const Applier *self, HolmOp *op) {
  bool needs_old_types = !takes_any_shape(op) ||
                         is_ill_typed(self->known, op) ||
                         (holm_flow_has(op, HOLM_FLOW_BY_INDEX) &&
                          holm_type_shape(holm_op_operand_type(op, 0)).rank);
  bool *is_fitted = needs_old_types
                        ? HOLM_NEW(self->arena, bool, holm_op_num_operands(op))
                        : NULL;
  for (const Link *link = links_from(self->links, op); link;
       link = link->next) {
    if (!link->is_exact) fit_loosely(self, link);
    if (!link->is_exact || holm_op_is(op, HOLM_FUNC_RETURN)) continue;
    cast_operand(op, link->operand, holm_value_type(link->target));
    if (is_fitted) is_fitted[link->operand] = true;
  }
  for (size_t i = 0; is_fitted && i < holm_op_num_operands(op); i++) {
    const HolmType *old = *old_type(self, holm_op_operand(op, i));
    if (old && !is_fitted[i]) restore_operand(op, i, old);
  }
}

// ## Functions

static void drop_idle_casts(HolmOp *user, size_t index) {
  for (;;) {
    HolmOp *cast = holm_value_op(holm_op_operand(user, index));
    if (!holm_op_is(cast, HOLM_TF_CAST) || holm_node_is_named(cast) ||
        holm_op_operand_type(cast, 0) != holm_op_result_type(cast, 0))
      return;
    holm_op_set_operand(user, index, holm_op_operand(cast, 0));
    if (!holm_op_is_used(cast)) holm_op_erase(cast);
  }
}

static void fit_function(const Applier *self, HolmOp *func) {
  HolmOpList returns = {0};
  HOLM_FOR_BLOCKS (block, holm_op_region(func, 0)) {
    if (holm_op_is(holm_block_last(block), HOLM_FUNC_RETURN))
      HOLM_PUSH(self->arena, &returns, holm_block_last(block));
  }
  HolmTypeList results = {0};
  HOLM_PUSH_ALL(self->arena, &results, holm_type_results(holm_func_type(func)));
  for (size_t i = 0; returns.size && i < results.size; i++) {
    results.data[i] = holm_op_operand_type(returns.data[0], i);
    for (size_t j = 0; j < returns.size; j++) {
      drop_idle_casts(returns.data[j], i);
      results.data[i] = type_join(self->arena, results.data[i],
                                  holm_op_operand_type(returns.data[j], i));
    }
    for (size_t j = 0; j < returns.size; j++)
      cast_operand(returns.data[j], i, results.data[i]);
  }
  HolmTypeList inputs = {0};
  const HolmBlock *body = holm_func_body(func);
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    HOLM_PUSH(self->arena, &inputs, holm_value_type(holm_block_arg(body, i)));
  holm_func_set_type(
      func, holm_type_function(holm_op_context(func), inputs, results));
}

// A func.call has just the type of its callee, even if links cannot say so.
static void fit_call(const Applier *self, HolmOp *call) {
  const HolmOp *callee = holm_func_resolve(self->links->calls->symbols, call,
                                           holm_op_attr(call, "callee"));
  HolmTypeList types = holm_type_inputs(holm_func_type(callee));
  for (size_t i = 0; i < types.size; i++)
    restore_operand(call, i, types.data[i]);
  types = holm_type_results(holm_func_type(callee));
  for (size_t i = 0; i < types.size; i++) {
    HolmValue *result = holm_op_result(call, i);
    const HolmType *old = holm_value_type(result);
    if (old == types.data[i]) continue;
    holm_value_set_type(result, types.data[i]);
    HolmValue *cast = holm_tf_cast_before(holm_op_next(call), result, old);
    holm_value_replace_uses(result, cast);
    holm_op_set_operand(holm_value_op(cast), 0, result);
  }
}

// The runtime infers the shapes of a host computation again, without its
// caller.
static void pass_constants_to_host(const Applier *self,
                                   const HolmOp *receiver) {
  HolmOp *first = holm_block_first(holm_op_block(receiver));
  for (size_t i = 0; i < holm_op_num_results(receiver); i++) {
    HolmValue *value = holm_op_result(receiver, i);
    const HolmAttr *constant = state_of(self->known, value).constant;
    if (constant && holm_value_is_used(value))
      holm_value_replace_uses(value, holm_tf_const_before(first, constant));
  }
}

// The island has the type that was found even if its op must keep another.
static void set_island_types(Applier *self, Step step) {
  for (size_t i = 0; i < holm_op_num_results(step.op); i++) {
    HolmValue *result = holm_op_result(step.island, i);
    const HolmType *type = state_of(self->known, result).type;
    set_type(self, result, type);
    if (type != holm_op_result_type(step.op, i))
      cast_operand(holm_tf_executor_terminator(step.island), i, type);
  }
}

size_t apply_types(HolmArena *arena, const Links *links,
                   const Propagation *known) {
  Applier self = {arena, links, known,
                  holm_table_create(arena, sizeof(HolmType *)), 0};
  for (size_t i = 0; i < links->steps.size; i++) {
    Step step = links->steps.data[i];
    set_types(&self, step.op);
    if (step.island) set_island_types(&self, step);
  }
  HolmOpList funcs = {0};
  HolmOpList calls = {0};
  for (size_t i = 0; i < links->steps.size; i++) {
    HolmOp *op = links->steps.data[i].op;
    fit_operands(&self, op);
    if (holm_op_is(op, HOLM_FUNC) && holm_func_body(op))
      HOLM_PUSH(arena, &funcs, op);
    if (holm_op_is(op, "tf._XlaRecvAtHost")) pass_constants_to_host(&self, op);
    if (holm_op_is(op, HOLM_FUNC_CALL)) HOLM_PUSH(arena, &calls, op);
  }
  for (size_t i = 0; i < funcs.size; i++) fit_function(&self, funcs.data[i]);
  for (size_t i = 0; i < calls.size; i++) fit_call(&self, calls.data[i]);
  return self.count;
}
