#include "plugins/passes/control_flow/to_functional/reuse.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/type_compat.h"

struct Reuse {
  HolmArena *arena;
  // For a shape cast, the first of the chain that leads to it. What that one
  // casts is not kept, since it may be the result of an op yet to be replaced.
  HolmTable *chain_starts;
  HolmOpList path;
};

Reuse *reuse_create(HolmArena *arena) {
  Reuse *reuse = HOLM_NEW(arena, Reuse, 1);
  reuse->arena = arena;
  reuse->chain_starts = holm_table_create(arena, sizeof(HolmOp *));
  return reuse;
}

// The tf.Cast that gives `value`, if it changes only shapes, which may be those
// that a handle or a variant holds. Otherwise NULL.
static HolmOp *shape_cast_of(const HolmValue *value) {
  HolmOp *op = holm_value_op(value);
  if (!holm_op_is(op, HOLM_TF_CAST)) return NULL;
  const HolmType *from = holm_type_element(holm_op_operand_type(op, 0));
  const HolmType *to = holm_type_element(holm_value_type(value));
  bool only_refines = holm_str_starts_with(holm_type_name(to), "tf_type.") &&
                      holm_str_equal(holm_type_name(from), holm_type_name(to));
  return from == to || only_refines ? op : NULL;
}

static HolmOp **chain_start(Reuse *reuse, const HolmOp *cast) {
  return (HolmOp **)holm_table_op(reuse->chain_starts, cast);
}

// What `value` was before any shape casts. Each cast is followed only once,
// which also ends a cycle of them in a graph.
static HolmValue *uncast(Reuse *reuse, HolmValue *value) {
  HolmOp *start = NULL;
  HolmOp *cast = shape_cast_of(value);
  for (; cast && !*chain_start(reuse, cast);
       cast = shape_cast_of(holm_op_operand(cast, 0))) {
    start = *chain_start(reuse, cast) = cast;
    HOLM_PUSH(reuse->arena, &reuse->path, cast);
  }
  if (cast) start = *chain_start(reuse, cast);
  while (reuse->path.size) *chain_start(reuse, HOLM_POP(&reuse->path)) = start;
  return start ? holm_op_operand(start, 0) : value;
}

// The func.call just before `user`, if its results are the first `count`
// operands of that and only casts come before it. Otherwise NULL. In a node of
// a model, casts of its results to other shapes may come after it.
static const HolmOp *call_before(const HolmOp *user, size_t count) {
  const HolmOp *call = holm_op_prev(user);
  while (holm_node_is_named(holm_op_parent(user)) &&
         holm_op_is(call, HOLM_TF_CAST))
    call = holm_op_prev(call);
  if (!holm_op_is(call, HOLM_FUNC_CALL) || holm_op_num_results(call) != count)
    return NULL;
  for (size_t i = 0; i < count; i++) {
    const HolmValue *value = holm_op_operand(user, i);
    const HolmOp *cast = shape_cast_of(value);
    if ((cast ? holm_op_operand(cast, 0) : value) != holm_op_result(call, i))
      return NULL;
  }
  for (const HolmOp *op = holm_op_prev(call); op; op = holm_op_prev(op)) {
    if (!holm_op_is(op, HOLM_TF_CAST) ||
        holm_attr_is_true(holm_op_attr(op, "Truncate")))
      return NULL;
  }
  return call;
}

static const HolmOp *only_call(const HolmBlock *block) {
  const HolmOp *yield = holm_block_last(block);
  return call_before(yield, holm_op_num_operands(yield));
}

// A tf.While needs neither a tf.ToBool nor the arguments after the predicate.
static const HolmOp *only_call_of_condition(const HolmBlock *block) {
  const HolmOp *yield = holm_block_last(block);
  const HolmOp *last = holm_op_prev(yield);
  bool converts = holm_op_is(last, HOLM_TF_TO_BOOL) &&
                  holm_op_num_operands(yield) == 1 &&
                  holm_op_operand(yield, 0) == holm_op_result(last, 0);
  return call_before(converts ? last : yield, 1);
}

static const HolmAttr *callee_of(const HolmOp *call) {
  return holm_op_attr(call, "callee");
}

// Whether one tensor can have all of these types. A chain of casts can join
// types that disagree, which the functional form does not allow.
static bool types_agree(const HolmType *const *types, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!holm_type_is_tensor(types[i])) return false;
    for (size_t j = 0; j < i; j++) {
      if (!holm_types_cast_compatible(types[i], types[j])) return false;
    }
  }
  return true;
}

bool reuse_branches(Reuse *reuse, const HolmOp *op, const HolmAttr **callees,
                    HolmValueList *inputs) {
  const HolmOp *first = only_call(holm_op_body(op, 0));
  if (!first) return false;
  HolmValueList common = holm_op_operands(reuse->arena, first);
  for (size_t i = 0; i < common.size; i++)
    common.data[i] = uncast(reuse, common.data[i]);
  for (size_t branch = 0; branch < holm_op_num_regions(op); branch++) {
    const HolmOp *call = only_call(holm_op_body(op, branch));
    if (!call || holm_op_num_operands(call) != common.size) return false;
    for (size_t i = 0; i < common.size; i++) {
      const HolmType *types[] = {holm_value_type(common.data[i]),
                                 holm_op_operand_type(first, i),
                                 holm_op_operand_type(call, i)};
      if (common.data[i] != uncast(reuse, holm_op_operand(call, i)) ||
          !types_agree(types, HOLM_COUNT(types)))
        return false;
    }
    callees[branch] = callee_of(call);
  }
  *inputs = common;
  return true;
}

static bool passes_own_args(Reuse *reuse, const HolmOp *call) {
  const HolmBlock *block = holm_op_block(call);
  if (holm_op_num_operands(call) != holm_block_num_args(block)) return false;
  for (size_t i = 0; i < holm_op_num_operands(call); i++) {
    if (uncast(reuse, holm_op_operand(call, i)) != holm_block_arg(block, i))
      return false;
  }
  return true;
}

bool reuse_loop(Reuse *reuse, const HolmOp *loop, const HolmAttr *callees[2]) {
  const HolmOp *cond = only_call_of_condition(holm_tf_while_cond(loop));
  const HolmOp *body = only_call(holm_tf_while_body(loop));
  if (!cond || !body || !passes_own_args(reuse, cond) ||
      !passes_own_args(reuse, body))
    return false;
  for (size_t i = 0; i < holm_op_num_operands(loop); i++) {
    const HolmType *cond_type = holm_op_operand_type(cond, i);
    const HolmType *body_type = holm_op_operand_type(body, i);
    const HolmType *on_entry[] = {holm_op_operand_type(loop, i), cond_type,
                                  body_type};
    const HolmType *later[] = {holm_op_result_type(body, i),
                               holm_op_result_type(loop, i), cond_type,
                               body_type};
    if (!types_agree(on_entry, HOLM_COUNT(on_entry)) ||
        !types_agree(later, HOLM_COUNT(later)))
      return false;
  }
  callees[0] = callee_of(cond);
  callees[1] = callee_of(body);
  return true;
}

const HolmAttr *reuse_block(const HolmBlock *block) {
  const HolmOp *call = only_call(block);
  if (!call || holm_op_prev(call) ||
      holm_op_num_operands(call) != holm_block_num_args(block))
    return NULL;
  for (size_t i = 0; i < holm_op_num_operands(call); i++) {
    if (holm_op_operand(call, i) != holm_block_arg(block, i)) return NULL;
  }
  return callee_of(call);
}
