// Ops that tell a shape, make a tensor of one, or give a tensor another.

#include "plugins/rules/tf_shapes/families.h"

#include <math.h>

#include "holm/sdk/nodes.h"

static void shape(HolmInference *in) {
  for (size_t i = 0; i < in->num_results; i++) {
    HolmShape of = holm_infer_shape(in, i);
    holm_infer_result(
        in, i, HOLM_SHAPE(of.is_unranked ? HOLM_DYNAMIC : (int64_t)of.rank));
    if (!of.is_unranked)
      holm_infer_result_ints(
          in, i, (HolmInts){of.rank ? of.dims : (int64_t[]){0}, of.rank});
  }
}

static void give_scalar(HolmInference *in, int64_t value) {
  holm_infer_result(in, 0, HOLM_SCALAR);
  holm_infer_result_ints(in, 0, (HolmInts){&value, 1});
}

static void size(HolmInference *in) {
  give_scalar(in, holm_shape_size(holm_infer_shape(in, 0)));
}

static void rank(HolmInference *in) {
  HolmShape of = holm_infer_shape(in, 0);
  give_scalar(in, of.is_unranked ? HOLM_DYNAMIC : (int64_t)of.rank);
}

static void constant(HolmInference *in) {
  const HolmType *type = holm_attr_type(holm_infer_attr(in, "value"));
  if (type && holm_type_is_tensor(type))
    holm_infer_result(in, 0, holm_type_shape(type));
}

// Gives the elements of operand 0 in another shape.
static void give_reshaped(HolmInference *in, HolmShape shape) {
  holm_infer_result(in, 0, shape);
  if (in->num_operands) holm_infer_result_ints(in, 0, in->operands[0].ints);
}

static void ensure_shape(HolmInference *in) {
  give_reshaped(
      in, holm_infer_same_shape(
              in, holm_infer_shape(in, 0),
              holm_shape_of_attr(in->arena, holm_infer_attr(in, "shape"))));
}

static void reshape(HolmInference *in) {
  HolmShape from = holm_infer_shape(in, 0);
  HolmInts given = holm_infer_ints(in, 1);
  // TensorFlow takes a scalar for a vector of one.
  bool is_scalar = holm_shape_has_rank(holm_infer_shape(in, 1), 0);
  HolmShape to = is_scalar ? HOLM_SHAPE(int_at(given, 0) < 0 ? HOLM_DYNAMIC
                                                             : given.data[0])
                           : holm_infer_as_shape(in, 1);
  int64_t product = 1;
  size_t num_open = 0;
  size_t num_wild = 0;
  size_t open = 0;
  for (size_t i = 0; i < to.rank; i++) {
    num_wild += int_at(given, i) == -1;
    if (holm_is_known(to.dims[i])) {
      product = holm_size_mul(product, to.dims[i]);
    } else {
      num_open++;
      open = i;
    }
  }
  if (num_wild > 1) holm_infer_fail(in, "is given -1 for more than one size");
  int64_t count = holm_shape_size(from);
  if (!to.is_unranked && !num_open) holm_infer_same_size(in, count, product);
  if (num_open == 1 && product)
    to =
        holm_shape_with(in->arena, to, open, divide_evenly(in, count, product));
  give_reshaped(in, to);
}

static void expand_dims(HolmInference *in) {
  HolmShape from = holm_infer_shape(in, 0);
  holm_infer_same_size(in, holm_shape_size(holm_infer_shape(in, 1)), 1);
  if (from.is_unranked) return;
  size_t axis = holm_infer_axis(in, holm_infer_scalar(in, 1), from.rank + 1);
  give_reshaped(in, axis == SIZE_MAX
                        ? holm_shape_create(in->arena, from.rank + 1, NULL)
                        : holm_shape_insert(in->arena, from, axis, 1));
}

static void squeeze(HolmInference *in) {
  HolmShape from = holm_infer_shape(in, 0);
  HolmInts axes = holm_infer_int_list(in, "squeeze_dims");
  if (from.is_unranked || (!axes.size && !holm_shape_is_static(from))) return;
  bool *goes = HOLM_NEW(in->arena, bool, from.rank);
  for (size_t i = 0; i < axes.size; i++) {
    size_t axis = holm_infer_axis(in, axes.data[i], from.rank);
    if (axis == SIZE_MAX) return;
    holm_infer_same_size(in, from.dims[axis], 1);
    goes[axis] = true;
  }
  int64_t *dims;
  HolmShape to = holm_shape_create(in->arena, from.rank, &dims);
  to.rank = 0;
  for (size_t i = 0; i < from.rank; i++) {
    if (axes.size ? !goes[i] : from.dims[i] != 1)
      dims[to.rank++] = from.dims[i];
  }
  give_reshaped(in, to);
}

