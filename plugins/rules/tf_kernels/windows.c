// Convolutions and pooling of images, with the channels first or last.

#include <math.h>

#include "plugins/rules/tf_kernels/families.h"
#include "plugins/rules/tf_kernels/fused.h"
#include "plugins/rules/tf_kernels/gemm.h"
#include "plugins/rules/tf_kernels/numbers.h"

// How a window moves along the height or the width.
typedef struct Motion {
  int64_t size;    // Of the image.
  int64_t places;  // Of the window, which is the size of the result.
  int64_t extent;
  int64_t stride;
  int64_t dilation;
  int64_t margin;  // Before the image.
} Motion;

typedef struct Window {
  const HolmTensor *image;
  HolmTensor *result;
  bool has_channels_first;
  Motion motions[2];
  size_t num_taps;    // The elements of the window in one channel.
  size_t num_pixels;  // Of the result, in all batches.
} Window;

static int64_t entry(HolmFolding *fold, const char *name, size_t index) {
  HolmInts list = holm_infer_int_list(fold->inference, name);
  return index < list.size ? list.data[index] : 1;
}

static size_t channels_of(const Window *window, const HolmTensor *tensor) {
  return (size_t)tensor->shape.dims[window->has_channels_first ? 1 : 3];
}

static int64_t find_margin(HolmFolding *fold, const Motion *motion,
                           size_t axis) {
  HolmStr padding = holm_infer_str(fold->inference, "padding");
  if (holm_str_is(padding, "EXPLICIT"))
    return entry(fold, "explicit_paddings", 2 * axis);
  int64_t lack = (motion->places - 1) * motion->stride +
                 (motion->extent - 1) * motion->dilation + 1 - motion->size;
  return holm_str_is(padding, "SAME") && lack > 0 ? lack / 2 : 0;
}

// `filter` has the spatial sizes first, or is NULL for a pooling.
static bool open_window(HolmFolding *fold, const HolmTensor *filter,
                        Window *window) {
  const HolmTensor *image = &fold->operands[0];
  HolmShape shape = holm_fold_shape(fold, 0);
  if (!holm_shape_has_rank(shape, 4) || holm_shape_size(shape) <= 0 ||
      !holm_tensor_is_float(image) || !image->count)
    return false;
  if (holm_infer_int_list(fold->inference, "explicit_paddings").size &&
      !holm_str_is(holm_infer_str(fold->inference, "padding"), "EXPLICIT"))
    return false;
  *window = (Window){image, .has_channels_first = has_channels_first(fold),
                     .num_taps = 1, .num_pixels = (size_t)shape.dims[0]};
  size_t first = window->has_channels_first ? 2 : 1;
  for (size_t axis = 0; axis < 4; axis++) {
    Motion motion = {image->shape.dims[axis], shape.dims[axis],
                     entry(fold, "ksize", axis), entry(fold, "strides", axis),
                     .dilation = entry(fold, "dilations", axis)};
    if (axis - first >= 2) {
      if (motion.extent != 1 || motion.stride != 1 || motion.dilation != 1)
        return false;
      continue;
    }
    if (filter) motion.extent = filter->shape.dims[axis - first];
    if (motion.extent < 1 || motion.extent > INT32_MAX) return false;
    motion.margin = find_margin(fold, &motion, axis);
    window->motions[axis - first] = motion;
    window->num_taps *= (size_t)motion.extent;
    window->num_pixels *= (size_t)motion.places;
  }
  double steps =
      filter ? (double)filter->count
             : (double)window->num_taps * (double)channels_of(window, image);
  if (!holm_fold_affords(fold, steps * (double)window->num_pixels))
    return false;
  window->result = holm_fold_result(fold, 0);
  return window->result != NULL;
}

// The channels of a pixel in an image of `area` pixels.
static Line channels_at(const Window *window, const HolmTensor *tensor,
                        int64_t area, int64_t pixel) {
  int64_t channels = (int64_t)channels_of(window, tensor);
  return window->has_channels_first
             ? (Line){pixel / area * area * channels + pixel % area, area}
             : (Line){pixel * channels, 1};
}

// Reads `count` channels from `first` on, under one tap of the window at one
// pixel of the result. Returns false if that is in the margin.
static bool read_tap(const Window *window, size_t pixel, size_t tap,
                     size_t first, size_t count, double *values) {
  const Motion *down = &window->motions[0];
  const Motion *across = &window->motions[1];
  int64_t line = (int64_t)pixel / across->places;
  int64_t y = line % down->places * down->stride - down->margin +
              (int64_t)tap / across->extent * down->dilation;
  int64_t x = (int64_t)pixel % across->places * across->stride -
              across->margin + (int64_t)tap % across->extent * across->dilation;
  if (y < 0 || y >= down->size || x < 0 || x >= across->size) return false;
  Line channels =
      channels_at(window, window->image, down->size * across->size,
                  (line / down->places * down->size + y) * across->size + x);
  channels.start += (int64_t)first * channels.step;
  load_reals(window->image, channels, count, values);
  return true;
}

