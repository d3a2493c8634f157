// Types. They are interned, so equal types are the same pointer, and they live
// as long as their context.

#ifndef HOLM_TYPE_H_
#define HOLM_TYPE_H_

#include "holm/arena.h"
#include "holm/base.h"

HOLM_BEGIN_DECLS

// The kinds of type.
typedef enum HolmTypeKind {
  HOLM_TYPE_NONE,
  HOLM_TYPE_INDEX,
  HOLM_TYPE_INTEGER,
  HOLM_TYPE_FLOAT,
  HOLM_TYPE_COMPLEX,
  HOLM_TYPE_TENSOR,
  HOLM_TYPE_VECTOR,
  HOLM_TYPE_MEMREF,
  HOLM_TYPE_TUPLE,
  HOLM_TYPE_FUNCTION,
  HOLM_TYPE_DIALECT,  // Defined by a plugin.
  HOLM_TYPE_OPAQUE,   // Of an unknown dialect, and kept as text.
} HolmTypeKind;

// The sign of an integer type: i32, si32 or ui32.
typedef enum HolmSign { HOLM_SIGNLESS, HOLM_SIGNED, HOLM_UNSIGNED } HolmSign;

// A dimension whose size is not known.
#define HOLM_DYNAMIC INT64_MIN

// The dimensions of a tensor, vector or memref. A zeroed one is a scalar's.
typedef struct HolmShape {
  const int64_t *dims;
  size_t rank;
  bool is_unranked;
} HolmShape;

// Returns `none`.
HOLM_API const HolmType *holm_type_none(HolmContext *context);

// Returns `index`.
HOLM_API const HolmType *holm_type_index(HolmContext *context);

// Returns an integer type of `width` bits.
HOLM_API const HolmType *holm_type_integer(HolmContext *context, uint32_t width,
                                           HolmSign sign);

// Returns the float type that is spelled `name`, such as "f32" or "bf16", or
// NULL if there is none.
HOLM_API const HolmType *holm_type_float(HolmContext *context, HolmStr name);

// Returns `complex<element>`.
HOLM_API const HolmType *holm_type_complex(const HolmType *element);

// Returns a tensor type. Each size is HOLM_DYNAMIC or not negative.
HOLM_API const HolmType *holm_type_tensor(const HolmType *element,
                                          HolmShape shape);

// Returns `tuple<elements>`.
HOLM_API const HolmType *holm_type_tuple(HolmContext *context,
                                         HolmTypeList elements);

// Returns `(inputs) -> (results)`.
HOLM_API const HolmType *holm_type_function(HolmContext *context,
                                            HolmTypeList inputs,
                                            HolmTypeList results);

// Returns the dialect type whose full name is `name`, as in "dialect.mnemonic".
// The dialect decides what the parameters mean. Returns NULL after a diagnostic
// if the dialect cannot be loaded.
HOLM_API const HolmType *holm_type_dialect(HolmContext *context, HolmStr name,
                                           HolmAttrList params);

// The context that owns a type.
HOLM_GETTER HolmContext *holm_type_context(const HolmType *type);

// The kind of a type.
HOLM_GETTER HolmTypeKind holm_type_kind(const HolmType *type);

// The width in bits of an integer, index or float type, and otherwise 0.
HOLM_GETTER uint32_t holm_type_width(const HolmType *type);

// The sign of an integer type.
HOLM_GETTER HolmSign holm_type_sign(const HolmType *type);

// Whether `type` is the signless integer type of `width` bits.
HOLM_GETTER bool holm_type_is_integer(const HolmType *type, uint32_t width);

// The element type of a tensor, vector or memref, and otherwise `type` itself.
HOLM_GETTER const HolmType *holm_type_element(const HolmType *type);

// The type of each part of a complex type.
HOLM_GETTER const HolmType *holm_type_complex_part(const HolmType *type);

// The shape of a tensor, vector or memref, and otherwise a scalar's.
HOLM_GETTER HolmShape holm_type_shape(const HolmType *type);

// The inputs of a function type, or the elements of a tuple.
HOLM_GETTER HolmTypeList holm_type_inputs(const HolmType *type);

// The results of a function type.
HOLM_GETTER HolmTypeList holm_type_results(const HolmType *type);

// The full name of a dialect type, and otherwise an empty string.
HOLM_GETTER HolmStr holm_type_name(const HolmType *type);

// The parameters of a dialect type.
HOLM_GETTER HolmAttrList holm_type_params(const HolmType *type);

// Whether `type` is the dialect type with the full name `name`.
static inline bool holm_type_is(const HolmType *type, const char *name) {
  return holm_str_is(holm_type_name(type), name);
}

// Whether `type` is a tensor.
static inline bool holm_type_is_tensor(const HolmType *type) {
  return holm_type_kind(type) == HOLM_TYPE_TENSOR;
}

// Whether two shapes agree wherever both are known.
HOLM_GETTER bool holm_shape_is_compatible(HolmShape a, HolmShape b);

// The number of elements in a shape, or -1 if it is unknown or above INT64_MAX.
HOLM_GETTER int64_t holm_shape_num_elements(HolmShape shape);

HOLM_END_DECLS

#endif  // HOLM_TYPE_H_
