#include "plugins/passes/shipping/fold_batch_norms/channels.h"

#include <math.h>

#include "holm/sdk/match.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/signature.h"
#include "holm/strings.h"

static const struct {
  const char *op;
  char sign;
} SIGNS[] = {{"tf.Add", '+'}, {"tf.AddV2", '+'}, {"tf.BiasAdd", '+'},
             {"tf.Sub", '-'}, {"tf.Mul", '*'},   {"tf.RealDiv", '/'}};

static int64_t size_at(HolmShape shape, size_t axis) {
  return holm_shape_dim(shape, -1 - (int64_t)axis);
}

size_t channels_axis_of(const HolmOp *op) {
  HolmStr format = holm_attr_as_str(holm_tf_attr(op, "data_format"));
  return holm_str_starts_with(format, "NC") ? format.size - 2 : 0;
}

// Whether a constant leaves a tensor of `shape` as large as it is.
static bool has_channels(HolmShape shape, HolmShape constant,
                         Channels channels) {
  if (!constant.rank) return true;
  return !shape.is_unranked && shape.rank >= constant.rank &&
         (channels.count == 1 ||
          size_at(shape, channels.axis) == (int64_t)channels.count);
}

static bool read_constant(HolmArena *arena, const HolmOp *op, Step *step) {
  HolmTensor tensor;
  if (!holm_value_tensor(arena, holm_op_operand(op, !step->input), &tensor) ||
      !holm_tensor_is_float(&tensor) || !tensor.count ||
      tensor.count > MAX_CHANNELS)
    return false;
  Channels *channels = &step->constant;
  *channels = (Channels){.count = tensor.count};
  while (tensor.count > 1 && size_at(tensor.shape, channels->axis) == 1)
    channels->axis++;
  if (tensor.count > 1 &&
      size_at(tensor.shape, channels->axis) != (int64_t)tensor.count)
    return false;
  HolmShape shape =
      weights_result_shape(arena, holm_op_operand(op, step->input));
  if (!holm_op_is(op, "tf.BiasAdd")) {
    if (!has_channels(shape, tensor.shape, *channels)) return false;
  } else if (channels_axis_of(op)) {
    if (shape.is_unranked || shape.rank < 2) return false;
    channels->axis = shape.rank - 2;
  }
  channels->values = HOLM_NEW(arena, double, tensor.count);
  for (size_t i = 0; i < tensor.count; i++)
    channels->values[i] = holm_tensor_real(&tensor, i);
  return true;
}

bool channels_read_step(HolmArena *arena, const HolmOp *op, Step *step) {
  *step = (Step){0};
  if (holm_op_num_operands(op) != 2) return false;
  for (size_t i = 0; i < HOLM_COUNT(SIGNS); i++) {
    if (holm_op_is(op, SIGNS[i].op)) step->sign = SIGNS[i].sign;
  }
  if (!step->sign) return false;
  step->input = (step->sign == '*' ||
                 (step->sign == '+' && !holm_op_is(op, "tf.BiasAdd"))) &&
                holm_value_constant(holm_op_operand(op, 0));
  return read_constant(arena, op, step);
}

bool channels_combine(HolmArena *arena, Channels a, char sign, Channels b,
                      Channels *result) {
  if (a.count > 1 && b.count > 1 && (a.count != b.count || a.axis != b.axis))
    return false;
  Channels both = a.count > 1 ? a : b;
  both.values = HOLM_NEW(arena, double, both.count);
  for (size_t i = 0; i < both.count; i++) {
    double x = a.values[i % a.count], y = b.values[i % b.count];
    if (sign == '/' && !y) return false;
    both.values[i] = sign == '+' ? x + y : sign == '*' ? x * y : x / y;
    if (!isfinite(both.values[i])) return false;
  }
  *result = both;
  return true;
}

const HolmAttr *channels_to_attr(HolmArena *arena, Channels channels,
                                 const HolmType *element, bool as_vector) {
  size_t rank = channels.count > 1 ? channels.axis + 1 : 0;
  int64_t *dims;
  HolmShape shape = holm_shape_create(arena, as_vector ? 1 : rank, &dims);
  for (size_t i = 0; i < shape.rank; i++)
    dims[i] = i ? 1 : (int64_t)channels.count;
  HolmTensor tensor;
  holm_tensor_describe(element, shape, &tensor);
  holm_tensor_allocate(arena, &tensor);
  for (size_t i = 0; i < channels.count; i++)
    holm_tensor_set_real(&tensor, i, channels.values[i]);
  return holm_tensor_to_attr(&tensor);
}

// The elements after a channel's are as many on both sides.
static bool reshape_keeps(HolmShape from, HolmShape to, Channels *channels) {
  if (channels->count == 1) return true;
  int64_t inner =
      holm_shape_size(holm_shape_from(to, (int64_t)(to.rank - channels->axis)));
  int64_t passed = 1;
  for (size_t axis = 0; holm_is_known(inner) && axis < from.rank; axis++) {
    if (passed == inner && size_at(from, axis) == (int64_t)channels->count) {
      channels->axis = axis;
      return true;
    }
    passed = holm_size_mul(passed, size_at(from, axis));
  }
  return false;
}

bool channels_pass_through(const HolmOp *op, Channels *channels) {
  if (holm_op_is(op, "tf.Identity")) return true;
  if (holm_op_is(op, "tf.BatchToSpaceND")) {
    HolmShape blocks = holm_value_shape(holm_op_operand(op, 1));
    HolmShape result = holm_value_shape(holm_op_result(op, 0));
    return !result.is_unranked && holm_shape_is_static(blocks) &&
           (int64_t)(result.rank - channels->axis) >
               holm_shape_size(blocks) + 1;
  }
  return holm_words_contain(holm_str("tf.ExpandDims tf.Reshape tf.Squeeze"),
                            holm_op_name(op)) &&
         reshape_keeps(holm_value_shape(holm_op_operand(op, 0)),
                       holm_value_shape(holm_op_result(op, 0)), channels);
}
