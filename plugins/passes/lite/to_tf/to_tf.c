// Turns the ops of TensorFlow Lite into TensorFlow's. A quantized tensor
// becomes its integers, and an operator on such works on the reals that they
// stand for.

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"
#include "holm/interfaces/infer.h"
#include "holm/sdk/signature.h"
#include "plugins/passes/lite/to_tf/operators.h"
#include "plugins/passes/lite/to_tf/quantized.h"

// ## Structure

static HolmOp *build_like(HolmBuilder *builder, const char *name,
                          const HolmAttr *attrs, size_t num_regions,
                          HolmValueList operands) {
  HolmOp *op = builder->anchor;
  return holm_op_create_before(
      op, &(HolmOpSpec){name, holm_op_loc(op), operands,
                        holm_value_types(builder->arena,
                                         holm_op_results(builder->arena, op)),
                        attrs, .num_regions = num_regions});
}

static const HolmAttr *stateful(HolmBuilder *builder) {
  return holm_attrs_with(builder, NULL, "is_stateless",
                         holm_attr_bool(builder->context, false));
}

// Returns the terminator of the region's new block.
static HolmOp *add_empty_block(HolmOp *op, size_t region) {
  HolmOp *yield =
      holm_op_create(holm_op_context(op),
                     &(HolmOpSpec){HOLM_TF_YIELD, .loc = holm_op_loc(op)});
  holm_block_append(holm_region_add_block(holm_op_region(op, region)), yield);
  return yield;
}

static void rename_with_regions(HolmBuilder *builder, const char *name) {
  HolmOp *op = builder->anchor;
  size_t num_regions = holm_op_num_regions(op);
  HolmOp *made =
      build_like(builder, name, num_regions ? stateful(builder) : NULL,
                 num_regions, holm_op_operands(builder->arena, op));
  for (size_t i = 0; i < num_regions; i++) {
    holm_region_take_blocks(holm_op_region(made, i), holm_op_region(op, i));
    if (!holm_op_body(made, i)) add_empty_block(made, i);
  }
  holm_op_replace_with(op, made);
}

// TensorFlow Lite takes one boolean in any shape, and TensorFlow only a scalar.
static bool conform_predicate(HolmBuilder *builder) {
  HolmOp *op = builder->anchor;
  HolmValue *truth = holm_op_operand(op, 0);
  HolmShape shape = holm_value_shape(truth);
  if (!holm_type_is_tensor(holm_value_type(truth)) ||
      !holm_type_is_integer(holm_value_element(truth), 1) ||
      (holm_shape_is_static(shape) && holm_shape_size(shape) != 1))
    return holm_op_error(op, "needs one boolean as its predicate, not %s",
                         holm_type_text(holm_value_type(truth)));
  if (!shape.rank && !shape.is_unranked) return true;
  HolmValue *no_sizes = holm_build_ints(builder, 32, HOLM_SHAPE(0), NULL);
  holm_op_set_operand(op, 0, HOLM_TF(builder, "Reshape", truth, no_sizes));
  return true;
}

// TensorFlow asks more of a region than TensorFlow Lite does.
static bool conform_yield(HolmBuilder *builder) {
  const HolmOp *yield = builder->anchor;
  const HolmOp *parent = holm_op_parent(yield);
  if (holm_op_is(parent, HOLM_TFL_CONTROL_NODE)) return true;
  bool is_loop = holm_op_is(parent, HOLM_TFL_WHILE);
  if (!is_loop && !holm_op_is(parent, HOLM_TFL_IF))
    return holm_op_error(yield, "is in no loop, branch or control node");
  bool is_condition =
      is_loop && holm_op_block(yield) == holm_op_body(parent, 0);
  size_t count = is_condition ? 1 : holm_op_num_results(parent);
  if (holm_op_num_operands(yield) != count)
    return holm_op_error(yield, "needs %zu operands here", count);
  return !is_condition || conform_predicate(builder);
}

