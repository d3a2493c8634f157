// Attributes. They are interned, so equal attributes are the same pointer
// (but for borrowed constants), and they live as long as their context.
//
// The readers accept NULL and any kind, and then give an empty result, so that
// `holm_attr_as_str(holm_op_attr(op, "device"))` needs no test. Only an index
// must be in range.

#ifndef HOLM_ATTR_H_
#define HOLM_ATTR_H_

#include "holm/arena.h"
#include "holm/base.h"
#include "holm/location.h"

HOLM_BEGIN_DECLS

// The kinds of attribute.
typedef enum HolmAttrKind {
  HOLM_ATTR_ABSENT,  // The kind of NULL.
  HOLM_ATTR_UNIT,
  HOLM_ATTR_INTEGER,  // Also true and false, whose type is i1.
  HOLM_ATTR_FLOAT,
  HOLM_ATTR_STRING,
  HOLM_ATTR_TYPE,
  HOLM_ATTR_ARRAY,
  HOLM_ATTR_DICT,
  HOLM_ATTR_SYMBOL,          // @a or @a::@b
  HOLM_ATTR_DENSE_ARRAY,     // array<i32: 1, 2>
  HOLM_ATTR_DENSE,           // dense<[1, 2]>
  HOLM_ATTR_DENSE_STRINGS,   // dense<["a", "b"]>
  HOLM_ATTR_DENSE_RESOURCE,  // dense_resource<name>
  HOLM_ATTR_SPARSE,          // sparse<indices, values>
  HOLM_ATTR_LOCATION,
  HOLM_ATTR_DIALECT,  // Defined by a plugin.
  HOLM_ATTR_OPAQUE,   // Kept as text, such as one of an unknown dialect.
} HolmAttrKind;

// An entry of a dictionary. The name is a string attribute.
typedef struct HolmNamedAttr {
  const HolmAttr *name;
  const HolmAttr *value;
} HolmNamedAttr;

// Returns `unit`.
HOLM_API const HolmAttr *holm_attr_unit(HolmContext *context);

// Returns `true` or `false`.
HOLM_API const HolmAttr *holm_attr_bool(HolmContext *context, bool value);

// Returns an integer of an integer or index type, cut to the type's width.
HOLM_API const HolmAttr *holm_attr_integer(const HolmType *type, int64_t value);

// Returns an integer of type i64.
HOLM_API const HolmAttr *holm_attr_i64(HolmContext *context, int64_t value);

// Returns the float of `type` that is nearest to `value`.
HOLM_API const HolmAttr *holm_attr_float(const HolmType *type, double value);

// Returns a string with a copy of `bytes`.
HOLM_API const HolmAttr *holm_attr_string(HolmContext *context, HolmStr bytes);

// Returns an attribute that holds a type.
HOLM_API const HolmAttr *holm_attr_of_type(const HolmType *type);

// Returns an array.
HOLM_API const HolmAttr *holm_attr_array(HolmContext *context,
                                         HolmAttrList elements);

// Returns a reference to the symbol `name`, a string attribute.
HOLM_API const HolmAttr *holm_attr_symbol(const HolmAttr *name);

// Returns a reference through nested symbol tables. `path` holds one or more
// string attributes, the outermost first.
HOLM_API const HolmAttr *holm_attr_symbol_path(HolmAttrList path);

// Returns `array<element: ...>`. `bytes` are the elements, little-endian, each
// in a whole number of bytes.
HOLM_API const HolmAttr *holm_attr_dense_array(const HolmType *element,
                                               HolmStr bytes);

// Returns `array<i32: ...>`.
HOLM_API const HolmAttr *holm_attr_i32_array(HolmContext *context,
                                             const int32_t *values,
                                             size_t count);

// Returns `array<i64: ...>`.
HOLM_API const HolmAttr *holm_attr_i64_array(HolmContext *context,
                                             const int64_t *values,
                                             size_t count);

// Returns `dense<...> : type` for integer, float or complex elements. `bytes`
// are all the elements in row-major order, or one that stands for all, laid out
// as for holm_attr_dense_array. Returns NULL if their size fits neither.
HOLM_API const HolmAttr *holm_attr_dense(const HolmType *type, HolmStr bytes);

