// Ops that slide a window: convolutions, pooling and patches.

#include "plugins/rules/tf_shapes/families.h"

// How a window moves. Each list has an entry for each dimension of the input.
typedef struct Window {
  size_t rank;
  size_t channels;  // The place of that dimension.
  HolmInts strides;
  HolmInts dilations;  // May be empty.
} Window;

static HolmInts check_list(HolmInference *in, HolmInts list, size_t rank,
                           const char *name) {
  if (!list.data) return list;
  if (list.size != rank)
    holm_infer_fail(in, "needs %zu %s, but has %zu", rank, name, list.size);
  for (size_t i = 0; i < list.size; i++) {
    if (list.data[i] < 1 && holm_is_known(list.data[i]))
      holm_infer_fail(in, "needs positive %s", name);
  }
  return list;
}

static Window window_of(HolmInference *in, size_t rank, HolmInts strides,
                        const char *dilations) {
  Window window = {rank,
                   has_channels_first(in) ? 1 : rank - 1,
                   check_list(in, strides, rank, "strides"),
                   {0}};
  if (dilations && holm_infer_attr(in, dilations))
    window.dilations =
        check_list(in, holm_infer_int_list(in, dilations), rank, dilations);
  return window;
}

static size_t spatial_axis(Window window, size_t index) {
  return index + (window.channels == 1 ? 2 : 1);
}

// How many places a window of `extent` has along one axis of `size`.
static int64_t count_places(HolmInference *in, Window window, size_t axis,
                            int64_t size, int64_t extent) {
  int64_t stride = int_at(window.strides, axis);
  HolmStr padding = holm_infer_str(in, "padding");
  if (!holm_is_known(extent)) return HOLM_DYNAMIC;
  if (holm_str_is(padding, "SAME"))
    return holm_size_add(holm_size_div(holm_size_sub(size, 1), stride), 1);
  if (holm_str_is(padding, "EXPLICIT")) {
    HolmInts margins = holm_infer_int_list(in, "explicit_paddings");
    if (margins.size != 2 * window.rank)
      holm_infer_fail(in, "needs %zu explicit_paddings, but has %zu",
                      2 * window.rank, margins.size);
    for (size_t i = 2 * axis; i < 2 * axis + 2; i++) {
      if (int_at(margins, i) < 0)
        holm_infer_fail(in, "needs explicit_paddings that are not negative");
      size = holm_size_add(size, int_at(margins, i));
    }
  }
  int64_t dilation = window.dilations.size ? int_at(window.dilations, axis) : 1;
  int64_t reach =
      holm_size_add(holm_size_mul(holm_size_sub(extent, 1), dilation), 1);
  int64_t room = holm_size_add(holm_size_sub(size, reach), stride);
  // TensorFlow rounds towards 0.
  return room < 0 && holm_is_known(room) && room > -stride
             ? 0
             : holm_size_div(room, stride);
}

// The shape that a filter, whose first sizes are spatial, makes of `image`.
static HolmShape slide(HolmInference *in, Window window, HolmShape image,
                       HolmShape filter, int64_t channels) {
  int64_t *dims;
  HolmShape to = holm_shape_copy(in->arena, image, &dims);
  for (size_t i = 0; i + 2 < window.rank; i++) {
    size_t axis = spatial_axis(window, i);
    dims[axis] = count_places(in, window, axis, dims[axis],
                              holm_shape_dim(filter, (int64_t)i));
  }
  dims[window.channels] = channels;
  return to;
}

static bool is_vectorized(HolmInference *in) {
  return holm_str_is(holm_infer_str(in, "data_format"), "NCHW_VECT_C");
}

// The variant is the rank. The channels may fall into groups.
static void convolution(HolmInference *in) {
  size_t rank = (size_t)in->variant;
  if (is_vectorized(in)) return;
  Window window =
      window_of(in, rank, holm_infer_int_list(in, "strides"), "dilations");
  HolmShape image = holm_infer_ranked(in, 0, rank);
  HolmShape filter = holm_infer_ranked(in, 1, rank);
  int64_t groups = filter.dims[rank - 2]
                       ? divide_evenly(in, image.dims[window.channels],
                                       filter.dims[rank - 2])
                       : 0;
  if (groups) divide_evenly(in, filter.dims[rank - 1], groups);
  holm_infer_result(in, 0,
                    slide(in, window, image, filter, filter.dims[rank - 1]));
}

static void depthwise(HolmInference *in) {
  Window window =
      window_of(in, 4, holm_infer_int_list(in, "strides"), "dilations");
  HolmShape image = holm_infer_ranked(in, 0, 4);
  HolmShape filter = holm_infer_ranked(in, 1, 4);
  int64_t depth =
      holm_infer_same_size(in, image.dims[window.channels], filter.dims[2]);
  holm_infer_result(
      in, 0,
      slide(in, window, image, filter, holm_size_mul(depth, filter.dims[3])));
}

static void dilation(HolmInference *in) {
  Window window = window_of(in, 4, holm_infer_int_list(in, "strides"), "rates");
  HolmShape image = holm_infer_ranked(in, 0, 4);
  HolmShape filter = holm_infer_ranked(in, 1, 3);
  holm_infer_result(
      in, 0,
      slide(in, window, image, filter,
            holm_infer_same_size(in, image.dims[3], filter.dims[2])));
}

