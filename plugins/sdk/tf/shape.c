#include "holm/sdk/shape.h"

#include "holm/dialects/tf_type.h"

static bool are_known(int64_t a, int64_t b) {
  return holm_is_known(a) && holm_is_known(b);
}

int64_t holm_size_add(int64_t a, int64_t b) {
  int64_t sum;
  return are_known(a, b) && !__builtin_add_overflow(a, b, &sum) ? sum
                                                                : HOLM_DYNAMIC;
}

int64_t holm_size_sub(int64_t a, int64_t b) {
  return holm_is_known(b) ? holm_size_add(a, -b) : HOLM_DYNAMIC;
}

int64_t holm_size_mul(int64_t a, int64_t b) {
  int64_t product;
  if (!a || !b) return 0;
  return are_known(a, b) && !__builtin_mul_overflow(a, b, &product)
             ? product
             : HOLM_DYNAMIC;
}

int64_t holm_size_div(int64_t a, int64_t b) {
  return holm_is_known(a) && b > 0 ? a / b - (a % b < 0) : HOLM_DYNAMIC;
}

bool holm_shape_is_static(HolmShape shape) {
  for (size_t i = 0; i < shape.rank; i++) {
    if (!holm_is_known(shape.dims[i])) return false;
  }
  return !shape.is_unranked;
}

bool holm_shape_equal(HolmShape a, HolmShape b) {
  return a.is_unranked == b.is_unranked && a.rank == b.rank &&
         (!a.rank || memcmp(a.dims, b.dims, a.rank * sizeof *a.dims) == 0);
}

int64_t holm_shape_dim(HolmShape shape, int64_t axis) {
  if (axis < 0) axis += (int64_t)shape.rank;
  return axis >= 0 && (uint64_t)axis < shape.rank ? shape.dims[axis]
                                                  : HOLM_DYNAMIC;
}

int64_t holm_shape_size(HolmShape shape) {
  int64_t size = shape.is_unranked ? HOLM_DYNAMIC : 1;
  for (size_t i = 0; i < shape.rank; i++)
    size = holm_size_mul(size, shape.dims[i]);
  return size;
}

HolmShape holm_shape_create(HolmArena *arena, size_t rank, int64_t **dims) {
  int64_t *sizes = HOLM_NEW(arena, int64_t, rank);
  for (size_t i = 0; i < rank; i++) sizes[i] = HOLM_DYNAMIC;
  if (dims) *dims = sizes;
  return (HolmShape){sizes, rank, false};
}

HolmShape holm_shape_copy(HolmArena *arena, HolmShape shape, int64_t **dims) {
  int64_t *sizes = HOLM_NEW(arena, int64_t, shape.rank);
  for (size_t i = 0; i < shape.rank; i++) sizes[i] = shape.dims[i];
  if (dims) *dims = sizes;
  return (HolmShape){sizes, shape.rank, shape.is_unranked};
}

static size_t clamp_place(int64_t place, size_t rank) {
  if (place < 0) place += (int64_t)rank;
  if (place < 0) return 0;
  return (uint64_t)place < rank ? (size_t)place : rank;
}

HolmShape holm_shape_slice(HolmShape shape, int64_t begin, int64_t end) {
  if (shape.is_unranked) return shape;
  size_t first = clamp_place(begin, shape.rank);
  size_t last = clamp_place(end, shape.rank);
  return first < last ? (HolmShape){shape.dims + first, last - first, false}
                      : HOLM_SCALAR;
}

HolmShape holm_shape_concat(HolmArena *arena, HolmShape a, HolmShape b) {
  if (a.is_unranked || b.is_unranked) return HOLM_UNRANKED;
  int64_t *dims;
  HolmShape both = holm_shape_create(arena, a.rank + b.rank, &dims);
  for (size_t i = 0; i < a.rank; i++) dims[i] = a.dims[i];
  for (size_t i = 0; i < b.rank; i++) dims[a.rank + i] = b.dims[i];
  return both;
}

HolmShape holm_shape_with(HolmArena *arena, HolmShape shape, size_t axis,
                          int64_t size) {
  if (axis >= shape.rank) return shape;
  int64_t *dims;
  shape = holm_shape_copy(arena, shape, &dims);
  dims[axis] = size;
  return shape;
}

HolmShape holm_shape_insert(HolmArena *arena, HolmShape shape, size_t axis,
                            int64_t size) {
  if (shape.is_unranked || axis > shape.rank) return shape;
  int64_t *dims;
  HolmShape longer = holm_shape_create(arena, shape.rank + 1, &dims);
  for (size_t i = 0; i < shape.rank; i++) dims[i + (i >= axis)] = shape.dims[i];
  dims[axis] = size;
  return longer;
}

HolmShape holm_shape_remove(HolmArena *arena, HolmShape shape, size_t axis) {
  if (axis >= shape.rank) return shape;
  return holm_shape_concat(arena, holm_shape_slice(shape, 0, (int64_t)axis),
                           holm_shape_from(shape, (int64_t)axis + 1));
}

HolmShape holm_shape_meet(HolmArena *arena, HolmShape a, HolmShape b) {
  if (a.is_unranked) return b;
  if (!holm_shape_has_rank(b, a.rank) || holm_shape_is_static(a)) return a;
  int64_t *dims;
  a = holm_shape_copy(arena, a, &dims);
  for (size_t i = 0; i < a.rank; i++) {
    if (!holm_is_known(dims[i])) dims[i] = b.dims[i];
  }
  return a;
}

HolmShape holm_shape_join(HolmArena *arena, HolmShape a, HolmShape b) {
  if (a.is_unranked || !holm_shape_has_rank(b, a.rank)) return HOLM_UNRANKED;
  int64_t *dims;
  a = holm_shape_copy(arena, a, &dims);
  for (size_t i = 0; i < a.rank; i++) {
    if (dims[i] != b.dims[i]) dims[i] = HOLM_DYNAMIC;
  }
  return a;
}

HolmShape holm_shape_of_attr(HolmArena *arena, const HolmAttr *attr) {
  HolmAttrList params = holm_attr_items(attr);
  if (!holm_attr_is(attr, HOLM_TF_TYPE_SHAPE) || !params.size)
    return HOLM_UNRANKED;
  int64_t *dims;
  HolmShape shape =
      holm_shape_create(arena, holm_attr_num_elements(params.data[0]), &dims);
  for (size_t i = 0; i < shape.rank; i++) {
    int64_t size = holm_attr_int_at(params.data[0], i);
    if (size >= 0) dims[i] = size;
  }
  return shape;
}

bool holm_shape_broadcasts_to(HolmShape small, HolmShape large) {
  if (small.is_unranked || small.rank > large.rank) return false;
  for (int64_t axis = -1; (size_t)-axis <= small.rank; axis--) {
    int64_t size = holm_shape_dim(small, axis);
    if (size != 1 &&
        (!holm_is_known(size) || size != holm_shape_dim(large, axis)))
      return false;
  }
  return true;
}
