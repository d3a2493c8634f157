// The ops whose channels are each a product with their own part of the weights.

#include <math.h>

#include "holm/computed.h"
#include "holm/sdk/match.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/signature.h"
#include "holm/source.h"
#include "holm/strings.h"
#include "plugins/passes/shipping/fold_batch_norms/channels.h"

// The weights are runs of `run` elements, which belong to the channels in turn.
typedef struct Layout {
  size_t count;
  size_t run;
  size_t axis;  // Of the channels in the result.
  size_t rank;  // Of the result, or 0 if only the input tells.
} Layout;

static bool is_among(const HolmOp *op, const char *names) {
  return holm_words_contain(holm_str(names), holm_op_name(op));
}

static bool read_layout(const HolmOp *op, Layout *layout) {
  const HolmAttr *weights = op && holm_op_num_operands(op) >= 2
                                ? holm_value_constant(holm_op_operand(op, 1))
                                : NULL;
  if (holm_attr_kind(weights) != HOLM_ATTR_DENSE) return false;
  HolmShape shape = holm_type_shape(holm_attr_type(weights));
  if (shape.rank < 2 || holm_shape_num_elements(shape) <= 0) return false;
  size_t last = (size_t)shape.dims[shape.rank - 1],
         before = (size_t)shape.dims[shape.rank - 2];
  Layout straight = {last, 1, channels_axis_of(op), shape.rank};
  Layout flipped = {before, last, straight.axis, shape.rank};
  if (is_among(op, "tf.Conv2D tf.Conv3D")) {
    *layout = straight;
  } else if (is_among(op, "tf.Conv2DBackpropInput tf.Conv3DBackpropInputV2")) {
    *layout = flipped;
    return holm_shape_dim(holm_value_shape(holm_op_result(op, 0)),
                          -1 - (int64_t)layout->axis) == (int64_t)before;
  } else if (holm_op_is(op, "tf.DepthwiseConv2dNative")) {
    *layout = straight;
    layout->count *= before;
  } else if (holm_op_is(op, "tf.MatMul")) {
    *layout =
        holm_attr_is_true(holm_op_attr(op, "transpose_b")) ? flipped : straight;
  } else if (is_among(op, "tf.BatchMatMul tf.BatchMatMulV2")) {
    *layout = holm_attr_is_true(holm_op_attr(op, "adj_y")) ? flipped : straight;
    layout->rank = 0;
  } else {
    return false;
  }
  return true;
}

static bool fits(Layout layout, Channels channels) {
  return channels.count == layout.count &&
         (layout.count == 1 || channels.axis == layout.axis);
}

HolmShape weights_result_shape(HolmArena *arena, const HolmValue *value) {
  const HolmOp *op = holm_value_producer(value);
  if (holm_op_is(op, "tf.BiasAdd"))
    op = holm_value_producer(holm_op_operand(op, 0));
  Layout layout;
  if (!holm_value_shape(value).is_unranked || !read_layout(op, &layout) ||
      layout.rank <= layout.axis)
    return holm_value_shape(value);
  return holm_shape_with(arena, holm_shape_create(arena, layout.rank, NULL),
                         layout.rank - 1 - layout.axis, (int64_t)layout.count);
}

const char *weights_bias_format(const HolmOp *op, Channels terms) {
  Layout layout;
  if (!read_layout(op, &layout) || !fits(layout, terms)) return NULL;
  return layout.axis ? "NCHW" : "NHWC";
}

// Numbers that are multiplied all at once, as every 64-bit processor can. Wider
// ones gain nothing, as the time goes to memory.
typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Mask __attribute__((vector_size(16)));
enum { WIDTH = sizeof(Floats) / sizeof(float) };

// Float weights that are scaled only as they are written, and so never copied.
typedef struct Recipe {
  const char *weights;  // They may lie anywhere in a file.
  size_t period;
  float factors[];  // One for each weight of a period.
} Recipe;

static Floats load(const char *from, size_t index) {
  Floats floats;
  memcpy(&floats, from + index * sizeof(float), sizeof floats);
  return floats;
}

static float load_one(const char *from, size_t index) {
  float value;
  memcpy(&value, from + index * sizeof value, sizeof value);
  return value;
}