static void transpose(HolmInference *in) {
  HolmShape from = shape_of_rank(in, 0, holm_infer_ranked(in, 1, 1).dims[0]);
  HolmInts order = holm_infer_ints(in, 1);
  if (from.rank < 2) {
    holm_infer_result(in, 0, from);
    return;
  }
  int64_t *dims;
  HolmShape to = holm_shape_create(in->arena, from.rank, &dims);
  bool *is_taken = HOLM_NEW(in->arena, bool, from.rank);
  for (size_t i = 0; i < from.rank; i++) {
    size_t axis = holm_infer_axis(in, int_at(order, i), from.rank);
    if (axis == SIZE_MAX) continue;
    if (is_taken[axis])
      holm_infer_fail(in, "is given the axis %zu twice", axis);
    is_taken[axis] = true;
    dims[i] = from.dims[axis];
  }
  holm_infer_result(in, 0, to);
}

static void fill(HolmInference *in) {
  holm_infer_ranked(in, 1, 0);
  HolmShape to = holm_infer_as_shape(in, 0);
  HolmInts sizes = holm_infer_ints(in, 0);
  for (size_t i = 0; i < sizes.size; i++) {
    if (sizes.data[i] == -1) holm_infer_fail(in, "is given the size -1");
  }
  holm_infer_result(in, 0, to);
}

static void broadcast_to(HolmInference *in) {
  HolmShape to = holm_infer_as_shape(in, 1);
  if (to.is_unranked) return;
  HolmShape from = holm_infer_rank_in(in, 0, 0, to.rank);
  int64_t *dims;
  to = holm_shape_copy(in->arena, to, &dims);
  for (size_t i = 0; i < from.rank; i++) {
    int64_t *size = &dims[to.rank - from.rank + i];
    if (from.dims[i] != 1)
      *size = holm_infer_same_size(in, from.dims[i], *size);
  }
  holm_infer_result(in, 0, to);
}

static void broadcast_args(HolmInference *in) {
  holm_infer_pattern(in, "_,_->_");
  HolmShape both = holm_infer_broadcast(in, holm_infer_as_shape(in, 0),
                                        holm_infer_as_shape(in, 1));
  if (both.is_unranked) return;
  holm_infer_result(in, 0, HOLM_SHAPE((int64_t)both.rank));
  holm_infer_result_ints(in, 0, (HolmInts){both.dims, both.rank});
}

// The axes along which each operand is broadcast. Of equal shapes, none is.
static void broadcast_gradient_args(HolmInference *in) {
  holm_infer_pattern(in, "_,_->_,_");
  HolmShape shapes[] = {holm_infer_as_shape(in, 0), holm_infer_as_shape(in, 1)};
  if (!holm_shape_is_static(shapes[0]) || !holm_shape_is_static(shapes[1]))
    return;
  int64_t rank = (int64_t)holm_infer_broadcast(in, shapes[0], shapes[1]).rank;
  if (holm_shape_equal(shapes[0], shapes[1])) rank = 0;
  for (size_t i = 0; i < HOLM_COUNT(shapes); i++) {
    int64_t *axes = HOLM_NEW(in->arena, int64_t, (size_t)rank);
    int64_t count = 0;
    for (int64_t axis = 0; axis < rank; axis++) {
      int64_t size = holm_shape_dim(shapes[i], axis - rank);
      if (size == 1 || !holm_is_known(size)) axes[count++] = axis;
    }
    holm_infer_result(in, i, HOLM_SHAPE(count));
    holm_infer_result_ints(in, i, (HolmInts){axes, (size_t)count});
  }
}

static int64_t count_integers(int64_t start, int64_t limit, int64_t step) {
  int64_t span =
      step > 0 ? holm_size_sub(limit, start) : holm_size_sub(start, limit);
  int64_t stride = step > 0 ? step : holm_size_sub(0, step);
  if (holm_is_known(span) && span < 0) return -1;
  return holm_size_add(holm_size_div(holm_size_sub(span, 1), stride), 1);
}

