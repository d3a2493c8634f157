// TensorFlow's data types, and the element types that stand for them.

#ifndef HOLM_SDK_DTYPES_H_
#define HOLM_SDK_DTYPES_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// The data types, with the numbers that they have in files.
typedef enum HolmDtype {
  HOLM_DT_INVALID,
  HOLM_DT_FLOAT,
  HOLM_DT_DOUBLE,
  HOLM_DT_INT32,
  HOLM_DT_UINT8,
  HOLM_DT_INT16,
  HOLM_DT_INT8,
  HOLM_DT_STRING,
  HOLM_DT_COMPLEX64,
  HOLM_DT_INT64,
  HOLM_DT_BOOL,
  HOLM_DT_QINT8,
  HOLM_DT_QUINT8,
  HOLM_DT_QINT32,
  HOLM_DT_BFLOAT16,
  HOLM_DT_QINT16,
  HOLM_DT_QUINT16,
  HOLM_DT_UINT16,
  HOLM_DT_COMPLEX128,
  HOLM_DT_HALF,
  HOLM_DT_RESOURCE,
  HOLM_DT_VARIANT,
  HOLM_DT_UINT32,
  HOLM_DT_UINT64,
  HOLM_DT_FLOAT8_E5M2,
  HOLM_DT_FLOAT8_E4M3FN,
  HOLM_DT_FLOAT8_E4M3FNUZ,
  HOLM_DT_FLOAT8_E4M3B11FNUZ,
  HOLM_DT_FLOAT8_E5M2FNUZ,
  HOLM_DT_INT4,
  HOLM_DT_UINT4,
  HOLM_NUM_DTYPES,
} HolmDtype;

// The element types of one context, by data type.
typedef struct HolmDtypes {
  const HolmType *plain[HOLM_NUM_DTYPES];
  const HolmType *refs[HOLM_NUM_DTYPES];
} HolmDtypes;

// They live as long as the context. NULL after a diagnostic if the tf_type
// dialect cannot be loaded.
const HolmDtypes *holm_dtypes(HolmContext *context);

// The data type of the elements of `type`, or of those that they refer to.
// HOLM_DT_INVALID if TensorFlow has none for them.
HolmDtype holm_dtype_of(const HolmDtypes *dtypes, const HolmType *type);

// The name of a data type in a signature, such as "int32".
const char *holm_dtype_name(HolmDtype dtype);

// The data type that is called "int32" or "DT_INT32", or HOLM_DT_INVALID.
HolmDtype holm_dtype_named(HolmStr name);

HOLM_END_DECLS

#endif  // HOLM_SDK_DTYPES_H_
