// Ops that put tensors together, take one apart, or pad and repeat it.

#include "plugins/rules/tf_shapes/families.h"

// Gives the elements of `count` operands from `first` on, one after another.
static void give_joined_ints(HolmInference *in, size_t first, size_t count) {
  HOLM_LIST(int64_t) all = {0};
  bool has_any = false;
  for (size_t i = first; i < first + count; i++)
    has_any |= in->operands[i].ints.data != NULL;
  for (size_t i = first; has_any && i < first + count; i++) {
    HolmInts part = holm_infer_ints(in, i);
    if (!part.data || all.size > HOLM_INFER_MAX_ELEMENTS) return;
    HOLM_PUSH_ALL(in->arena, &all, part);
  }
  holm_infer_result_ints(in, 0, (HolmInts){all.data, all.size});
}

static void pack(HolmInference *in) {
  HolmShape part = HOLM_UNRANKED;
  for (size_t i = 0; i < in->num_operands; i++)
    part = holm_infer_same_shape(in, part, holm_infer_shape(in, i));
  if (part.is_unranked) return;
  size_t axis = holm_infer_axis(in, holm_infer_int(in, "axis"), part.rank + 1);
  holm_infer_result(
      in, 0,
      holm_shape_insert(in->arena, part, axis, (int64_t)in->num_operands));
  if (!axis) give_joined_ints(in, 0, in->num_operands);
}

static void unpack(HolmInference *in) {
  HolmShape whole = holm_infer_at_least(in, 0, 1);
  if (whole.is_unranked) return;
  size_t axis = holm_infer_axis(in, holm_infer_int(in, "axis"), whole.rank);
  if (axis == SIZE_MAX) return;
  holm_infer_same_size(in, whole.dims[axis], (int64_t)in->num_results);
  HolmShape part = holm_shape_remove(in->arena, whole, axis);
  HolmInts ints = in->operands[0].ints;
  for (size_t i = 0; i < in->num_results; i++) {
    holm_infer_result(in, i, part);
    if (whole.rank == 1 && i < ints.size)
      holm_infer_result_ints(in, i, (HolmInts){&ints.data[i], 1});
  }
}

// The variant is the first operand that is joined. The axis is at the other
// end.
static void concat(HolmInference *in) {
  if (in->num_operands < 2) return;
  size_t first = (size_t)in->variant;
  size_t count = in->num_operands - 1;
  holm_infer_rank_in(in, first ? 0 : count, 0, 1);
  HolmShape whole = HOLM_UNRANKED;
  for (size_t i = first; i < first + count; i++)
    whole = holm_infer_same_shape(in, whole,
                                  same_rank(in, holm_infer_at_least(in, i, 1)));
  size_t axis =
      whole.is_unranked
          ? SIZE_MAX
          : holm_infer_axis(in, holm_infer_scalar(in, first ? 0 : count),
                            whole.rank);
  if (whole.rank == 1) axis = 0;
  int64_t size = 0;
  for (size_t i = first; axis != SIZE_MAX && i < first + count; i++) {
    HolmShape part = holm_infer_shape(in, i);
    size = holm_size_add(size, holm_shape_dim(part, (int64_t)axis));
    whole = holm_infer_same_shape(
        in, whole, holm_shape_with(in->arena, part, axis, HOLM_DYNAMIC));
  }
  holm_infer_result(in, 0, holm_shape_with(in->arena, whole, axis, size));
  if (!axis) give_joined_ints(in, first, count);
}

static void split(HolmInference *in) {
  holm_infer_ranked(in, 0, 0);
  HolmShape whole = holm_infer_at_least(in, 1, 1);
  if (whole.is_unranked) return;
  size_t axis = holm_infer_axis(in, holm_infer_scalar(in, 0), whole.rank);
  HolmShape part =
      axis == SIZE_MAX
          ? same_rank(in, whole)
          : holm_shape_with(
                in->arena, whole, axis,
                divide_evenly(in, whole.dims[axis], (int64_t)in->num_results));
  for (size_t i = 0; i < in->num_results; i++) holm_infer_result(in, i, part);
}

