#include "plugins/passes/layout/lib/permutation.h"

#include "holm/sdk/signature.h"

enum { RANK = 4 };

// The attributes with one number, or a pair, for each dimension.
static const char *const FOLLOWERS[] = {"dilations", "explicit_paddings",
                                        "ksize", "strides"};

Permutation permutation_to(HolmStr to) {
  return holm_str_is(to, "NCHW") ? (Permutation){RANK, {0, 3, 1, 2}}
                                 : (Permutation){RANK, {0, 2, 3, 1}};
}

bool permutation_of_attr(const HolmAttr *attr, Permutation *permutation) {
  *permutation = (Permutation){.rank = holm_attr_num_elements(attr)};
  if (holm_attr_kind(attr) != HOLM_ATTR_DENSE ||
      permutation->rank > MAX_PERMUTED ||
      holm_type_kind(holm_type_element(holm_attr_type(attr))) !=
          HOLM_TYPE_INTEGER)
    return false;
  uint32_t seen = 0;
  for (size_t i = 0; i < permutation->rank; i++) {
    int64_t from = permutation->from[i] = holm_attr_int_at(attr, i);
    if ((uint64_t)from >= permutation->rank || seen >> from & 1) return false;
    seen |= 1U << from;
  }
  return true;
}

Permutation permutation_inverse(Permutation permutation) {
  Permutation inverse = {.rank = permutation.rank};
  for (size_t i = 0; i < permutation.rank; i++)
    inverse.from[permutation.from[i]] = (int64_t)i;
  return inverse;
}

bool permutation_equal(Permutation a, Permutation b) {
  return a.rank == b.rank &&
         memcmp(a.from, b.from, a.rank * sizeof *a.from) == 0;
}

bool permutation_fits(Permutation permutation, const HolmType *type) {
  HolmShape shape = holm_type_shape(type);
  return holm_type_is_tensor(type) &&
         (shape.is_unranked || shape.rank == permutation.rank);
}

const HolmType *permutation_apply(Permutation permutation,
                                  const HolmType *type) {
  HolmShape shape = holm_type_shape(type);
  if (shape.is_unranked) return type;
  int64_t dims[MAX_PERMUTED];
  for (size_t i = 0; i < permutation.rank; i++)
    dims[i] = shape.dims[permutation.from[i]];
  return holm_type_tensor(holm_type_element(type),
                          (HolmShape){dims, permutation.rank, false});
}

HolmStr layout_of(const HolmOp *op) {
  HolmStr format = holm_attr_as_str(holm_tf_attr(op, "data_format"));
  bool is_known = holm_str_is(format, "NHWC") || holm_str_is(format, "NCHW");
  for (size_t i = 0; i < HOLM_COUNT(FOLLOWERS); i++)
    is_known &=
        holm_attr_items(holm_op_attr(op, FOLLOWERS[i])).size % RANK == 0;
  return is_known ? format : holm_str("");
}

const HolmAttr *layout_flip_attrs(HolmArena *arena, const HolmOp *op,
                                  bool spells_defaults) {
  HolmContext *context = holm_op_context(op);
  HolmStr to = holm_str(holm_str_is(layout_of(op), "NHWC") ? "NCHW" : "NHWC");
  Permutation permutation = permutation_to(to);
  const HolmAttr *attrs =
      holm_dict_with(holm_op_attrs(op), holm_str("data_format"),
                     holm_attr_string(context, to));
  for (size_t i = 0; i < HOLM_COUNT(FOLLOWERS); i++) {
    const HolmAttr *old = spells_defaults ? holm_tf_attr(op, FOLLOWERS[i])
                                          : holm_op_attr(op, FOLLOWERS[i]);
    if (!old) continue;
    HolmAttrList items = holm_attr_items(old), moved = {0};
    size_t width = items.size / RANK;
    for (size_t j = 0; j < items.size; j++)
      HOLM_PUSH(
          arena, &moved,
          items.data[(size_t)permutation.from[j / width] * width + j % width]);
    attrs = holm_dict_with(attrs, holm_str(FOLLOWERS[i]),
                           holm_attr_array(context, moved));
  }
  return holm_dict_with(attrs, holm_str("_output_shapes"), NULL);
}
