// Ops that tell a shape, make a tensor of one, or give a tensor another.

#include "plugins/rules/tf_kernels/families.h"
#include "plugins/rules/tf_kernels/numbers.h"

// The shape rule has worked out the elements.
static bool inferred(HolmFolding *fold) {
  for (size_t i = 0; i < fold->num_results; i++) {
    HolmTensor *y = holm_fold_result(fold, i);
    HolmInts ints = fold->inference->results[i].ints;
    if (!y || ints.size != y->count) return false;
    for (size_t j = 0; j < y->count; j++) {
      holm_tensor_set_int(y, j, ints.data[j]);
      if (!holm_is_known(ints.data[j]) || holm_tensor_int(y, j) != ints.data[j])
        return false;
    }
  }
  return true;
}

static bool same_elements(HolmFolding *fold) {
  return holm_fold_forward(fold, 0, &fold->operands[0]);
}

static bool fill(HolmFolding *fold) {
  return holm_fold_forward(fold, 0, &fold->operands[1]);
}

static bool zeros(HolmFolding *fold) {
  return holm_fold_result_splat(fold, 0) != NULL;
}

static bool ones(HolmFolding *fold) {
  HolmTensor *y = holm_fold_result_splat(fold, 0);
  if (!y || y->kind == HOLM_ELEMENT_STRING) return false;
  if (is_integral(y)) {
    store_wide(y, 0, 1);
  } else {
    store_real(y, 0, 1);
  }
  return true;
}

static double rounded(HolmTensor *y, size_t index, double value) {
  store_real(y, index, value);
  return load_real(y, index);
}

static bool range(HolmFolding *fold) {
  const HolmTensor *start = &fold->operands[0];
  const HolmTensor *step = &fold->operands[2];
  HolmTensor *y = holm_fold_result(fold, 0);
  for (size_t i = 0; y && i < y->count; i++) {
    if (is_integral(y)) {
      store_wide(y, i, load_wide(start, 0) + (Wide)i * load_wide(step, 0));
    } else {
      double distance = rounded(y, i, (double)i * load_real(step, 0));
      store_real(y, i,
                 i ? load_real(start, 0) + distance : load_real(start, 0));
    }
  }
  return y != NULL;
}

static bool lin_space(HolmFolding *fold) {
  double start = load_real(&fold->operands[0], 0);
  double stop = load_real(&fold->operands[1], 0);
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || !y->count) return false;
  size_t last = y->count - 1;
  double step = rounded(y, 0, rounded(y, 0, stop - start) / (double)last);
  for (size_t i = 1; i < last; i++)
    store_real(y, i, start + rounded(y, i, step * (double)i));
  store_real(y, last, stop);
  store_real(y, 0, start);
  return true;
}

static bool one_hot(HolmFolding *fold) {
  const HolmTensor *indices = &fold->operands[0];
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y) return false;
  Around at = around(
      y->shape, axis_in(y->shape, holm_infer_int(fold->inference, "axis")));
  for (size_t i = 0; i < y->count; i++) {
    size_t index = i / (at.size * at.inner) * at.inner + i % at.inner;
    bool is_hot = load_wide(indices, index) == i / at.inner % at.size;
    holm_tensor_copy(y, i, &fold->operands[is_hot ? 2 : 3], 0, 1);
  }
  return true;
}

static bool invert_permutation(HolmFolding *fold) {
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y) return false;
  bool *is_taken = HOLM_NEW(fold->arena, bool, y->count);
  for (size_t i = 0; i < y->count; i++) {
    size_t place = (size_t)holm_tensor_int(&fold->operands[0], i);
    if (place >= y->count || is_taken[place]) return false;
    is_taken[place] = true;
    store_wide(y, place, i);
  }
  return true;
}

// Where each part starts. The parts differ only along the axis.
static bool concat_offset(HolmFolding *fold) {
  const HolmTensor *parts = &fold->operands[1];
  size_t axis =
      axis_from(&fold->operands[0], (HolmShape){NULL, parts->count, false});
  if (axis == SIZE_MAX || fold->num_results != fold->num_operands - 1)
    return false;
  Wide offset = 0;
  for (size_t i = 0; i < fold->num_results; i++) {
    HolmTensor *y = holm_fold_result(fold, i);
    if (!y) return false;
    for (size_t j = 0; j < y->count; j++) {
      if (j != axis && compare_elements(parts, j, &parts[i], j) != EQUAL)
        return false;
    }
    store_wide(y, axis, offset);
    offset += load_wide(&parts[i], axis);
  }
  return true;
}

// The formats of an op that converts between two, if they have the same four
// or five letters.
static bool find_formats(HolmFolding *fold, HolmStr *from, HolmStr *to) {
  *from = holm_infer_str(fold->inference, "src_format");
  *to = holm_infer_str(fold->inference, "dst_format");
  for (size_t i = 0; i < from->size; i++) {
    if (!memchr(to->data, from->data[i], to->size) ||
        memchr(from->data, from->data[i], i))
      return false;
  }
  return from->size == to->size && (from->size == 4 || from->size == 5);
}

static size_t place_in(HolmStr format, char letter) {
  return (size_t)((const char *)memchr(format.data, letter, format.size) -
                  format.data);
}

static bool map_dimensions(HolmFolding *fold) {
  HolmStr from;
  HolmStr to;
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || !find_formats(fold, &from, &to)) return false;
  for (size_t i = 0; i < y->count; i++) {
    size_t axis = axis_in((HolmShape){NULL, from.size, false},
                          holm_tensor_int(&fold->operands[0], i));
    if (axis == SIZE_MAX) return false;
    store_wide(y, i, place_in(to, from.data[axis]));
  }
  return true;
}

static bool permute_dimensions(HolmFolding *fold) {
  HolmStr from;
  HolmStr to;
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || !find_formats(fold, &from, &to)) return false;
  size_t width = y->shape.rank == 2 ? 2 : 1;
  if (y->shape.rank != width || y->count != from.size * width ||
      (size_t)y->shape.dims[0] != from.size)
    return false;
  for (size_t i = 0; i < from.size; i++)
    holm_tensor_copy(y, place_in(to, from.data[i]) * width, &fold->operands[0],
                     i * width, width);
  return true;
}

// An identity has no kernel: it places a value, or marks it for a gradient.
static const HolmKernel KERNELS[] = {
    {"BroadcastArgs BroadcastGradientArgs Rank Shape ShapeN Size",
     .fold = inferred},
    {"EnsureShape ExpandDims Reshape Squeeze", .fold = same_elements},
    {"Fill", .fold = fill},
    {"ZerosLike", .fold = zeros},
    {"OnesLike", .fold = ones},
    {"Range", .fold = range},
    {"LinSpace", .fold = lin_space},
    {"OneHot", .fold = one_hot},
    {"InvertPermutation", .fold = invert_permutation},
    {"ConcatOffset", .fold = concat_offset},
    {"DataFormatDimMap", .fold = map_dimensions},
    {"DataFormatVecPermute", .fold = permute_dimensions},
};

const HolmRows SHAPE_KERNELS = HOLM_ROWS(KERNELS);
