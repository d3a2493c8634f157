// Ops that stand for one of XLA's, whose dimension numbers are small messages
// in wire format.

#include "plugins/rules/tf_shapes/families.h"

enum {
  CONV_KERNEL_INPUT = 3,
  CONV_KERNEL_OUTPUT = 4,
  CONV_KERNEL_SPATIAL = 6,
  CONV_INPUT_BATCH = 7,
  CONV_INPUT_FEATURE = 8,
  CONV_OUTPUT_BATCH = 9,
  CONV_OUTPUT_FEATURE = 10,
  CONV_INPUT_SPATIAL = 11,
  CONV_OUTPUT_SPATIAL = 12,
};

enum {
  GATHER_OFFSETS = 1,
  GATHER_COLLAPSED = 2,
  GATHER_INDEX_VECTOR = 4,
  GATHER_BATCHING = 5
};

enum {
  DOT_CONTRACTING = 1,
  DOT_BATCH = 3
};  // Of the left side. The right's is next.

static uint64_t take_varint(HolmStr *bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0; bytes->size; shift += 7) {
    uint8_t byte = (uint8_t)*bytes->data++;
    bytes->size--;
    if (shift < 64) value |= (uint64_t)(byte & 0x7f) << shift;
    if (byte < 0x80) break;
  }
  return value;
}

// The values of one field, packed or not. Every field holds integers.
static HolmInts numbers(HolmInference *in, uint64_t field) {
  HOLM_LIST(int64_t) values = {0};
  for (HolmStr rest = holm_infer_str(in, "dimension_numbers"); rest.size;) {
    uint64_t tag = take_varint(&rest);
    uint64_t value = take_varint(&rest);
    HolmStr packed = {rest.data,
                      tag & 7 ? (value < rest.size ? value : rest.size) : 0};
    rest = (HolmStr){rest.data + packed.size, rest.size - packed.size};
    if (tag == field << 3) HOLM_PUSH(in->arena, &values, (int64_t)value);
    while (tag >> 3 == field && packed.size)
      HOLM_PUSH(in->arena, &values, (int64_t)take_varint(&packed));
  }
  return (HolmInts){values.data, values.size};
}

static int64_t number(HolmInference *in, uint64_t field) {
  HolmInts values = numbers(in, field);
  return values.size ? values.data[values.size - 1] : 0;
}

static bool contains(HolmInts list, size_t value) {
  for (size_t i = 0; i < list.size; i++) {
    if (list.data[i] == (int64_t)value) return true;
  }
  return false;
}

static int64_t dilated(int64_t size, int64_t dilation) {
  return size
             ? holm_size_add(holm_size_mul(holm_size_sub(size, 1), dilation), 1)
             : 0;
}

// The operands that say how a window moves.
typedef struct Motion {
  size_t strides;
  size_t padding;
  size_t base_dilations;
  size_t window_dilations;
} Motion;

static int64_t count_places(HolmInference *in, Motion motion, size_t index,
                            int64_t size, int64_t extent) {
  HolmInts padding = holm_infer_ints(in, motion.padding);
  size =
      dilated(size, int_at(holm_infer_ints(in, motion.base_dilations), index));
  size = holm_size_add(size, holm_size_add(int_at(padding, 2 * index),
                                           int_at(padding, 2 * index + 1)));
  int64_t room = holm_size_sub(
      size, dilated(extent, int_at(holm_infer_ints(in, motion.window_dilations),
                                   index)));
  if (holm_is_known(room) && room < 0) return 0;
  return holm_size_add(
      holm_size_div(room, int_at(holm_infer_ints(in, motion.strides), index)),
      1);
}

static HolmShape with_size(HolmInference *in, HolmShape shape, int64_t axis,
                           int64_t size) {
  return holm_shape_with(in->arena, shape, (size_t)axis, size);
}