// A variable that has a value says that the call has been made.
static bool lower_call_once(HolmBuilder *builder, HolmSymbols *symbols) {
  HolmOp *op = builder->anchor;
  const HolmAttr *callee = holm_op_attr(op, "session_init_function");
  const HolmOp *func = holm_func_resolve(symbols, op, holm_attr_symbol(callee));
  if (!func || holm_type_inputs(holm_func_type(func)).size ||
      holm_type_results(holm_func_type(func)).size)
    return holm_op_error(op, "needs a function that takes and gives nothing");
  const HolmType *truth = holm_type_integer(builder->context, 1, HOLM_SIGNLESS);
  const HolmType *flag_type = holm_type_tensor(truth, HOLM_SCALAR);
  HolmValue *flag = build_variable(
      builder, holm_attr_string(builder->context, holm_str("tfl.call_once")),
      callee, flag_type);
  HolmOp *branch =
      build_like(builder, HOLM_TF_IF_REGION, stateful(builder), 2,
                 HOLM_VALUES(HOLM_TF(builder, "VarIsInitializedOp", flag)));
  add_empty_block(branch, 0);
  HolmBuilder first =
      holm_builder_at(builder->arena, add_empty_block(branch, 1));
  holm_build_typed(
      &first, HOLM_FUNC_CALL, (HolmValueList){0},
      holm_attrs_with(&first, NULL, "callee", holm_attr_symbol(callee)),
      (HolmTypeList){0});
  holm_build(&first, "tf.AssignVariableOp",
             HOLM_VALUES(flag, holm_build_splat(&first, truth, HOLM_SCALAR, 1)),
             NULL);
  holm_op_erase(op);
  return true;
}

// ## Operators

// NULL, or why TensorFlow would refuse `op`.
static const char *find_problem(HolmArena *arena, const HolmOp *op) {
  const char *problem = holm_tf_check_elements(arena, op);
  if (problem) return problem;
  HolmInference in = holm_infer(arena, op, NULL);
  holm_infer_check_results(&in);
  return in.problem;
}

// Nothing has checked the types of an operator before.
static bool check_built(const HolmBuilder *builder) {
  for (const HolmOp *op = builder->first; op && op != builder->anchor;
       op = holm_op_next(op)) {
    const char *problem = find_problem(builder->arena, op);
    if (problem)
      return holm_op_error(builder->anchor, "would be a '%s' that %s",
                           holm_op_name(op).data, problem);
  }
  return true;
}

static bool lower_operator(HolmBuilder *builder) {
  HolmOp *op = builder->anchor;
  HolmValueList results = {0};
  if (!build_operator(builder, &results))
    return holm_op_error(op, "has no counterpart among TensorFlow's ops");
  if (!check_built(builder)) return false;
  holm_op_replace(op, results);
  return true;
}

// The control nodes that waited for it are gone by now.
static bool lower_control_node(HolmOp *op) {
  if (holm_value_is_used(holm_op_result(op, holm_op_num_results(op) - 1)))
    return holm_op_error(op,
                         "gives its control to something other than a later "
                         "control node, which TensorFlow's ops cannot express");
  holm_op_dissolve(op, 0);
  return true;
}

static bool lower(HolmBuilder *builder, HolmSymbols *symbols) {
  HolmOp *op = builder->anchor;
  if (holm_op_is(op, HOLM_TFL_WHILE)) {
    rename_with_regions(builder, HOLM_TF_WHILE_REGION);
  } else if (holm_op_is(op, HOLM_TFL_IF)) {
    if (!conform_predicate(builder)) return false;
    rename_with_regions(builder, HOLM_TF_IF_REGION);
  } else if (holm_op_is(op, HOLM_TFL_YIELD)) {
    if (!conform_yield(builder)) return false;
    rename_with_regions(builder, HOLM_TF_YIELD);
  } else if (holm_op_is(op, HOLM_TFL_CALL_ONCE)) {
    return lower_call_once(builder, symbols);
  } else if (holm_op_is(op, HOLM_TFL_CONTROL_NODE)) {
    return lower_control_node(op);
  } else if (holm_op_is(op, HOLM_TFL_NO_VALUE) && !holm_op_is_used(op)) {
    holm_op_erase(op);
  } else {
    return lower_operator(builder);
  }
  return true;
}

// An op goes before those that it uses, whose types say how they are quantized.
static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOpList ops = {0};
  HOLM_WALK_PRE (op, module) {
    if (holm_str_starts_with(holm_op_name(op), "tfl."))
      HOLM_PUSH(arena, &ops, op);
  }
  for (size_t i = ops.size; i--;) {
    HolmBuilder builder = holm_builder_at(arena, ops.data[i]);
    if (!lower(&builder, symbols)) return false;
  }
  if (ops.size) store_quantized_values(arena, module);
  return true;
}

HOLM_PASS_PLUGIN(.name = "tfl-to-tf",
                 .summary = "Turn TensorFlow Lite's ops into TensorFlow's",
                 .anchor = HOLM_MODULE, .needs = "dialect:func dialect:tf",
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run);