// TensorFlow divides in the type of the elements.
static int64_t count_floats(const HolmTensor *start, const HolmTensor *limit,
                            const HolmTensor *step) {
  double span = holm_tensor_real(limit, 0) - holm_tensor_real(start, 0);
  double count = span / holm_tensor_real(step, 0);
  if (start->kind != HOLM_ELEMENT_FLOAT || !(fabs(count) < 0x1p62))
    return HOLM_DYNAMIC;
  if (start->element_size == sizeof(float))
    count = (float)span / (float)holm_tensor_real(step, 0);
  return count < 0 ? -1 : (int64_t)count + ((double)(int64_t)count < count);
}

static void range(HolmInference *in) {
  const HolmTensor *ends[3];
  for (size_t i = 0; i < HOLM_COUNT(ends); i++) {
    holm_infer_same_size(in, holm_shape_size(holm_infer_rank_in(in, i, 0, 1)),
                         1);
    ends[i] = holm_infer_constant(in, i);
  }
  if (in->problem) return;
  int64_t step = holm_infer_scalar(in, 2);
  int64_t count = HOLM_DYNAMIC;
  if (ends[2] && holm_tensor_real(ends[2], 0) == 0) {
    holm_infer_fail(in, "is given a step of 0");
  } else if (holm_is_known(step)) {
    count = count_integers(holm_infer_scalar(in, 0), holm_infer_scalar(in, 1),
                           step);
  } else if (ends[0] && ends[1] && ends[2]) {
    count = count_floats(ends[0], ends[1], ends[2]);
  }
  if (count == -1)
    holm_infer_fail(in, "is given a step that leads away from its limit");
  holm_infer_result(in, 0, HOLM_SHAPE(count));
}

static void one_hot(HolmInference *in) {
  holm_infer_pattern(in, "*,,,");
  HolmShape indices = holm_infer_shape(in, 0);
  if (indices.is_unranked) return;
  int64_t axis = holm_infer_int(in, "axis");
  if (axis < -1) holm_infer_fail(in, "needs an 'axis' of at least -1");
  holm_infer_result(
      in, 0,
      holm_shape_insert(in->arena, indices,
                        holm_infer_axis(in, axis, indices.rank + 1),
                        holm_infer_scalar(in, 1)));
}

// A graph from before version 22 gives an unknown shape as a scalar's.
static void placeholder(HolmInference *in) {
  HolmShape given = holm_shape_of_attr(in->arena, holm_infer_attr(in, "shape"));
  if (given.rank) holm_infer_result(in, 0, given);
}

// In a model it can be fed, and its own type says with what.
static void with_default(HolmInference *in) {
  if (holm_infer_attr(in, "shape") || holm_node_is_named(in->op)) {
    holm_infer_pattern(in, "*->{shape}");
  } else {
    holm_infer_pattern(in, "S->S");
  }
}

static const HolmInferRule RULES[] = {
    {"Shape ShapeN", .infer = shape},
    {"Size", .infer = size},
    {"Rank", .infer = rank},
    {"Const HostConst", .infer = constant},
    {"Placeholder", .infer = placeholder},
    {"PlaceholderWithDefault", .infer = with_default},
    {"ImmutableConst PlaceholderV2 _ParallelConcatStart",
     .pattern = "*->{shape}"},
    {"EnsureShape", .infer = ensure_shape},
    {"Reshape", .infer = reshape},
    {"ExpandDims", .infer = expand_dims},
    {"Squeeze", .infer = squeeze},
    {"ConjugateTranspose Transpose", .infer = transpose},
    {"Fill", .infer = fill},
    {"Empty", .pattern = "*->$0"},
    {"BroadcastTo", .infer = broadcast_to},
    {"BroadcastArgs", .infer = broadcast_args},
    {"BroadcastGradientArgs", .infer = broadcast_gradient_args},
    {"Range", .infer = range},
    {"LinSpace", .pattern = ",,->#2"},
    {"OneHot", .infer = one_hot},
    {"InvertPermutation", .pattern = "n->n"},
    {"DataFormatDimMap DataFormatVecPermute", .pattern = "S->S"},
    {"UnravelIndex", .pattern = "S,n->nS"},
};

const HolmRows SHAPE_RULES = HOLM_ROWS(RULES);