// As holm_attr_dense, but large `bytes` are neither copied nor read, so they
// must last as long as the context, as those of a source do. Such a constant is
// the same pointer only as one of the same type that borrows the same bytes.
// Elements that do not fill their bytes, such as i1, are copied all the same.
HOLM_API const HolmAttr *holm_attr_dense_borrowed(const HolmType *type,
                                                  HolmStr bytes);

// Returns `dense<...> : type` for other elements. `strings` are string
// attributes, for all the elements or one for all. Returns NULL if their number
// fits neither.
HOLM_API const HolmAttr *holm_attr_dense_strings(const HolmType *type,
                                                 HolmAttrList strings);

// Returns the dialect attribute whose full name is `name`, as in
// "dialect.mnemonic". `type` may be NULL. Returns NULL after a diagnostic if
// the dialect cannot be loaded.
HOLM_API const HolmAttr *holm_attr_dialect(HolmContext *context, HolmStr name,
                                           HolmAttrList params,
                                           const HolmType *type);

// The kind of an attribute.
HOLM_GETTER HolmAttrKind holm_attr_kind(const HolmAttr *attr);

// The type after an attribute's colon, the element type of a dense array, or
// the type that a type attribute holds. NULL if there is none.
HOLM_GETTER const HolmType *holm_attr_type(const HolmAttr *attr);

// Whether `attr` is `true`.
HOLM_GETTER bool holm_attr_is_true(const HolmAttr *attr);

// The value of an integer. Unsigned types and i1 are extended with zeros, and
// the others with their sign.
HOLM_GETTER int64_t holm_attr_as_int(const HolmAttr *attr);

// The value of a float.
HOLM_GETTER double holm_attr_as_double(const HolmAttr *attr);

// The bytes of a string. A NUL follows them.
HOLM_GETTER HolmStr holm_attr_as_str(const HolmAttr *attr);

// The attributes inside an attribute: an array's elements, a symbol's path, a
// dialect attribute's parameters, dense strings, or sparse indices and values.
HOLM_GETTER HolmAttrList holm_attr_items(const HolmAttr *attr);

// The elements of a dense attribute, a dense array or a dense resource. Where
// all elements of a dense attribute are equal, only one is stored, unless they
// are borrowed. They need not be aligned.
HOLM_GETTER HolmStr holm_attr_bytes(const HolmAttr *attr);

// The number of elements that a dense attribute or dense array stands for.
HOLM_GETTER size_t holm_attr_num_elements(const HolmAttr *attr);

// An element of a dense attribute or dense array of integers.
HOLM_GETTER int64_t holm_attr_int_at(const HolmAttr *attr, size_t index);

// An element of a dense attribute or dense array of floats.
HOLM_GETTER double holm_attr_double_at(const HolmAttr *attr, size_t index);

// The full name of a dialect attribute.
HOLM_GETTER HolmStr holm_attr_name(const HolmAttr *attr);

// Whether `attr` is the dialect attribute with the full name `name`.
static inline bool holm_attr_is(const HolmAttr *attr, const char *name) {
  return holm_str_is(holm_attr_name(attr), name);
}

// Returns an entry for a dictionary.
static inline HolmNamedAttr holm_named_attr(HolmContext *context,
                                            const char *name,
                                            const HolmAttr *value) {
  HolmNamedAttr entry = {holm_attr_string(context, holm_str(name)), value};
  return entry;
}

// Returns a dictionary, and sorts `entries` by name on the way. Returns NULL if
// a name is repeated.
HOLM_API const HolmAttr *holm_attr_dict(HolmContext *context,
                                        HolmNamedAttr *entries, size_t count);

// The number of entries in a dictionary.
HOLM_GETTER size_t holm_dict_size(const HolmAttr *dict);

// An entry of a dictionary, in order of name.
HOLM_GETTER HolmNamedAttr holm_dict_entry(const HolmAttr *dict, size_t index);

// The value of `name` in a dictionary, or NULL.
HOLM_GETTER const HolmAttr *holm_dict_get(const HolmAttr *dict, HolmStr name);

// Returns `dict` with `name` set to `value`, or without `name` if `value` is
// NULL.
HOLM_API const HolmAttr *holm_dict_with(const HolmAttr *dict, HolmStr name,
                                        const HolmAttr *value);

HOLM_END_DECLS

#endif  // HOLM_ATTR_H_
