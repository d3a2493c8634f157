// Ops whose result is a view of one operand: permuted, sliced or repeated.

#include "holm/sdk/strided_slice.h"
#include "plugins/rules/tf_kernels/families.h"
#include "plugins/rules/tf_kernels/numbers.h"

// Gives the elements that `view` has for `shape`, in that order.
static bool copy_out(HolmFolding *fold, HolmShape shape, View view) {
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y || holm_shape_size(shape) != (int64_t)y->count) return false;
  copy_view(fold->arena, shape, y, view_dense(fold->arena, shape),
            &fold->operands[0], view);
  return true;
}

// The same, but a splat stays one.
static bool give_view(HolmFolding *fold, HolmShape shape, View view) {
  const HolmTensor *x = &fold->operands[0];
  return x->is_splat || x->count == 1 ? holm_fold_forward(fold, 0, x)
                                      : copy_out(fold, shape, view);
}

// Views the operand as one of shape `from`, and permutes that.
static bool give_permuted(HolmFolding *fold, HolmShape from,
                          const int64_t *order) {
  View dense = view_dense(fold->arena, from);
  View view = view_dense(fold->arena, from);
  int64_t *dims;
  HolmShape to = holm_shape_create(fold->arena, from.rank, &dims);
  for (size_t i = 0; i < from.rank; i++) {
    size_t axis = axis_in(from, order[i]);
    if (axis == SIZE_MAX) return false;
    dims[i] = from.dims[axis];
    view.strides[i] = dense.strides[axis];
  }
  return give_view(fold, to, view);
}

static bool transpose(HolmFolding *fold) {
  return give_permuted(fold, fold->operands[0].shape,
                       holm_infer_ints(fold->inference, 1).data);
}

static bool conjugate_transpose(HolmFolding *fold) {
  return fold->operands[0].kind != HOLM_ELEMENT_COMPLEX && transpose(fold);
}

static bool broadcast_to(HolmFolding *fold) {
  HolmShape to = holm_fold_shape(fold, 0);
  return give_view(
      fold, to, view_broadcast(fold->arena, fold->operands[0].shape, to.rank));
}

// A runtime gives a constant its full size for good, so a model that tiles a
// splat keeps doing so unless the result is small.
static bool tile(HolmFolding *fold) {
  HolmShape from = fold->operands[0].shape;
  View dense = view_dense(fold->arena, from);
  int64_t *dims;
  HolmShape pairs = holm_shape_create(fold->arena, 2 * from.rank, &dims);
  View view = {0, HOLM_NEW(fold->arena, int64_t, pairs.rank)};
  for (size_t i = 0; i < from.rank; i++) {
    dims[2 * i] = holm_tensor_int(&fold->operands[1], i);
    dims[2 * i + 1] = from.dims[i];
    view.strides[2 * i + 1] = dense.strides[i];
    if (dims[2 * i] < 0) return false;
  }
  return copy_out(fold, pairs, view);
}

static bool slice(HolmFolding *fold) {
  HolmShape from = fold->operands[0].shape;
  View view = view_dense(fold->arena, from);
  for (size_t i = 0; i < from.rank; i++)
    view.offset += holm_tensor_int(&fold->operands[1], i) * view.strides[i];
  return give_view(fold, holm_fold_shape(fold, 0), view);
}

static bool strided_slice(HolmFolding *fold) {
  HolmShape from = fold->operands[0].shape;
  const HolmSliceRange *ranges =
      holm_strided_slice(fold->inference, from).ranges;
  if (from.rank && !ranges) return false;
  View view = view_dense(fold->arena, from);
  int64_t *dims;
  HolmShape taken = holm_shape_create(fold->arena, from.rank, &dims);
  for (size_t i = 0; i < from.rank; i++) {
    dims[i] = ranges[i].count;
    if (!holm_is_known(dims[i]) || !holm_is_known(ranges[i].begin))
      return false;
    if (dims[i]) view.offset += ranges[i].begin * view.strides[i];
    if (dims[i] > 1) view.strides[i] *= ranges[i].stride;
  }
  return give_view(fold, taken, view);
}

