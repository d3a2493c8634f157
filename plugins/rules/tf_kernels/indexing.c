// Ops that gather and scatter by index. An index out of range fails on one
// device and is ignored on another, so such an op is left alone.

#include "plugins/rules/tf_kernels/binary.h"
#include "plugins/rules/tf_kernels/families.h"

static bool gather(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  const HolmTensor *indices = &fold->operands[1];
  int64_t batch_rank = holm_infer_int(fold->inference, "batch_dims");
  if (batch_rank < 0) batch_rank += (int64_t)indices->shape.rank;
  size_t axis =
      fold->num_operands > 2 ? axis_from(&fold->operands[2], x->shape) : 0;
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || axis == SIZE_MAX || (batch_rank && !axis)) return false;
  if (fold->num_operands > 2 && fold->operands[2].shape.rank) return false;
  if (!y->count) return true;
  Around at = around(x->shape, axis);
  size_t batches = size_between(x->shape, 0, (size_t)batch_rank);
  size_t picks = indices->count / batches;
  for (size_t i = 0; i < at.outer * picks; i++) {
    size_t outer = i / picks;
    size_t batch = outer / (at.outer / batches);
    size_t index = (size_t)holm_tensor_int(indices, batch * picks + i % picks);
    if (index >= at.size) return false;
    holm_tensor_copy(y, i * at.inner, x, (outer * at.size + index) * at.inner,
                     at.inner);
  }
  return true;
}

// The slices of a tensor that the rows of another name.
typedef struct Slices {
  HolmShape whole;
  const HolmTensor *indices;
  size_t depth;  // The length of a row.
  size_t count;
  size_t size;  // Of a slice.
} Slices;

static bool find_slices(HolmShape whole, const HolmTensor *indices,
                        Slices *slices) {
  size_t depth = (size_t)holm_shape_dim(indices->shape, -1);
  if (!depth || depth > whole.rank || holm_shape_size(whole) <= 0) return false;
  *slices = (Slices){whole, indices, depth, indices->count / depth,
                     size_between(whole, depth, whole.rank)};
  return true;
}

// Where a slice starts, or SIZE_MAX.
static size_t slice_start(const Slices *slices, size_t row) {
  size_t start = 0;
  for (size_t i = 0; i < slices->depth; i++) {
    size_t size = (size_t)slices->whole.dims[i];
    size_t index =
        (size_t)holm_tensor_int(slices->indices, row * slices->depth + i);
    if (index >= size) return SIZE_MAX;
    start = start * size + index;
  }
  return start * slices->size;
}

static bool gather_nd(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  HolmTensor *y = holm_fold_result(fold, 0);
  Slices slices;
  if (!y || !find_slices(x->shape, &fold->operands[1], &slices)) return false;
  for (size_t i = 0; i < slices.count; i++) {
    size_t start = slice_start(&slices, i);
    if (start == SIZE_MAX) return false;
    holm_tensor_copy(y, i * slices.size, x, start, slices.size);
  }
  return true;
}

// Combines `count` elements of `updates` into `y`. Without `op` it replaces.
static bool update(const Binary *op, HolmTensor *y, size_t to,
                   const HolmTensor *updates, size_t from, size_t count) {
  if (!op) holm_tensor_copy(y, to, updates, from, count);
  for (size_t i = 0; op && i < count; i += MAX_RUN) {
    const Line lines[] = {line_from(to + i), line_from(to + i),
                          line_from(from + i)};
    if (!apply_binary(op, y, y, updates, lines,
                      count - i < MAX_RUN ? count - i : MAX_RUN))
      return false;
  }
  return true;
}

static bool scatter_into(HolmFolding *fold, HolmTensor *y,
                         const HolmTensor *indices, const HolmTensor *updates) {
  Slices slices;
  if (indices->shape.rank < 2 || !find_slices(y->shape, indices, &slices))
    return false;
  HolmShape wanted =
      holm_shape_concat(fold->arena, holm_shape_slice(indices->shape, 0, -1),
                        holm_shape_from(y->shape, (int64_t)slices.depth));
  if (!holm_shape_equal(updates->shape, wanted)) return false;
  for (size_t i = 0; i < slices.count; i++) {
    size_t start = slice_start(&slices, i);
    if (start == SIZE_MAX ||
        !update(fold->data, y, start, updates, i * slices.size, slices.size))
      return false;
  }
  return true;
}