// The sizes of the input are given whole, or only the spatial ones.
static void convolution_input(HolmInference *in) {
  size_t rank = (size_t)in->variant;
  Window window =
      window_of(in, rank, holm_infer_int_list(in, "strides"), "dilations");
  holm_infer_ranked(in, 1, rank);
  HolmShape given = holm_infer_as_shape(in, 0);
  int64_t *dims;
  HolmShape to = holm_shape_create(in->arena, rank, &dims);
  dims[0] = holm_infer_ranked(in, 2, rank).dims[0];
  for (size_t i = 0; given.rank == rank - 2 && i < given.rank; i++)
    dims[spatial_axis(window, i)] = given.dims[i];
  holm_infer_result(
      in, 0,
      given.rank == rank - 2 ? to : holm_infer_same_shape(in, given, to));
}

static void given_by_operand(HolmInference *in, size_t operand) {
  holm_infer_result(
      in, 0,
      holm_infer_same_shape(
          in, holm_infer_as_shape(in, operand),
          holm_shape_create(in->arena, (size_t)in->variant, NULL)));
}

static void given_by_first(HolmInference *in) { given_by_operand(in, 0); }

static void given_by_second(HolmInference *in) { given_by_operand(in, 1); }

// The variant is the rank. The sizes and the strides may be operands.
static void pool(HolmInference *in) {
  size_t rank = (size_t)in->variant;
  if (is_vectorized(in)) return;
  bool has_operands = in->num_operands == 3;
  Window window = window_of(in, rank,
                            has_operands ? holm_infer_ints(in, 2)
                                         : holm_infer_int_list(in, "strides"),
                            NULL);
  HolmInts extents = check_list(
      in,
      has_operands ? holm_infer_ints(in, 1) : holm_infer_int_list(in, "ksize"),
      rank, "window sizes");
  int64_t *dims;
  HolmShape to =
      holm_shape_copy(in->arena, holm_infer_ranked(in, 0, rank), &dims);
  for (size_t axis = 1; axis < rank; axis++) {
    if (int_at(extents, axis) != 1 || axis != window.channels)
      dims[axis] =
          count_places(in, window, axis, dims[axis], int_at(extents, axis));
  }
  for (size_t i = 0; i < in->num_results; i++) holm_infer_result(in, i, to);
}

// The variant is the rank.
static void patches(HolmInference *in) {
  size_t rank = (size_t)in->variant;
  Window window =
      window_of(in, rank, holm_infer_int_list(in, "strides"), "rates");
  HolmInts extents =
      check_list(in, holm_infer_int_list(in, "ksizes"), rank, "window sizes");
  HolmShape image = holm_infer_ranked(in, 0, rank);
  if (in->problem) return;
  HolmShape filter = {extents.data + 1, rank - 2, false};
  holm_infer_result(
      in, 0,
      slide(in, window, image, filter,
            holm_size_mul(holm_shape_size(filter), image.dims[rank - 1])));
}

static const HolmInferRule RULES[] = {
    {"Conv2D _FusedConv2D", .infer = convolution, .variant = 4},
    {"Conv3D", .infer = convolution, .variant = 5},
    {"DepthwiseConv2dNative _FusedDepthwiseConv2dNative", .infer = depthwise},
    {"Dilation2D", .infer = dilation},
    {"Dilation2DBackpropInput", .pattern = "nhwc->nhwc"},
    {"Dilation2DBackpropFilter", .pattern = "*,hwc->hwc"},
    {"Conv2DBackpropInput DepthwiseConv2dNativeBackpropInput",
     .infer = convolution_input, .variant = 4},
    {"Conv3DBackpropInputV2", .infer = convolution_input, .variant = 5},
    {"Conv2DBackpropFilter DepthwiseConv2dNativeBackpropFilter",
     .infer = given_by_second, .variant = 4},
    {"Conv3DBackpropFilterV2", .infer = given_by_second, .variant = 5},
    {"Conv2DBackpropInputV2 Conv3DBackpropInput", .pattern = "S->S"},
    {"Conv2DBackpropFilterV2 Conv3DBackpropFilter", .pattern = "*,S->S"},
    {"AvgPool MaxPool MaxPoolV2 MaxPoolWithArgmax", .infer = pool,
     .variant = 4},
    {"AvgPool3D MaxPool3D", .infer = pool, .variant = 5},
    {"AvgPoolGrad FractionalAvgPoolGrad", .infer = given_by_first,
     .variant = 4},
    {"AvgPool3DGrad", .infer = given_by_first, .variant = 5},
    {"FractionalMaxPoolGrad MaxPoolGrad MaxPoolGradV2 MaxPoolGradWithArgmax",
     .pattern = "abcd->abcd"},
    {"MaxPool3DGrad", .pattern = "abcde->abcde"},
    {"MaxPool3DGradGrad MaxPoolGradGrad MaxPoolGradGradV2",
     .pattern = "S,T,S->T"},
    {"FractionalAvgPool FractionalMaxPool", .pattern = "n__c->n__c,_,_"},
    {"ExtractImagePatches", .infer = patches, .variant = 4},
    {"ExtractVolumePatches", .infer = patches, .variant = 5},
};

const HolmRows WINDOW_RULES = HOLM_ROWS(RULES);