static bool reverse(HolmFolding *fold) {
  HolmShape shape = fold->operands[0].shape;
  const HolmTensor *axes = &fold->operands[1];
  View view = view_dense(fold->arena, shape);
  bool *is_reversed = HOLM_NEW(fold->arena, bool, shape.rank);
  for (size_t i = 0; i < axes->count; i++) {
    size_t axis = axis_in(shape, holm_tensor_int(axes, i));
    if (axis == SIZE_MAX || is_reversed[axis]) return false;
    is_reversed[axis] = true;
    view.offset += (shape.dims[axis] - 1) * view.strides[axis];
    view.strides[axis] *= -1;
  }
  return give_view(fold, shape, view);
}

static bool has_channels_last(const HolmFolding *fold) {
  return holm_str_is(holm_infer_str(fold->inference, "data_format"), "NHWC");
}

static bool space_to_depth(HolmFolding *fold) {
  const int64_t *dims = fold->operands[0].shape.dims;
  int64_t block = holm_infer_int(fold->inference, "block_size");
  return has_channels_last(fold) &&
         give_permuted(fold,
                       HOLM_SHAPE(dims[0], dims[1] / block, block,
                                  dims[2] / block, block, dims[3]),
                       (const int64_t[]){0, 1, 3, 2, 4, 5});
}

static bool depth_to_space(HolmFolding *fold) {
  const int64_t *dims = fold->operands[0].shape.dims;
  int64_t block = holm_infer_int(fold->inference, "block_size");
  return has_channels_last(fold) &&
         give_permuted(fold,
                       HOLM_SHAPE(dims[0], dims[1], dims[2], block, block,
                                  dims[3] / block / block),
                       (const int64_t[]){0, 1, 3, 2, 4, 5});
}

// Where an element of the tensor with more batches is in the one with more
// space, or SIZE_MAX if it is in the margin.
static size_t place_in_space(const HolmFolding *fold, HolmShape batched,
                             HolmShape spatial, size_t index) {
  const HolmTensor *blocks = &fold->operands[1];
  int64_t rest = (int64_t)index;
  int64_t phase =
      rest / (int64_t)size_between(batched, 1, batched.rank) / spatial.dims[0];
  int64_t place = 0;
  int64_t stride = 1;
  for (size_t i = batched.rank - 1; i; stride *= spatial.dims[i--]) {
    int64_t at = rest % batched.dims[i];
    rest /= batched.dims[i];
    if (i <= blocks->count) {
      int64_t block = holm_tensor_int(blocks, i - 1);
      at = at * block + phase % block -
           holm_tensor_int(&fold->operands[2], 2 * (i - 1));
      phase /= block;
    }
    if (at < 0 || at >= spatial.dims[i]) return SIZE_MAX;
    place += at * stride;
  }
  return (size_t)(place + rest % spatial.dims[0] * stride);
}

// The data say whether it goes from space to batches.
static bool move_blocks(HolmFolding *fold) {
  const HolmTensor *x = &fold->operands[0];
  const HolmTensor *margins = &fold->operands[2];
  bool to_batches = *(const bool *)fold->data;
  HolmTensor *y = affords_reading(fold) ? holm_fold_result(fold, 0) : NULL;
  if (!y) return false;
  for (size_t i = 0; i < margins->count; i++) {
    if (holm_tensor_int(margins, i) < 0) return false;
  }
  const HolmTensor *batched = to_batches ? y : x;
  for (size_t i = 0; i < batched->count; i++) {
    size_t place =
        place_in_space(fold, batched->shape, (to_batches ? x : y)->shape, i);
    if (place != SIZE_MAX)
      holm_tensor_copy(y, to_batches ? i : place, x, to_batches ? place : i, 1);
  }
  return true;
}

static const HolmKernel KERNELS[] = {
    {"Transpose", .fold = transpose},
    {"ConjugateTranspose", .fold = conjugate_transpose},
    {"BroadcastTo", .fold = broadcast_to},
    {"Tile", .fold = tile},
    {"Slice", .fold = slice},
    {"StridedSlice", .fold = strided_slice},
    {"ReverseV2", .fold = reverse},
    {"SpaceToDepth", .fold = space_to_depth},
    {"DepthToSpace", .fold = depth_to_space},
    {"SpaceToBatchND", move_blocks, .data = &(const bool){true}},
    {"BatchToSpaceND", move_blocks, .data = &(const bool){false}},
};

const HolmRows LAYOUT_KERNELS = HOLM_ROWS(KERNELS);