static void write_pixel(const Window *window, size_t pixel, size_t first,
                        size_t count, const double *values) {
  Line channels = channels_at(
      window, window->result,
      window->motions[0].places * window->motions[1].places, (int64_t)pixel);
  channels.start += (int64_t)first * channels.step;
  store_reals(window->result, channels, count, values);
}

// Multiplies the patches under some pixels at a time with one group's filters.
static void convolve_group(HolmArena *arena, const Window *window,
                           const HolmTensor *filter, size_t group,
                           size_t num_groups) {
  enum { PIXELS = 64 };
  size_t depth = (size_t)filter->shape.dims[2];
  size_t width = (size_t)filter->shape.dims[3] / num_groups;
  size_t size = window->num_taps * depth;
  Matrix weights = {HOLM_NEW(arena, double, size *width), size, width};
  for (size_t i = 0; i < size; i++)
    load_reals(filter, line_from((i * num_groups + group) * width), width,
               &weights.data[i * width]);
  Matrix patches = {HOLM_NEW(arena, double, PIXELS *size), 0, size};
  double *sums = HOLM_NEW(arena, double, PIXELS *width);
  for (size_t done = 0; done < window->num_pixels; done += PIXELS) {
    size_t left = window->num_pixels - done;
    patches.rows = left < PIXELS ? left : PIXELS;
    for (size_t i = 0; i < patches.rows * window->num_taps; i++) {
      double *values = &patches.data[i * depth];
      if (!read_tap(window, done + i / window->num_taps, i % window->num_taps,
                    group * depth, depth, values))
        memset(values, 0, depth * sizeof *values);
    }
    multiply_matrices(sums, patches, weights);
    for (size_t i = 0; i < patches.rows; i++)
      write_pixel(window, done + i, group * width, width, &sums[i * width]);
  }
}

static bool convolution(HolmFolding *fold) {
  const HolmTensor *filter = &fold->operands[1];
  Window window;
  if (!filter->count || !open_window(fold, filter, &window)) return false;
  size_t num_groups =
      channels_of(&window, window.image) / (size_t)filter->shape.dims[2];
  for (size_t group = 0; group < num_groups; group++) {
    HolmArena *arena = holm_arena_create();
    convolve_group(arena, &window, filter, group, num_groups);
    holm_arena_destroy(arena);
  }
  return true;
}

static bool depthwise(HolmFolding *fold) {
  const HolmTensor *filter = &fold->operands[1];
  Window window;
  if (!filter->count || !open_window(fold, filter, &window)) return false;
  if (window.motions[0].stride != window.motions[1].stride) return false;
  size_t depth = (size_t)filter->shape.dims[2];
  size_t copies = (size_t)filter->shape.dims[3];
  const double *weights = all_reals(fold->arena, filter);
  double *values = HOLM_NEW(fold->arena, double, depth);
  double *sums = HOLM_NEW(fold->arena, double, depth *copies);
  for (size_t pixel = 0; pixel < window.num_pixels; pixel++) {
    memset(sums, 0, depth * copies * sizeof *sums);
    for (size_t tap = 0; tap < window.num_taps; tap++) {
      if (!read_tap(&window, pixel, tap, 0, depth, values)) continue;
      const double *weight = &weights[tap * depth * copies];
      for (size_t i = 0; i < depth; i++) {
        for (size_t j = 0; j < copies; j++)
          sums[i * copies + j] += values[i] * *weight++;
      }
    }
    write_pixel(&window, pixel, 0, depth * copies, sums);
  }
  return true;
}

static bool fused_convolution(HolmFolding *fold) {
  return !has_channels_first(fold) && convolution(fold) &&
         apply_fused_ops(fold);
}

// The data say whether it takes the mean. The margin counts for nothing.
static bool pool(HolmFolding *fold) {
  bool is_mean = *(const bool *)fold->data;
  Window window;
  if (!open_window(fold, NULL, &window)) return false;
  size_t depth = channels_of(&window, window.image);
  double *values = HOLM_NEW(fold->arena, double, depth);
  double *totals = HOLM_NEW(fold->arena, double, depth);
  for (size_t pixel = 0; pixel < window.num_pixels; pixel++) {
    size_t count = 0;
    for (size_t tap = 0; tap < window.num_taps; tap++) {
      if (!read_tap(&window, pixel, tap, 0, depth, count ? values : totals))
        continue;
      for (size_t i = 0; count && i < depth; i++)
        totals[i] =
            is_mean ? totals[i] + values[i] : greater_of(totals[i], values[i]);
      count++;
    }
    if (!count) return false;
    for (size_t i = 0; is_mean && i < depth; i++) totals[i] /= (double)count;
    write_pixel(&window, pixel, 0, depth, totals);
  }
  return true;
}

static const HolmKernel KERNELS[] = {
    {"Conv2D", convolution, .is_costly = true},
    {"_FusedConv2D", fused_convolution, .is_costly = true},
    {"DepthwiseConv2dNative", depthwise, .is_costly = true},
    {"AvgPool", pool, .data = &(const bool){true}},
    {"MaxPool", pool, .data = &(const bool){false}},
};

const HolmRows WINDOW_KERNELS = HOLM_ROWS(KERNELS);