// One size may be -1, for what the others leave.
static void split_v(HolmInference *in) {
  HolmShape whole = holm_infer_at_least(in, 0, 1);
  holm_infer_same_size(in, holm_infer_ranked(in, 1, 1).dims[0],
                       (int64_t)in->num_results);
  holm_infer_rank_in(in, 2, 0, 1);
  if (whole.is_unranked) return;
  size_t axis = holm_infer_axis(in, holm_infer_scalar(in, 2), whole.rank);
  HolmInts sizes = holm_infer_ints(in, 1);
  int64_t total = 0;
  size_t num_wild = 0;
  for (size_t i = 0; i < in->num_results; i++) {
    num_wild += int_at(sizes, i) == -1;
    if (int_at(sizes, i) != -1) total = holm_size_add(total, int_at(sizes, i));
  }
  if (num_wild > 1) holm_infer_fail(in, "is given -1 for more than one size");
  int64_t length = axis == SIZE_MAX ? HOLM_DYNAMIC : whole.dims[axis];
  if (!num_wild) holm_infer_same_size(in, length, total);
  if (axis == SIZE_MAX) whole = same_rank(in, whole);
  for (size_t i = 0; i < in->num_results; i++) {
    int64_t size = int_at(sizes, i) == -1 ? holm_size_sub(length, total)
                                          : int_at(sizes, i);
    holm_infer_result(in, i, holm_shape_with(in->arena, whole, axis, size));
  }
}

static void tile(HolmInference *in) {
  HolmShape from = shape_of_rank(in, 0, holm_infer_ranked(in, 1, 1).dims[0]);
  HolmInts multiples = holm_infer_ints(in, 1);
  int64_t *dims;
  HolmShape to = holm_shape_copy(in->arena, from, &dims);
  for (size_t i = 0; i < to.rank; i++)
    dims[i] = holm_size_mul(dims[i], int_at(multiples, i));
  holm_infer_result(in, 0, to);
}

// The variant is 1 to add the padding, and -1 to take it away.
static void pad(HolmInference *in) {
  HolmShape table = holm_infer_ranked(in, 1, 2);
  holm_infer_same_size(in, table.dims[1], 2);
  if (in->num_operands > 2) holm_infer_ranked(in, 2, 0);
  HolmInts paddings = holm_infer_ints(in, 1);
  int64_t *dims;
  HolmShape to =
      holm_shape_copy(in->arena, shape_of_rank(in, 0, table.dims[0]), &dims);
  for (size_t i = 0; i < 2 * to.rank; i++) {
    int64_t amount = int_at(paddings, i);
    if (amount < 0 && holm_is_known(amount))
      holm_infer_fail(in, "is given the padding %lld", (long long)amount);
    dims[i / 2] =
        holm_size_add(dims[i / 2], holm_size_mul(amount, in->variant));
  }
  holm_infer_result(in, 0, to);
}

static const HolmInferRule RULES[] = {
    {"Pack", .infer = pack},
    {"Unpack", .infer = unpack},
    {"Concat", .infer = concat, .variant = 1},
    {"ConcatV2", .infer = concat},
    {"ConcatOffset", .pattern = ",n+->n+"},
    {"ParallelConcat", .pattern = "*->{shape}"},
    {"Split", .infer = split},
    {"SplitV", .infer = split_v},
    {"Tile", .infer = tile},
    {"MirrorPad Pad PadV2", .infer = pad, .variant = 1},
    {"MirrorPadGrad", .infer = pad, .variant = -1},
    {"Reverse ReverseV2", .pattern = "S,_->S"},
    {"ReverseSequence", .pattern = "S,_->S"},
    {"Roll", .pattern = "S,A,A->S"},
};

const HolmRows JOINING_RULES = HOLM_ROWS(RULES);
