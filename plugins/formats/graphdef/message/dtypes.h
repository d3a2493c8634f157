// TensorFlow's data types as files have them, references included.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_DTYPES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_DTYPES_H_

#include "holm/sdk/dtypes.h"
#include "plugins/lib/proto/fields.h"

// One of the DT_ constants, or any other number that a file holds.
typedef uint32_t DataType;

enum { DT_REF_OFFSET = DT_FLOAT_REF - DT_FLOAT, DT_LIMIT = DT_UINT4_REF + 1 };

static inline bool dtype_is_ref(DataType dtype) {
  return dtype > DT_REF_OFFSET;
}

static inline DataType dtype_without_ref(DataType dtype) {
  return dtype_is_ref(dtype) ? dtype - DT_REF_OFFSET : dtype;
}

static inline DataType dtype_with_ref(DataType dtype) {
  return dtype_without_ref(dtype) + DT_REF_OFFSET;
}

// How a Tensor message holds the elements of a type.
typedef struct Storage {
  uint32_t field;  // That lists them, if they are not given as content.
  uint32_t size;   // Of one, in bytes. 0 for strings and handles.
  bool is_varint;  // Whether the field has varints, or the bytes themselves.
  bool is_signed;  // Whether those are extended with their sign.
  bool is_dense;   // Whether the IR has `dense<...>` for them.
} Storage;

// It is zeroed for a reference, and for a type that is not known.
Storage dtype_storage(DataType dtype);

// A name such as DT_FLOAT_REF.
const char *dtype_name(HolmArena *arena, DataType dtype);

// The type that has such a name, or DT_INVALID.
DataType dtype_named(HolmStr name);

// The element type of each data type, in one context.
typedef struct ElementTypes {
  const HolmDtypes *dtypes;
  const HolmType *of[DT_LIMIT];
} ElementTypes;

// Returns false after a diagnostic if the tf_type dialect cannot be loaded.
bool element_types_load(ElementTypes *types, HolmContext *context);

// The element type for `dtype`, or NULL if that is not known.
const HolmType *element_type_of(const ElementTypes *types, DataType dtype);

// The data type of the elements of `type`, or DT_INVALID if there is none.
DataType dtype_of(const ElementTypes *types, const HolmType *type);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_DTYPES_H_
