// Ops that put tensors together, take one apart, or pad it.

#include "plugins/rules/tf_kernels/families.h"
#include "plugins/rules/tf_kernels/walk.h"

static bool are_one_splat(const HolmTensor *parts, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!(parts[i].is_splat || parts[i].count == 1) ||
        memcmp(parts[i].data, parts->data, parts->element_size) != 0)
      return false;
  }
  return true;
}

// Each index before `axis` has a run of each part.
static bool join(HolmFolding *fold, const HolmTensor *parts, size_t count,
                 size_t axis) {
  if (axis == SIZE_MAX) return false;
  if (are_one_splat(parts, count)) return holm_fold_forward(fold, 0, parts);
  HolmTensor *whole = holm_fold_result(fold, 0);
  if (!whole || !whole->count) return whole != NULL;
  size_t outer = size_between(whole->shape, 0, axis);
  size_t start = 0;
  for (size_t i = 0; i < count; i++) {
    size_t run = parts[i].count / outer;
    for (size_t j = 0; run && j < outer; j++)
      holm_tensor_copy(whole, j * (whole->count / outer) + start, &parts[i],
                       j * run, run);
    start += run;
  }
  return true;
}

static bool pack(HolmFolding *fold) {
  return join(fold, fold->operands, fold->num_operands,
              axis_in(holm_fold_shape(fold, 0),
                      holm_infer_int(fold->inference, "axis")));
}

static bool concat(HolmFolding *fold) {
  return join(fold, fold->operands + 1, fold->num_operands - 1,
              axis_from(fold->operands, holm_fold_shape(fold, 0)));
}

static bool concat_v2(HolmFolding *fold) {
  size_t count = fold->num_operands - 1;
  return join(fold, fold->operands, count,
              axis_from(&fold->operands[count], holm_fold_shape(fold, 0)));
}

static bool take_apart(HolmFolding *fold, const HolmTensor *whole,
                       size_t axis) {
  if (axis == SIZE_MAX) return false;
  size_t outer = size_between(whole->shape, 0, axis);
  size_t start = 0;
  for (size_t i = 0; i < fold->num_results; i++) {
    if (whole->is_splat && holm_fold_forward(fold, i, whole)) continue;
    HolmTensor *part = holm_fold_result(fold, i);
    if (!part) return false;
    size_t run = part->count ? part->count / outer : 0;
    for (size_t j = 0; run && j < outer; j++)
      holm_tensor_copy(part, j * run, whole, j * (whole->count / outer) + start,
                       run);
    start += run;
  }
  return true;
}

static bool unpack(HolmFolding *fold) {
  const HolmTensor *whole = &fold->operands[0];
  return take_apart(
      fold, whole,
      axis_in(whole->shape, holm_infer_int(fold->inference, "axis")));
}

static bool split(HolmFolding *fold) {
  const HolmTensor *whole = &fold->operands[1];
  return take_apart(fold, whole, axis_from(&fold->operands[0], whole->shape));
}

static bool split_v(HolmFolding *fold) {
  const HolmTensor *whole = &fold->operands[0];
  return take_apart(fold, whole, axis_from(&fold->operands[2], whole->shape));
}

static int64_t margin(const HolmFolding *fold, size_t axis, bool is_after) {
  return holm_tensor_int(&fold->operands[1], 2 * axis + is_after);
}

// Copies the operand to its place in `y`, and returns that view.
static View place_inside(HolmFolding *fold, HolmTensor *y) {
  const HolmTensor *x = &fold->operands[0];
  View inside = view_dense(fold->arena, y->shape);
  for (size_t i = 0; i < y->shape.rank; i++)
    inside.offset += margin(fold, i, false) * inside.strides[i];
  copy_view(fold->arena, x->shape, y, inside, x,
            view_dense(fold->arena, x->shape));
  return inside;
}

static bool pad(HolmFolding *fold) {
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y) return false;
  for (size_t i = 0; fold->num_operands > 2 && i < y->count; i++)
    holm_tensor_copy(y, i, &fold->operands[2], 0, 1);
  place_inside(fold, y);
  return true;
}

// Along each axis in turn, the margins mirror what has been filled so far.
static bool mirror_pad(HolmFolding *fold) {
  int64_t skip =
      holm_str_is(holm_infer_str(fold->inference, "mode"), "REFLECT");
  HolmTensor *y = holm_fold_result(fold, 0);
  if (!y) return false;
  View filled = place_inside(fold, y);
  int64_t *dims;
  HolmShape shape =
      holm_shape_copy(fold->arena, fold->operands[0].shape, &dims);
  for (size_t i = 0; i < shape.rank; i++) {
    int64_t size = dims[i];
    int64_t stride = filled.strides[i];
    View back = view_dense(fold->arena, y->shape);
    back.strides[i] = -stride;
    for (int is_after = 0; is_after < 2; is_after++) {
      dims[i] = margin(fold, i, is_after);
      if (dims[i] > size - skip) return false;
      View to = filled;
      to.offset += (is_after ? size : -dims[i]) * stride;
      back.offset = filled.offset +
                    ((is_after ? size - skip : dims[i] + skip) - 1) * stride;
      copy_view(fold->arena, shape, y, to, y, back);
    }
    dims[i] = y->shape.dims[i];
    filled.offset -= margin(fold, i, false) * stride;
  }
  return true;
}

static const HolmKernel KERNELS[] = {
    {"Pack", .fold = pack},          {"Concat", .fold = concat},
    {"ConcatV2", .fold = concat_v2}, {"Unpack", .fold = unpack},
    {"Split", .fold = split},        {"SplitV", .fold = split_v},
    {"Pad PadV2", .fold = pad},      {"MirrorPad", .fold = mirror_pad},
};

const HolmRows JOINING_KERNELS = HOLM_ROWS(KERNELS);
