// Ops that take a slice, and that move blocks between dimensions.

#include "plugins/rules/tf_shapes/families.h"

#include "holm/sdk/strided_slice.h"

static void slice(HolmInference *in) {
  int64_t rank = holm_infer_same_size(in, holm_infer_ranked(in, 1, 1).dims[0],
                                      holm_infer_ranked(in, 2, 1).dims[0]);
  HolmInts begins = holm_infer_ints(in, 1);
  HolmInts sizes = holm_infer_ints(in, 2);
  int64_t *dims;
  HolmShape to = holm_shape_copy(in->arena, shape_of_rank(in, 0, rank), &dims);
  for (size_t i = 0; i < to.rank; i++) {
    int64_t begin = int_at(begins, i);
    int64_t rest = holm_size_sub(dims[i], begin);
    dims[i] = int_at(sizes, i) == -1 ? rest : int_at(sizes, i);
    if ((holm_is_known(begin) && begin < 0) ||
        (holm_is_known(rest) && (rest < 0 || dims[i] > rest)))
      holm_infer_fail(in, "reaches outside dimension %zu of its input", i);
  }
  holm_infer_result(in, 0, to);
  HolmInts ints = in->problem ? (HolmInts){0} : in->operands[0].ints;
  if (ints.data && to.rank == 1 && are_known(begins) && holm_is_known(dims[0]))
    holm_infer_result_ints(
        in, 0, (HolmInts){ints.data + begins.data[0], (size_t)dims[0]});
}

static void strided_slice(HolmInference *in) {
  HolmShape from = holm_infer_shape(in, 0);
  HolmStridedSlice slice = holm_strided_slice(in, from);
  holm_infer_result(in, 0, slice.shape);
  if (in->problem || from.rank != 1 || !slice.ranges) return;
  HolmInts ints = in->operands[0].ints;
  HolmSliceRange range = slice.ranges[0];
  if (!ints.data || !holm_is_known(range.begin) || !holm_is_known(range.count))
    return;
  int64_t *taken = HOLM_NEW(in->arena, int64_t, (size_t)range.count);
  for (int64_t i = 0; i < range.count; i++)
    taken[i] = int_at(ints, (size_t)(range.begin + i * range.stride));
  holm_infer_result_ints(in, 0, (HolmInts){taken, (size_t)range.count});
}

// The variant is 1 for space to depth, and 0 for the way back.
static void move_blocks(HolmInference *in) {
  if (holm_str_is(holm_infer_str(in, "data_format"), "NCHW_VECT_C")) return;
  int64_t block = holm_infer_int(in, "block_size");
  if (block < 2) holm_infer_fail(in, "needs a 'block_size' of at least 2");
  int64_t *dims;
  HolmShape to = holm_shape_copy(in->arena, holm_infer_ranked(in, 0, 4), &dims);
  size_t channels = has_channels_first(in) ? 1 : 3;
  for (size_t i = 1; i < to.rank; i++) {
    int64_t factor = i == channels ? holm_size_mul(block, block) : block;
    dims[i] = (i == channels) == in->variant
                  ? holm_size_mul(dims[i], factor)
                  : divide_evenly(in, dims[i], factor);
  }
  holm_infer_result(in, 0, to);
}

// The variant is 1 for space to batch, and 0 for the way back. `margins` is the
// operand with the padding or the crops.
static void move_to_batch(HolmInference *in, HolmInts blocks, size_t margins) {
  HolmShape table = holm_infer_ranked(in, margins, 2);
  holm_infer_same_size(in, table.dims[1], 2);
  if (!blocks.data) {
    holm_infer_result(in, 0, same_rank(in, holm_infer_shape(in, 0)));
    return;
  }
  holm_infer_same_size(in, (int64_t)blocks.size, table.dims[0]);
  HolmInts margin = holm_infer_ints(in, margins);
  for (size_t i = 0; i < margin.size; i++) {
    if (margin.data[i] < 0 && holm_is_known(margin.data[i]))
      holm_infer_fail(in, "is given the margin %lld",
                      (long long)margin.data[i]);
  }
  int64_t *dims;
  HolmShape to = holm_shape_copy(
      in->arena, holm_infer_at_least(in, 0, blocks.size + 1), &dims);
  int64_t product = 1;
  for (size_t i = 0; to.rank && i < blocks.size; i++) {
    int64_t block = blocks.data[i];
    int64_t both =
        holm_size_add(int_at(margin, 2 * i), int_at(margin, 2 * i + 1));
    if (holm_is_known(block) && block < 1)
      holm_infer_fail(in, "is given the block size %lld", (long long)block);
    dims[i + 1] =
        in->variant ? divide_evenly(in, holm_size_add(dims[i + 1], both), block)
                    : holm_size_sub(holm_size_mul(dims[i + 1], block), both);
    product = holm_size_mul(product, block);
  }
  if (to.rank)
    dims[0] = in->variant ? holm_size_mul(dims[0], product)
                          : divide_evenly(in, dims[0], product);
  holm_infer_result(in, 0, to);
}

static void batch_blocks(HolmInference *in) {
  holm_infer_ranked(in, 1, 1);
  move_to_batch(in, holm_infer_ints(in, 1), 2);
}

static void batch_squares(HolmInference *in) {
  int64_t block = holm_infer_int(in, "block_size");
  holm_infer_ranked(in, 0, 4);
  move_to_batch(in, (HolmInts){(int64_t[]){block, block}, 2}, 1);
  if (holm_infer_shape(in, 0).is_unranked) holm_infer_pattern(in, "*->____");
}

static const HolmInferRule RULES[] = {
    {"Slice", .infer = slice},
    {"StridedSlice", .infer = strided_slice},
    {"StridedSliceGrad", .pattern = "_,n,n,n->$0"},
    {"StridedSliceAssign TensorStridedSliceUpdate", .pattern = "S,n,n,n->S"},
    {"SpaceToDepth", .infer = move_blocks, .variant = 1},
    {"DepthToSpace", .infer = move_blocks},
    {"SpaceToBatchND", .infer = batch_blocks, .variant = 1},
    {"BatchToSpaceND", .infer = batch_blocks},
    {"SpaceToBatch", .infer = batch_squares, .variant = 1},
    {"BatchToSpace", .infer = batch_squares},
};

const HolmRows SLICING_RULES = HOLM_ROWS(RULES);