// Only a finite number times 0 is 0.
static bool has_finite_products(const Recipe *recipe, size_t count) {
  const char *factors = (const char *)recipe->factors;
  Mask is_finite = {-1, -1, -1, -1};
  for (size_t at = 0; at < count; at += recipe->period) {
    size_t i = 0;
    for (; i + WIDTH <= recipe->period; i += WIDTH)
      is_finite &= load(recipe->weights, at + i) * load(factors, i) * 0 == 0;
    for (; i < recipe->period; i++) {
      if (!isfinite(load_one(recipe->weights, at + i) * recipe->factors[i]))
        return false;
    }
  }
  return is_finite[0] && is_finite[1] && is_finite[2] && is_finite[3];
}

static void scale_row(const char *from, const float *factors, size_t count,
                      float *to) {
  size_t i = 0;
  for (; i + WIDTH <= count; i += WIDTH) {
    Floats products = load(from, i) * load((const char *)factors, i);
    memcpy(to + i, &products, sizeof products);
  }
  for (; i < count; i++) to[i] = load_one(from, i) * factors[i];
}

static void compute_products(const void *data, size_t offset, size_t size,
                             char *out) {
  const Recipe *recipe = data;
  size_t first = offset / sizeof(float) % recipe->period;
  for (size_t at = 0; at < size; first = 0) {
    size_t count = recipe->period - first, left = (size - at) / sizeof(float);
    if (count > left) count = left;
    scale_row(recipe->weights + offset + at, recipe->factors + first, count,
              (float *)(out + at));
    at += count * sizeof(float);
  }
}

static const HolmAttr *scale_floats(HolmArena *arena, const HolmTensor *from,
                                    Layout layout, Channels factors) {
  size_t period = layout.count * layout.run;
  size_t size = sizeof(Recipe) + period * sizeof(float);
  Recipe *recipe = holm_arena_alloc(arena, 1, size);
  recipe->weights = from->data;
  recipe->period = period;
  for (size_t i = 0; i < period; i++)
    recipe->factors[i] = (float)factors.values[i / layout.run % factors.count];
  if (!has_finite_products(recipe, from->count)) return NULL;
  return holm_attr_dense_computed(holm_type_tensor(from->element, from->shape),
                                  compute_products,
                                  (HolmStr){(const char *)recipe, size});
}

static bool scale_any(const HolmTensor *from, Layout layout, Channels factors,
                      HolmTensor *to) {
  for (size_t i = 0; i < from->count; i++) {
    holm_tensor_set_real(to, i,
                         holm_tensor_real(from, i) *
                             factors.values[i / layout.run % factors.count]);
    if (!isfinite(holm_tensor_real(to, i))) return false;
  }
  return true;
}

// The old weights come back from their file if anything still reads them.
static void release(const HolmOp *op, const HolmTensor *tensor) {
  HolmStr bytes = {tensor->data, holm_tensor_num_bytes(tensor)};
  const HolmSource *file = holm_source_mapping(holm_op_context(op), bytes);
  if (!file) return;
  size_t begin = (size_t)(bytes.data - holm_source_bytes(file).data);
  holm_source_release(file, begin, begin + bytes.size);
}

const HolmAttr *weights_scale(HolmArena *arena, const HolmOp *op,
                              Channels factors) {
  Layout layout;
  HolmTensor from, to;
  if (!read_layout(op, &layout) ||
      (factors.count > 1 && !fits(layout, factors)) ||
      !holm_value_tensor(arena, holm_op_operand(op, 1), &from) ||
      !holm_tensor_is_float(&from) ||
      (from.is_splat && from.count > MAX_CHANNELS))
    return NULL;
  if (from.kind == HOLM_ELEMENT_FLOAT && from.element_size == sizeof(float) &&
      !from.is_splat)
    return scale_floats(arena, &from, layout, factors);
  holm_tensor_describe(from.element, from.shape, &to);
  holm_tensor_allocate(arena, &to);
  bool is_finite = scale_any(&from, layout, factors, &to);
  release(op, &from);
  return is_finite ? holm_tensor_to_attr(&to) : NULL;
}
