// Sizes and shapes that may be partly unknown. A new shape lives in the arena
// that is given, and no function changes one that it is given.

#ifndef HOLM_SDK_SHAPE_H_
#define HOLM_SDK_SHAPE_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// A shape with the given sizes, which lasts until the end of the C block.
#define HOLM_SHAPE(...)                                                  \
  ((HolmShape){(const int64_t[]){__VA_ARGS__},                           \
               sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t), \
               false})

// The shape of a scalar, and one of which not even the rank is known.
#define HOLM_SCALAR ((HolmShape){NULL, 0, false})
#define HOLM_UNRANKED ((HolmShape){NULL, 0, true})

// ## Sizes

// Whether `size` is other than HOLM_DYNAMIC.
static inline bool holm_is_known(int64_t size) { return size != HOLM_DYNAMIC; }

// These give HOLM_DYNAMIC if an operand is that, or the result overflows. A
// product with 0 is 0. The quotient rounds down, and is unknown unless `b` is
// positive.
int64_t holm_size_add(int64_t a, int64_t b);
int64_t holm_size_sub(int64_t a, int64_t b);
int64_t holm_size_mul(int64_t a, int64_t b);
int64_t holm_size_div(int64_t a, int64_t b);

// ## Shapes

// Whether all sizes are known.
bool holm_shape_is_static(HolmShape shape);

// Whether `shape` is known to have `rank` dimensions.
static inline bool holm_shape_has_rank(HolmShape shape, size_t rank) {
  return !shape.is_unranked && shape.rank == rank;
}

// Whether both say just the same.
bool holm_shape_equal(HolmShape a, HolmShape b);

// Whether broadcasting `small` with `large` is known to give `large`.
bool holm_shape_broadcasts_to(HolmShape small, HolmShape large);

// The size at `axis`, which counts from the end if it is negative. It is
// HOLM_DYNAMIC if there is no such dimension.
int64_t holm_shape_dim(HolmShape shape, int64_t axis);

// The product of the sizes, as holm_size_mul gives it.
int64_t holm_shape_size(HolmShape shape);

// Returns a shape of `rank` unknown sizes. Unless `dims` is NULL, it is set to
// them, for the caller to fill in.
HolmShape holm_shape_create(HolmArena *arena, size_t rank, int64_t **dims);

// Returns a copy. `dims` is as above.
HolmShape holm_shape_copy(HolmArena *arena, HolmShape shape, int64_t **dims);

// The dimensions from `begin` to before `end`, of those that there are. Either
// counts from the end if it is negative.
HolmShape holm_shape_slice(HolmShape shape, int64_t begin, int64_t end);

// The dimensions from `begin` on.
static inline HolmShape holm_shape_from(HolmShape shape, int64_t begin) {
  return holm_shape_slice(shape, begin, INT64_MAX);
}

// The dimensions of `a`, and then those of `b`.
HolmShape holm_shape_concat(HolmArena *arena, HolmShape a, HolmShape b);

// These change, add and remove one dimension. They return `shape` if it has no
// such place, as when it is unranked.
HolmShape holm_shape_with(HolmArena *arena, HolmShape shape, size_t axis,
                          int64_t size);
HolmShape holm_shape_insert(HolmArena *arena, HolmShape shape, size_t axis,
                            int64_t size);
HolmShape holm_shape_remove(HolmArena *arena, HolmShape shape, size_t axis);

// All that either of two compatible shapes says.
HolmShape holm_shape_meet(HolmArena *arena, HolmShape a, HolmShape b);

// What both say.
HolmShape holm_shape_join(HolmArena *arena, HolmShape a, HolmShape b);

// The shape that a `#tf_type.shape` holds. For any other attribute it is
// unranked.
HolmShape holm_shape_of_attr(HolmArena *arena, const HolmAttr *attr);

// The shape of a value's type.
static inline HolmShape holm_value_shape(const HolmValue *value) {
  return holm_type_shape(holm_value_type(value));
}

// The element type of a value's type.
static inline const HolmType *holm_value_element(const HolmValue *value) {
  return holm_type_element(holm_value_type(value));
}

HOLM_END_DECLS

#endif  // HOLM_SDK_SHAPE_H_
