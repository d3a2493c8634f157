// Ops that sort, or find equal elements. Any NaN leaves them alone.

#include <stdlib.h>

#include "plugins/rules/tf_kernels/families.h"
#include "plugins/rules/tf_kernels/numbers.h"

static bool has_order(const HolmFolding *fold, const HolmTensor *x) {
  if (!affords_reading(fold) || x->kind == HOLM_ELEMENT_COMPLEX) return false;
  for (size_t i = 0; i < x->count; i++) {
    if (compare_elements(x, i, x, i) != EQUAL) return false;
  }
  return true;
}

static int compare_places(const void *a, const void *b, void *tensor) {
  size_t i = *(const size_t *)a;
  size_t j = *(const size_t *)b;
  Order order = compare_elements(tensor, i, tensor, j);
  if (order == EQUAL) return (i > j) - (i < j);
  return order == GREATER ? -1 : 1;
}

// The places of `count` elements from the greatest down, equal ones in order.
static void rank_places(const HolmTensor *x, size_t start, size_t count,
                        size_t *places) {
  HolmTensor tensor = *x;
  for (size_t i = 0; i < count; i++) places[i] = start + i;
  qsort_r(places, count, sizeof *places, compare_places, &tensor);
}

static bool top_k(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  if (!has_order(fold, x) || !holm_infer_bool(fold->inference, "sorted"))
    return false;
  HolmTensor *values = holm_fold_result(fold, 0);
  HolmTensor *indices = holm_fold_result(fold, 1);
  if (!values || !indices) return false;
  size_t length = (size_t)holm_shape_dim(x->shape, -1);
  size_t k = (size_t)holm_shape_dim(values->shape, -1);
  size_t *places = HOLM_NEW(fold->arena, size_t, values->count ? length : 0);
  for (size_t i = 0; i < values->count; i++) {
    if (i % k == 0) rank_places(x, i / k * length, length, places);
    holm_tensor_copy(values, i, x, places[i % k], 1);
    store_wide(indices, i, places[i % k] % length);
  }
  return true;
}

// The place of the first element that equals each.
static size_t *find_firsts(HolmArena *arena, const HolmTensor *x) {
  size_t *places = HOLM_NEW(arena, size_t, x->count);
  size_t *firsts = HOLM_NEW(arena, size_t, x->count);
  rank_places(x, 0, x->count, places);
  for (size_t i = 0; i < x->count; i++) {
    bool repeats =
        i && compare_elements(x, places[i], x, places[i - 1]) == EQUAL;
    firsts[places[i]] = repeats ? firsts[places[i - 1]] : places[i];
  }
  return firsts;
}

static bool unique(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  if (!has_order(fold, x)) return false;
  const size_t *firsts = find_firsts(fold->arena, x);
  int64_t size = 0;
  for (size_t i = 0; i < x->count; i++) size += firsts[i] == i;
  HolmTensor *values = holm_fold_result_shaped(fold, 0, HOLM_SHAPE(size));
  HolmTensor *indices = holm_fold_result(fold, 1);
  HolmTensor *counts = holm_fold_result_shaped(fold, 2, HOLM_SHAPE(size));
  if (!values || !indices) return false;
  size_t seen = 0;
  for (size_t i = 0; i < x->count; i++) {
    size_t index =
        firsts[i] == i ? seen++ : (size_t)holm_tensor_int(indices, firsts[i]);
    if (firsts[i] == i) holm_tensor_copy(values, index, x, i, 1);
    store_wide(indices, i, index);
    if (counts) store_wide(counts, index, load_wide(counts, index) + 1);
  }
  return true;
}

static bool contains(const HolmTensor *set, const size_t *places,
                     const HolmTensor *x, size_t index) {
  size_t low = 0;
  for (size_t high = set->count; low < high;) {
    size_t middle = low + (high - low) / 2;
    Order order = compare_elements(set, places[middle], x, index);
    if (order == EQUAL) return true;
    if (order == GREATER) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return false;
}

static bool list_diff(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  const HolmTensor *removed = &fold->operands[1];
  if (!has_order(fold, x) || !has_order(fold, removed)) return false;
  size_t *places = HOLM_NEW(fold->arena, size_t, removed->count);
  rank_places(removed, 0, removed->count, places);
  HOLM_LIST(size_t) kept = {0};
  for (size_t i = 0; i < x->count; i++) {
    if (!contains(removed, places, x, i)) HOLM_PUSH(fold->arena, &kept, i);
  }
  HolmShape shape = HOLM_SHAPE((int64_t)kept.size);
  HolmTensor *values = holm_fold_result_shaped(fold, 0, shape);
  HolmTensor *indices = holm_fold_result_shaped(fold, 1, shape);
  for (size_t i = 0; values && indices && i < kept.size; i++) {
    holm_tensor_copy(values, i, x, kept.data[i], 1);
    store_wide(indices, i, kept.data[i]);
  }
  return values && indices;
}

static const HolmKernel KERNELS[] = {
    {"TopK TopKV2", .fold = top_k},
    {"Unique UniqueWithCounts", .fold = unique},
    {"ListDiff", .fold = list_diff},
};

const HolmRows SORTING_KERNELS = HOLM_ROWS(KERNELS);
