// Ops that reduce or scan along some axes.

#include "plugins/rules/tf_shapes/families.h"

static void reduce(HolmInference *in) {
  HolmShape from = holm_infer_shape(in, 0);
  holm_infer_rank_in(in, 1, 0, 1);
  HolmInts axes = holm_infer_ints(in, 1);
  bool keeps = holm_infer_bool(in, "keep_dims");
  if (from.is_unranked) return;
  if (!are_known(axes)) {
    // An axis may be repeated, so only one tells the rank.
    if (keeps || !from.rank || axes.size == 1)
      holm_infer_result(
          in, 0,
          holm_shape_create(in->arena, from.rank - (!keeps && from.rank),
                            NULL));
    return;
  }
  bool *goes = HOLM_NEW(in->arena, bool, from.rank);
  for (size_t i = 0; i < axes.size; i++) {
    size_t axis = holm_infer_axis(in, axes.data[i], from.rank);
    if (axis != SIZE_MAX) goes[axis] = true;
  }
  int64_t *dims;
  HolmShape to = holm_shape_create(in->arena, from.rank, &dims);
  to.rank = 0;
  for (size_t i = 0; i < from.rank; i++) {
    if (!goes[i] || keeps) dims[to.rank++] = goes[i] ? 1 : from.dims[i];
  }
  holm_infer_result(in, 0, to);
}

static void product(HolmInference *in) {
  reduce(in);
  if (in->problem || holm_infer_shape(in, 0).rank != 1 ||
      holm_infer_ints(in, 1).size != 1)
    return;
  HolmInts sizes = in->operands[0].ints;
  int64_t all =
      holm_shape_size((HolmShape){sizes.data, sizes.size, !sizes.data});
  holm_infer_result_ints(in, 0, (HolmInts){&all, 1});
}

static void arg_extreme(HolmInference *in) {
  HolmShape from = holm_infer_shape(in, 0);
  holm_infer_same_size(in, holm_shape_size(holm_infer_rank_in(in, 1, 0, 1)), 1);
  if (!from.rank) return;
  size_t axis = holm_infer_axis(in, holm_infer_scalar(in, 1), from.rank);
  holm_infer_result(in, 0,
                    axis == SIZE_MAX
                        ? holm_shape_create(in->arena, from.rank - 1, NULL)
                        : holm_shape_remove(in->arena, from, axis));
}

static void scan(HolmInference *in) {
  holm_infer_pattern(in, "S,->S");
  HolmShape from = holm_infer_shape(in, 0);
  if (!from.is_unranked)
    holm_infer_axis(in, holm_infer_scalar(in, 1), from.rank);
}

static const HolmInferRule RULES[] = {
    {"All Any EuclideanNorm Max Mean Min ReduceJoin Sum", .infer = reduce},
    {"Prod", .infer = product},
    {"ArgMax ArgMin", .infer = arg_extreme},
    {"Cumprod Cumsum CumulativeLogsumexp", .infer = scan},
    {"L2Loss", .pattern = "*->"},
};

const HolmRows REDUCTION_RULES = HOLM_ROWS(RULES);
