// Ops that known shapes make constant or needless.

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/infer.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/strided_slice.h"
#include "plugins/rules/tf_patterns/rules.h"

// ## Sizes

// The rule of `op`, where what a tf.Shape gives it is partly known.
static HolmInference infer_through_shapes(HolmArena *arena, const HolmOp *op) {
  HolmFact *facts = HOLM_NEW(arena, HolmFact, holm_op_num_operands(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    HolmValue *operand = holm_op_operand(op, i);
    const HolmOp *source = holm_value_producer(operand);
    facts[i] = holm_fact_of(arena, operand);
    if (!holm_op_is(source, "tf.Shape")) continue;
    HolmInference shape = holm_infer(arena, source, NULL);
    if (!shape.problem && shape.results[0].type) facts[i] = shape.results[0];
  }
  return holm_infer(arena, op, facts);
}

// The constant for a result whose elements the rule knows, or NULL.
static const HolmAttr *known_result(const HolmInference *in, size_t index) {
  HolmFact fact = in->results[index];
  const HolmValue *result = holm_op_result(in->op, index);
  HolmTensor tensor;
  if (in->problem || !fact.type || !is_integer(result) ||
      !holm_tensor_describe(holm_value_element(result),
                            holm_type_shape(fact.type), &tensor) ||
      tensor.count != fact.ints.size ||
      !holm_shape_is_compatible(tensor.shape, holm_value_shape(result)))
    return NULL;
  holm_tensor_allocate(in->arena, &tensor);
  for (size_t i = 0; i < tensor.count; i++) {
    int64_t value = fact.ints.data[i];
    holm_tensor_set_int(&tensor, i, value);
    if (!holm_is_known(value) || holm_tensor_int(&tensor, i) != value)
      return NULL;
  }
  return holm_tensor_to_attr(&tensor);
}

// shape(x)[1] => 3
void known_sizes(HolmBuilder *b, HolmOp *op) {
  if (!is_integer(holm_op_result(op, 0))) return;
  HolmInference in = infer_through_shapes(b->arena, op);
  const HolmAttr *constant = known_result(&in, 0);
  if (constant) holm_replace(b, holm_build_constant(b, constant));
}

// The known shapes become constants, and a last one a tf.Shape.
void split_shape_n(HolmBuilder *b, HolmOp *op) {
  HolmInference in = holm_infer(b->arena, op, NULL);
  HolmAttrList constants = {0};
  HolmValueList open = {0};
  HolmTypeList types = {0};
  for (size_t i = 0; i < in.num_results; i++) {
    HOLM_PUSH(b->arena, &constants, known_result(&in, i));
    if (constants.data[i]) continue;
    HOLM_PUSH(b->arena, &open, holm_op_operand(op, i));
    HOLM_PUSH(b->arena, &types, holm_op_result_type(op, i));
  }
  if (open.size > 1 && open.size == in.num_results) return;
  HolmValueList values = {0};
  for (size_t i = 0; i < constants.size; i++)
    HOLM_PUSH(
        b->arena, &values,
        constants.data[i] ? holm_build_constant(b, constants.data[i]) : NULL);
  const HolmOp *rest =
      open.size ? holm_build_typed(b, open.size > 1 ? "tf.ShapeN" : "tf.Shape",
                                   open, NULL, types)
                : NULL;
  for (size_t i = 0, next = 0; i < values.size; i++) {
    if (!values.data[i]) values.data[i] = holm_op_result(rest, next++);
  }
  holm_replace_all(b, values);
}

// The tf.Shape that `value` is the size at `axis` of, or NULL.
static HolmValue *shape_sliced_at(HolmArena *arena, HolmValue *value,
                                  size_t axis) {
  const HolmOp *slice = holm_value_producer(value);
  if (!holm_op_is(slice, "tf.StridedSlice")) return NULL;
  HolmValue *sizes = holm_op_operand(slice, 0);
  HolmShape shape = holm_value_shape(sizes);
  if (!holm_op_is(holm_value_producer(sizes), "tf.Shape") || shape.rank != 1)
    return NULL;
  HolmInference in = holm_infer(arena, slice, NULL);
  HolmStridedSlice taken = holm_strided_slice(&in, shape);
  return !in.problem && holm_shape_has_rank(taken.shape, 0) && taken.ranges &&
                 taken.ranges[0].begin == (int64_t)axis
             ? sizes
             : NULL;
}

// [shape(x)[0], 3] => shape(x), if the second size of x is 3
void pack_of_sizes(HolmBuilder *b, HolmOp *op) {
  HolmValue *sizes = shape_sliced_at(b->arena, holm_op_operand(op, 0), 0);
  if (!sizes) return;
  HolmShape shape = operand_shape(holm_value_producer(sizes), 0);
  if (shape.rank != holm_op_num_operands(op)) return;
  for (size_t i = 1; i < shape.rank; i++) {
    HolmValue *size = holm_op_operand(op, i);
    if (!holm_value_is_all(b->arena, size, (double)shape.dims[i]) &&
        shape_sliced_at(b->arena, size, i) != sizes)
      return;
  }
  forward(b, sizes);
}

// [x] => reshape(x)
void pack_of_one(HolmBuilder *b, HolmOp *op) {
  HolmShape shape = result_shape(op);
  if (holm_op_num_operands(op) != 1 || !holm_shape_is_static(shape) ||
      !holm_shape_is_static(operand_shape(op, 0)) ||
      holm_shape_size(shape) > INT32_MAX || holm_shape_size(shape) <= 0)
    return;
  HolmValue *sizes =
      holm_build_ints(b, 32, HOLM_SHAPE((int64_t)shape.rank), shape.dims);
  holm_replace(b, HOLM_TF(b, "Reshape", holm_op_operand(op, 0), sizes));
}

// A model may go on to write into its buffer, which no constant can share.
void empty_to_zeros(HolmBuilder *b, HolmOp *op) {
  if (!holm_node_is_named(op) && holm_value_constant(holm_op_operand(op, 0)))
    replace_with_splat(b, 0);
}

// ## Ops that change nothing

void same_type(HolmBuilder *b, HolmOp *op) {
  forward(b, holm_op_operand(op, 0));
}

void same_static_type(HolmBuilder *b, HolmOp *op) {
  if (holm_shape_is_static(result_shape(op))) same_type(b, op);
}

// reshape(x, shape(x)) => x
void reshape_to_own_shape(HolmBuilder *b, HolmOp *op) {
  HolmValue *x;
  if (holm_match(op, HOLM_OP("tf.Reshape", HOLM_ANY(&x),
                             HOLM_OP("tf.Shape", HOLM_SAME(&x)))))
    forward(b, x);
}

void ensured_already(HolmBuilder *b, HolmOp *op) {
  HolmShape has = operand_shape(op, 0);
  HolmShape wanted = holm_shape_of_attr(b->arena, holm_op_attr(op, "shape"));
  if (holm_shape_is_compatible(has, wanted) &&
      holm_shape_equal(holm_shape_meet(b->arena, has, wanted), has))
    same_type(b, op);
}

// The rank shows that there are no axes.
void reduces_nothing(HolmBuilder *b, HolmOp *op) {
  if (!holm_attr_is_true(holm_op_attr(op, "keep_dims")) &&
      !result_shape(op).is_unranked)
    same_type(b, op);
}

void tiles_once(HolmBuilder *b, HolmOp *op) {
  if (holm_value_is_all(b->arena, holm_op_operand(op, 1), 1)) same_type(b, op);
}

static HolmInts order_of(HolmArena *arena, const HolmOp *transpose) {
  const HolmValue *order = holm_op_operand(transpose, 1);
  return holm_value_constant(order) ? holm_fact_of(arena, order).ints
                                    : (HolmInts){0};
}

// Whether `order` after `first`, or after nothing, leaves each axis in place.
static bool restores(HolmInts order, const HolmInts *first) {
  if (!order.data || (first && first->size != order.size)) return false;
  for (size_t i = 0; i < order.size; i++) {
    size_t axis = (size_t)order.data[i];
    if (axis >= order.size || (first ? (size_t)first->data[axis] : axis) != i)
      return false;
  }
  return true;
}

// The block of an op, or of the island that wraps it.
static const HolmBlock *outer_block(const HolmOp *op) {
  const HolmOp *parent = holm_op_parent(op);
  return holm_op_block(holm_tf_executor_wrapped_op(parent) == op ? parent : op);
}

// Two that are in different regions may be there to give each device a layout.
void transposes_nothing(HolmBuilder *b, HolmOp *op) {
  HolmInts order = order_of(b->arena, op);
  HolmOp *inner;
  HolmValue *x;
  if (restores(order, NULL)) {
    same_type(b, op);
  } else if (holm_match_value(
                 holm_op_operand(op, 0),
                 HOLM_BIND(&inner, HOLM_OP("tf.Transpose", HOLM_ANY(&x),
                                           HOLM_ANY(NULL)))) &&
             outer_block(inner) == outer_block(op)) {
    HolmInts first = order_of(b->arena, inner);
    if (restores(order, &first)) forward(b, x);
  }
}

// ## Ops that can do without the one before them

static void retake(HolmBuilder *b, HolmOp *op, HolmValueList operands) {
  holm_replace_with_op(
      b, holm_build_typed(
             b, holm_op_name(op).data, operands, holm_op_attrs(op),
             holm_value_types(b->arena, holm_op_results(b->arena, op))));
}

void reshape_of_reshape(HolmBuilder *b, HolmOp *op) {
  HolmValue *x;
  if (holm_match_value(holm_op_operand(op, 0),
                       HOLM_OP("tf.Reshape", HOLM_ANY(&x), HOLM_ANY(NULL))))
    retake(b, op, HOLM_VALUES(x, holm_op_operand(op, 1)));
}

static size_t element_size(const HolmValue *value) {
  HolmTensor tensor;
  return holm_tensor_describe(holm_value_element(value), HOLM_SCALAR, &tensor)
             ? tensor.element_size
             : 0;
}

// Each change of width adds or takes a dimension, so two of them must cancel.
void bitcast_of_bitcast(HolmBuilder *b, HolmOp *op) {
  HolmValue *x;
  if (!holm_match(op,
                  HOLM_OP("tf.Bitcast", HOLM_OP("tf.Bitcast", HOLM_ANY(&x)))))
    return;
  size_t first = element_size(x);
  size_t middle = element_size(holm_op_operand(op, 0));
  size_t last = element_size(holm_op_result(op, 0));
  if (first && last && (first == last || middle == first || middle == last))
    retake(b, op, HOLM_VALUES(x));
}

void read_through_cast(HolmBuilder *b, HolmOp *op) {
  HolmValue *handle = holm_op_operand(op, 0);
  HolmValue *source;
  if (!holm_match_value(handle, HOLM_OP("tf.Cast", HOLM_ANY(&source)))) return;
  // A cast with many uses is not worth searching for one that keeps it.
  size_t count = 0;
  HOLM_FOR_USES (use, handle) {
    if (!holm_op_is(holm_use_op(use), "tf.ReadVariableOp")) return;
    if (++count == 16) break;
  }
  retake(b, op, HOLM_VALUES(source));
}

// Whether the operands have a size of the result between them, on each axis.
static bool span(HolmValueList operands, HolmShape result) {
  for (int64_t axis = -1; (size_t)-axis <= result.rank; axis--) {
    bool is_spanned = holm_shape_dim(result, axis) == 1;
    for (size_t i = 0; i < operands.size; i++)
      is_spanned |= holm_shape_dim(holm_value_shape(operands.data[i]), axis) ==
                    holm_shape_dim(result, axis);
    if (!is_spanned) return false;
  }
  return true;
}

// tile(x) + y => x + y, where the sum broadcasts x anyway
void needless_tile(HolmBuilder *b, HolmOp *op) {
  for (size_t i = 0; b->anchor && i < holm_op_num_operands(op); i++) {
    HolmValue *x;
    if (!holm_match_value(holm_op_operand(op, i),
                          HOLM_OP("tf.Tile", HOLM_ANY(&x), HOLM_ANY(NULL))) ||
        !holm_shape_is_static(result_shape(op)) ||
        !holm_shape_is_static(operand_shape(op, i)) ||
        !holm_shape_broadcasts_to(holm_value_shape(x), operand_shape(op, i)))
      continue;
    HolmValueList operands = holm_op_operands(b->arena, op);
    operands.data[i] = x;
    if (span(operands, result_shape(op))) retake(b, op, operands);
  }
}

// list_of(x)[i] => x[i]
void item_of_tensor(HolmBuilder *b, HolmOp *op) {
  HolmValue *x;
  if (holm_match_value(
          holm_op_operand(op, 0),
          HOLM_OP("tf.TensorListFromTensor", HOLM_ANY(&x), HOLM_ANY(NULL))) &&
      holm_shape_has_rank(operand_shape(op, 1), 0) && kind_of(x) &&
      holm_value_element(x) == holm_value_element(holm_op_result(op, 0)))
    holm_replace(
        b, HOLM_TF(b, "GatherV2", x, holm_op_operand(op, 1), build_int(b, 0)));
}

// A caller feeds a node by its name, so one without any has its default.
void nameless_default(HolmBuilder *b, HolmOp *op) {
  HolmLocKind origin = holm_loc_kind(holm_op_loc(op));
  if ((origin == HOLM_LOC_UNKNOWN || origin == HOLM_LOC_FILE) &&
      holm_value_constant(holm_op_operand(op, 0)))
    holm_replace(b, holm_op_operand(op, 0));
}