static bool scatter_nd(HolmFolding *fold) {
  HolmTensor *y = affords_reading(fold) ? holm_fold_result(fold, 0) : NULL;
  return y && scatter_into(fold, y, &fold->operands[0], &fold->operands[1]);
}

static bool tensor_scatter(HolmFolding *fold) {
  HolmTensor *y = affords_reading(fold) ? holm_fold_result(fold, 0) : NULL;
  if (y) holm_tensor_copy(y, 0, &fold->operands[0], 0, y->count);
  return y && scatter_into(fold, y, &fold->operands[1], &fold->operands[2]);
}

// Updates the row of `y` that each index names with a row of `rows`.
static bool update_rows(const Binary *op, HolmTensor *y,
                        const HolmTensor *indices, const HolmTensor *rows) {
  Around at = around(y->shape, 0);
  for (size_t i = 0; i < indices->count; i++) {
    int64_t index = holm_tensor_int(indices, i);
    if (index < 0) continue;
    if ((size_t)index >= at.size ||
        !update(op, y, (size_t)index * at.inner, rows, i * at.inner, at.inner))
      return false;
  }
  return true;
}

static bool segment_sum(HolmFolding *fold) {
  HolmTensor *y = affords_reading(fold) ? holm_fold_result(fold, 0) : NULL;
  return y && update_rows(&ADD, y, &fold->operands[1], &fold->operands[0]);
}

static bool dynamic_stitch(HolmFolding *fold) {
  size_t count = fold->num_operands / 2;
  HolmTensor *y = affords_reading(fold) ? holm_fold_result(fold, 0) : NULL;
  bool ok = y != NULL;
  for (size_t i = 0; ok && i < count; i++)
    ok = update_rows(NULL, y, &fold->operands[i], &fold->operands[count + i]);
  return ok;
}

static bool dynamic_partition(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  const HolmTensor *parts = &fold->operands[1];
  if (!affords_reading(fold)) return false;
  int64_t *sizes = HOLM_NEW(fold->arena, int64_t, fold->num_results);
  for (size_t i = 0; i < parts->count; i++) {
    size_t part = (size_t)holm_tensor_int(parts, i);
    if (part >= fold->num_results) return false;
    sizes[part]++;
  }
  for (size_t i = 0; i < fold->num_results; i++) {
    HolmShape shape =
        holm_shape_with(fold->arena, holm_fold_shape(fold, i), 0, sizes[i]);
    if (!holm_fold_result_shaped(fold, i, shape)) return false;
  }
  size_t run = size_between(x->shape, parts->shape.rank, x->shape.rank);
  for (size_t i = parts->count; i--;) {
    size_t part = (size_t)holm_tensor_int(parts, i);
    holm_tensor_copy(&fold->results[part], (size_t)--sizes[part] * run, x,
                     i * run, run);
  }
  return true;
}

static bool where(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  if (!affords_reading(fold) || x->kind == HOLM_ELEMENT_STRING ||
      !x->shape.rank)
    return false;
  int64_t count = 0;
  for (size_t i = 0; i < x->count; i++) count += load_complex(x, i) != 0;
  HolmTensor *y = holm_fold_result_shaped(
      fold, 0, HOLM_SHAPE(count, (int64_t)x->shape.rank));
  size_t end = y ? y->count : 0;
  for (size_t i = x->count; end && i--;) {
    if (load_complex(x, i) == 0) continue;
    size_t rest = i;
    for (size_t axis = x->shape.rank; axis--;) {
      store_wide(y, --end, rest % (size_t)x->shape.dims[axis]);
      rest /= (size_t)x->shape.dims[axis];
    }
  }
  return y != NULL;
}

static const HolmKernel KERNELS[] = {
    {"Gather GatherV2", .fold = gather},
    {"GatherNd", .fold = gather_nd},
    {"ScatterNd", scatter_nd, .data = &ADD},
    {"TensorScatterUpdate", .fold = tensor_scatter},
    {"TensorScatterAdd", tensor_scatter, .data = &ADD},
    {"TensorScatterSub", tensor_scatter, .data = &SUBTRACT},
    {"UnsortedSegmentSum", .fold = segment_sum},
    {"DynamicStitch ParallelDynamicStitch", .fold = dynamic_stitch},
    {"DynamicPartition", .fold = dynamic_partition},
    {"Where", .fold = where},
};

const HolmRows INDEXING_KERNELS = HOLM_ROWS(KERNELS);