static void convolution(HolmInference *in) {
  HolmShape image = holm_infer_at_least(in, 0, 3);
  HolmShape kernel = holm_infer_at_least(in, 1, 3);
  HolmShape to =
      holm_infer_same_shape(in, same_rank(in, image), same_rank(in, kernel));
  holm_infer_pattern(in, "*,*,n,n2,n,n,");
  int64_t groups = holm_infer_scalar(in, 6);
  if (holm_is_known(groups) && groups < 1)
    holm_infer_fail(in, "needs a positive number of feature groups");
  holm_infer_same_size(
      in, holm_shape_dim(image, number(in, CONV_INPUT_FEATURE)),
      holm_size_mul(holm_shape_dim(kernel, number(in, CONV_KERNEL_INPUT)),
                    groups));
  int64_t features = holm_shape_dim(kernel, number(in, CONV_KERNEL_OUTPUT));
  divide_evenly(in, features, groups);
  int64_t batch_groups = holm_infer_attr(in, "batch_group_count")
                             ? holm_infer_int(in, "batch_group_count")
                             : 1;
  to = with_size(in, to, number(in, CONV_OUTPUT_FEATURE), features);
  to = with_size(
      in, to, number(in, CONV_OUTPUT_BATCH),
      divide_evenly(in, holm_shape_dim(image, number(in, CONV_INPUT_BATCH)),
                    batch_groups));
  HolmInts inputs = numbers(in, CONV_INPUT_SPATIAL);
  HolmInts extents = numbers(in, CONV_KERNEL_SPATIAL);
  HolmInts outputs = numbers(in, CONV_OUTPUT_SPATIAL);
  for (size_t i = 0; i < inputs.size && i < extents.size && i < outputs.size;
       i++)
    to = with_size(in, to, outputs.data[i],
                   count_places(in, (Motion){2, 3, 4, 5}, i,
                                holm_shape_dim(image, inputs.data[i]),
                                holm_shape_dim(kernel, extents.data[i])));
  holm_infer_result(in, 0, to);
}

static void reduce_window(HolmInference *in) {
  holm_infer_pattern(in, "*,,n,n,n,n,n2");
  int64_t *dims;
  HolmShape to = holm_shape_copy(in->arena, holm_infer_shape(in, 0), &dims);
  for (size_t i = 0; i < to.rank; i++)
    dims[i] = count_places(in, (Motion){3, 6, 4, 5}, i, dims[i],
                           int_at(holm_infer_ints(in, 2), i));
  holm_infer_result(in, 0, to);
}

// The dimensions of `shape` that neither list has.
static HolmShape others(HolmInference *in, HolmShape shape, HolmInts a,
                        HolmInts b) {
  for (size_t i = shape.rank; i--;) {
    if (contains(a, i) || contains(b, i))
      shape = holm_shape_remove(in->arena, shape, i);
  }
  return shape;
}

static void gather(HolmInference *in) {
  HolmShape slice =
      others(in, holm_infer_as_shape(in, 2), numbers(in, GATHER_COLLAPSED),
             numbers(in, GATHER_BATCHING));
  HolmShape to = holm_shape_remove(in->arena, holm_infer_shape(in, 1),
                                   (size_t)number(in, GATHER_INDEX_VECTOR));
  HolmInts offsets = numbers(in, GATHER_OFFSETS);
  for (size_t i = 0; i < offsets.size; i++)
    to = holm_shape_insert(in->arena, to, (size_t)offsets.data[i],
                           holm_shape_dim(slice, (int64_t)i));
  holm_infer_result(in, 0, to);
}

static void dot(HolmInference *in) {
  HolmShape to = HOLM_SCALAR;
  HolmInts batch = numbers(in, DOT_BATCH);
  for (size_t i = 0; i < batch.size; i++)
    to = holm_shape_insert(
        in->arena, to, i,
        holm_shape_dim(holm_infer_shape(in, 0), batch.data[i]));
  for (size_t side = 0; side < 2; side++)
    to = holm_shape_concat(in->arena, to,
                           others(in, holm_infer_shape(in, side),
                                  numbers(in, DOT_CONTRACTING + side),
                                  numbers(in, DOT_BATCH + side)));
  holm_infer_result(in, 0, to);
}

static void set_dynamic_size(HolmInference *in) {
  HolmShape from = holm_infer_shape(in, 0);
  int64_t axis = holm_infer_scalar(in, 1);
  holm_infer_result(
      in, 0,
      axis < 0 ? same_rank(in, from) : with_size(in, from, axis, HOLM_DYNAMIC));
}

static const HolmInferRule RULES[] = {
    {"XlaConv XlaConvV2", .infer = convolution},
    {"XlaReduceWindow", .infer = reduce_window},
    {"XlaGather", .infer = gather},
    {"XlaDot XlaDotV2", .infer = dot},
    {"XlaSetDynamicDimensionSize", .infer = set_dynamic_size},
    {"XlaScatter XlaSelectAndScatter XlaSetBound", .pattern = "S->S"},
};

const HolmRows XLA_RULES = HOLM_ROWS(RULES);
