// Ops that gather, scatter, search and sort by index.

#include "plugins/rules/tf_shapes/families.h"

static void gather(HolmInference *in) {
  const HolmType *variable = holm_infer_subtype(in, 0);
  HolmShape from = in->variant
                       ? (variable ? holm_type_shape(variable) : HOLM_UNRANKED)
                       : holm_infer_at_least(in, 0, 1);
  HolmShape indices = holm_infer_shape(in, 1);
  int64_t batch = holm_infer_int(in, "batch_dims");
  int64_t wanted = in->num_operands > 2 ? holm_infer_scalar(in, 2) : batch;
  if (in->num_operands > 2) holm_infer_rank_in(in, 2, 0, 1);
  if (from.is_unranked) return;
  if (batch < 0 && !indices.is_unranked) batch += (int64_t)indices.rank;
  if (in->num_operands < 3) wanted = batch;
  size_t axis = holm_infer_axis(in, wanted, from.rank);
  if (indices.is_unranked) return;
  if (batch < 0 || (uint64_t)batch > indices.rank || (uint64_t)batch > axis) {
    holm_infer_fail(
        in, "has more 'batch_dims' than its indices and its axis allow");
    return;
  }
  HolmShape picked = holm_shape_from(indices, batch);
  if (axis == SIZE_MAX) {
    holm_infer_result(
        in, 0, holm_shape_create(in->arena, from.rank - 1 + picked.rank, NULL));
    return;
  }
  HolmShape batches = holm_shape_slice(from, 0, batch);
  if (!in->variant)
    batches =
        holm_infer_same_shape(in, batches, holm_shape_slice(indices, 0, batch));
  HolmShape front = holm_shape_concat(
      in->arena, batches, holm_shape_slice(from, batch, (int64_t)axis));
  holm_infer_result(
      in, 0,
      holm_shape_concat(in->arena, holm_shape_concat(in->arena, front, picked),
                        holm_shape_from(from, (int64_t)axis + 1)));
  HolmInts sizes = in->operands[0].ints;
  HolmInts places = holm_infer_ints(in, 1);
  if (from.rank != 1 || !sizes.data || !places.data) return;
  int64_t *taken = HOLM_NEW(in->arena, int64_t, places.size);
  for (size_t i = 0; i < places.size; i++)
    taken[i] = int_at(sizes, (size_t)places.data[i]);
  holm_infer_result_ints(in, 0, (HolmInts){taken, places.size});
}

// The shape of what the indices in `operand` pick from a tensor of `whole`.
static HolmShape picked_from(HolmInference *in, HolmShape whole,
                             size_t operand) {
  HolmShape indices = holm_infer_at_least(in, operand, 1);
  int64_t depth = holm_shape_dim(indices, -1);
  if (!holm_is_known(depth) || whole.is_unranked) return HOLM_UNRANKED;
  if ((uint64_t)depth > whole.rank)
    holm_infer_fail(in, "has indices of length %lld for a tensor of rank %zu",
                    (long long)depth, whole.rank);
  return holm_shape_concat(in->arena, holm_shape_slice(indices, 0, -1),
                           holm_shape_from(whole, depth));
}

static void gather_nd(HolmInference *in) {
  const HolmType *variable = holm_infer_subtype(in, 0);
  if (in->variant && !variable) return;
  holm_infer_result(
      in, 0,
      picked_from(
          in, in->variant ? holm_type_shape(variable) : holm_infer_shape(in, 0),
          1));
}

// A vector of indices stands for one with a last dimension of 1.
static void tensor_scatter(HolmInference *in) {
  HolmShape whole = holm_infer_at_least(in, 0, 1);
  HolmShape updates = holm_infer_shape(in, 2);
  if (holm_infer_at_least(in, 1, 1).rank > 1 && updates.rank &&
      holm_shape_size(updates))
    holm_infer_same_shape(in, picked_from(in, whole, 1), updates);
  holm_infer_result(in, 0, whole);
}

static void where(HolmInference *in) {
  HolmShape of = holm_infer_shape(in, 0);
  holm_infer_result(
      in, 0,
      HOLM_SHAPE(HOLM_DYNAMIC,
                 of.is_unranked ? HOLM_DYNAMIC : (int64_t)of.rank));
}

// What `data` has after the dimensions that it shares with `indices`.
static HolmShape rest_after(HolmInference *in, size_t data, size_t indices) {
  HolmShape prefix = holm_infer_shape(in, indices);
  if (prefix.is_unranked) return prefix;
  HolmShape whole = holm_infer_at_least(in, data, prefix.rank);
  holm_infer_same_shape(in, holm_shape_slice(whole, 0, (int64_t)prefix.rank),
                        prefix);
  return holm_shape_from(whole, (int64_t)prefix.rank);
}

static void dynamic_partition(HolmInference *in) {
  HolmShape part =
      holm_shape_insert(in->arena, rest_after(in, 0, 1), 0, HOLM_DYNAMIC);
  for (size_t i = 0; i < in->num_results; i++) holm_infer_result(in, i, part);
}

static void dynamic_stitch(HolmInference *in) {
  size_t count = in->num_operands / 2;
  HolmShape rest = HOLM_UNRANKED;
  int64_t size = 0;
  for (size_t i = 0; i < count; i++) {
    rest = holm_infer_same_shape(in, rest, rest_after(in, count + i, i));
    HolmInts indices = holm_infer_ints(in, i);
    if (!are_known(indices)) size = HOLM_DYNAMIC;
    for (size_t j = 0; holm_is_known(size) && j < indices.size; j++) {
      if (indices.data[j] < 0)
        holm_infer_fail(in, "is given the index %lld",
                        (long long)indices.data[j]);
      if (indices.data[j] >= size) size = holm_size_add(indices.data[j], 1);
    }
  }
  holm_infer_result(in, 0, holm_shape_insert(in->arena, rest, 0, size));
}

static void unsorted_segment(HolmInference *in) {
  holm_infer_rank_in(in, 2, 0, 1);
  holm_infer_result(in, 0,
                    holm_shape_insert(in->arena, rest_after(in, 0, 1), 0,
                                      holm_infer_scalar(in, 2)));
}

static void top_k(HolmInference *in) {
  int64_t k =
      in->num_operands > 1 ? holm_infer_scalar(in, 1) : holm_infer_int(in, "k");
  int64_t size = holm_shape_dim(holm_infer_shape(in, 0), -1);
  if (holm_is_known(size) && k > size)
    holm_infer_fail(in, "takes %lld of only %lld elements", (long long)k,
                    (long long)size);
  holm_infer_pattern(in,
                     in->num_operands > 1 ? "S_,->S#1,S#1" : "S_->S{k},S{k}");
}

static void unique_along(HolmInference *in) {
  HolmShape from = holm_infer_at_least(in, 0, 1);
  size_t axis = from.is_unranked
                    ? SIZE_MAX
                    : holm_infer_axis(in, holm_infer_scalar(in, 1), from.rank);
  bool is_known = axis != SIZE_MAX;
  holm_infer_result(in, 0,
                    is_known
                        ? holm_shape_with(in->arena, from, axis, HOLM_DYNAMIC)
                        : same_rank(in, from));
  holm_infer_result(in, 1,
                    HOLM_SHAPE(is_known ? from.dims[axis] : HOLM_DYNAMIC));
  if (in->num_results > 2) holm_infer_result(in, 2, HOLM_SHAPE(HOLM_DYNAMIC));
}

static void dense_bincount(HolmInference *in) {
  size_t rank = holm_infer_rank_in(in, 0, 0, 2).rank;
  if (rank) holm_infer_pattern(in, rank == 1 ? "_,->#1" : "b_,->b#1");
}

static const HolmInferRule RULES[] = {
    {"Gather GatherV2", .infer = gather},
    {"ResourceGather", .infer = gather, .variant = 1},
    {"GatherNd", .infer = gather_nd},
    {"ResourceGatherNd", .infer = gather_nd, .variant = 1},
    {"ScatterNd", .pattern = "I_,*,_->$2"},
    {"ScatterNdNonAliasingAdd TensorScatterAdd TensorScatterMax "
     "TensorScatterMin "
     "TensorScatterSub TensorScatterUpdate",
     .infer = tensor_scatter},
    {"InplaceAdd InplaceSub InplaceUpdate _ParallelConcatUpdate",
     .pattern = "S->S"},
    {"Where", .infer = where},
    {"DynamicPartition", .infer = dynamic_partition},
    {"DynamicStitch ParallelDynamicStitch", .infer = dynamic_stitch},
    {"SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum",
     .pattern = "nS,n->_S"},
    {"SegmentMaxV2 SegmentMinV2 SegmentProdV2 SegmentSumV2",
     .pattern = "nS,n,->#2S"},
    {"UnsortedSegmentJoin UnsortedSegmentMax UnsortedSegmentMin "
     "UnsortedSegmentProd UnsortedSegmentSum",
     .infer = unsorted_segment},
    {"SparseSegmentMean SparseSegmentSqrtN SparseSegmentSum",
     .pattern = "_S,n,n->_S"},
    {"SparseSegmentMeanGrad SparseSegmentMeanWithNumSegments "
     "SparseSegmentSqrtNGrad "
     "SparseSegmentSqrtNWithNumSegments SparseSegmentSumGrad "
     "SparseSegmentSumWithNumSegments",
     .pattern = "_S,n,n,->#3S"},
    {"TopK TopKV2", .infer = top_k},
    {"TopKUnique TopKWithUnique", .pattern = "b_->b{k},b{k}"},
    {"NthElement", .pattern = "S_,->S"},
    {"InTopK InTopKV2", .pattern = "b_,b->b"},
    {"LowerBound UpperBound", .pattern = "b_,bn->bn"},
    {"Unique", .pattern = "n->_,n"},
    {"UniqueWithCounts", .pattern = "n->_,n,_"},
    {"UniqueV2 UniqueWithCountsV2", .infer = unique_along},
    {"ListDiff", .pattern = "_,_->_,_"},
    {"Bincount", .pattern = "*,->#1"},
    {"DenseBincount", .infer = dense_bincount},
    {"HistogramFixedWidth", .pattern = "*,2,->#2"},
};

const HolmRows INDEXING_RULES = HOLM_ROWS(RULES);
