#include "plugins/formats/graphdef/message/dtypes.h"

#include <limits.h>

#include "holm/dialects/tf_type.h"

#define REF_SUFFIX "_REF"

typedef enum Family { FLOATING, COMPLEX, SIGNED, UNSIGNED, NAMED } Family;

typedef struct Row {
  const char *name;
  Family family;
  uint32_t bits;
  const char *spelling;  // Of a float, of a complex part, or of a named type.
  const char *ref;
  uint32_t field;
} Row;

#define ROW(dtype, family, bits, spelling, ref, field) \
  [dtype] = {#dtype,                                   \
             family,                                   \
             bits,                                     \
             spelling,                                 \
             "tf_type." ref "ref",                     \
             TENSOR_##field##_VAL}

static const Row ROWS[] = {
    ROW(DT_FLOAT, FLOATING, 32, "f32", "f32", FLOAT),
    ROW(DT_DOUBLE, FLOATING, 64, "f64", "f64", DOUBLE),
    ROW(DT_HALF, FLOATING, 16, "f16", "half", HALF),
    ROW(DT_BFLOAT16, FLOATING, 16, "bf16", "bfloat16", HALF),
    ROW(DT_FLOAT8_E5M2, FLOATING, 8, "f8E5M2", "float8e5m2", FLOAT8),
    ROW(DT_FLOAT8_E4M3FN, FLOATING, 8, "f8E4M3FN", "float8e4m3fn", FLOAT8),
    ROW(DT_FLOAT8_E4M3FNUZ, FLOATING, 8, "f8E4M3FNUZ", "float8e4m3fnuz",
        FLOAT8),
    ROW(DT_FLOAT8_E4M3B11FNUZ, FLOATING, 8, "f8E4M3B11FNUZ",
        "float8e4m3b11fnuz", FLOAT8),
    ROW(DT_FLOAT8_E5M2FNUZ, FLOATING, 8, "f8E5M2FNUZ", "float8e5m2fnuz",
        FLOAT8),
    ROW(DT_COMPLEX64, COMPLEX, 64, "f32", "complex64", SCOMPLEX),
    ROW(DT_COMPLEX128, COMPLEX, 128, "f64", "complex128", DCOMPLEX),
    ROW(DT_BOOL, SIGNED, 1, NULL, "bool", BOOL),
    ROW(DT_INT4, SIGNED, 4, NULL, "int4", INT),
    ROW(DT_INT8, SIGNED, 8, NULL, "int8", INT),
    ROW(DT_INT16, SIGNED, 16, NULL, "int16", INT),
    ROW(DT_INT32, SIGNED, 32, NULL, "int32", INT),
    ROW(DT_INT64, SIGNED, 64, NULL, "int64", INT64),
    ROW(DT_UINT4, UNSIGNED, 4, NULL, "uint4", INT),
    ROW(DT_UINT8, UNSIGNED, 8, NULL, "uint8", INT),
    ROW(DT_UINT16, UNSIGNED, 16, NULL, "uint16", INT),
    ROW(DT_UINT32, UNSIGNED, 32, NULL, "uint32", UINT32),
    ROW(DT_UINT64, UNSIGNED, 64, NULL, "uint64", UINT64),
    ROW(DT_QINT8, NAMED, 8, "tf_type.qint8", "qint8", INT),
    ROW(DT_QINT16, NAMED, 16, "tf_type.qint16", "qint16", INT),
    ROW(DT_QINT32, NAMED, 32, "tf_type.qint32", "qint32", INT),
    ROW(DT_QUINT8, NAMED, 8, "tf_type.quint8", "quint8", INT),
    ROW(DT_QUINT16, NAMED, 16, "tf_type.quint16", "quint16", INT),
    ROW(DT_STRING, NAMED, 0, HOLM_TF_TYPE_STRING, "string", STRING),
    ROW(DT_RESOURCE, NAMED, 0, HOLM_TF_TYPE_RESOURCE, "resource",
        RESOURCE_HANDLE),
    ROW(DT_VARIANT, NAMED, 0, HOLM_TF_TYPE_VARIANT, "variant", VARIANT),
};

static bool has_row(DataType dtype) {
  return dtype != DT_INVALID && dtype < HOLM_COUNT(ROWS);
}

Storage dtype_storage(DataType dtype) {
  if (!has_row(dtype)) return (Storage){0};
  const Row *row = &ROWS[dtype];
  bool is_raw = (row->family == FLOATING && row->field != TENSOR_HALF_VAL) ||
                row->family == COMPLEX;
  return (Storage){.field = row->field,
                   .size = (row->bits + CHAR_BIT - 1) / CHAR_BIT,
                   .is_varint = row->bits && !is_raw,
                   .is_signed = row->family == SIGNED && dtype != DT_BOOL,
                   .is_dense = row->family != NAMED};
}

const char *dtype_name(HolmArena *arena, DataType dtype) {
  DataType base = dtype_without_ref(dtype);
  if (!has_row(base)) return holm_arena_format(arena, "type %u", dtype);
  return holm_arena_format(arena, "%s%s", ROWS[base].name,
                           dtype == base ? "" : REF_SUFFIX);
}

DataType dtype_named(HolmStr name) {
  for (DataType dtype = DT_FLOAT; has_row(dtype); dtype++) {
    if (!holm_str_starts_with(name, ROWS[dtype].name)) continue;
    size_t size = strlen(ROWS[dtype].name);
    HolmStr suffix = {name.data + size, name.size - size};
    if (!suffix.size) return dtype;
    if (holm_str_is(suffix, REF_SUFFIX)) return dtype_with_ref(dtype);
  }
  return DT_INVALID;
}

static const HolmType *named_type(HolmContext *context, const char *name) {
  return holm_type_dialect(context, holm_str(name), (HolmAttrList){0});
}

static const HolmType *type_of_row(HolmContext *context, const Row *row) {
  switch (row->family) {
    case FLOATING:
      return holm_type_float(context, holm_str(row->spelling));
    case COMPLEX:
      return holm_type_complex(
          holm_type_float(context, holm_str(row->spelling)));
    case SIGNED:
      return holm_type_integer(context, row->bits, HOLM_SIGNLESS);
    case UNSIGNED:
      return holm_type_integer(context, row->bits, HOLM_UNSIGNED);
    default:
      return named_type(context, row->spelling);
  }
}

bool element_types_load(ElementTypes *types, HolmContext *context) {
  *types = (ElementTypes){0};
  for (DataType dtype = DT_FLOAT; has_row(dtype); dtype++) {
    const HolmType *ref = named_type(context, ROWS[dtype].ref);
    if (!ref) return false;
    types->of[dtype_with_ref(dtype)] = ref;
    types->of[dtype] = type_of_row(context, &ROWS[dtype]);
  }
  return true;
}

const HolmType *element_type_of(const ElementTypes *types, DataType dtype) {
  return dtype < DT_LIMIT ? types->of[dtype] : NULL;
}

DataType dtype_of(const ElementTypes *types, const HolmType *type) {
  const HolmType *element = holm_type_element(type);
  if (holm_type_kind(element) == HOLM_TYPE_INTEGER &&
      holm_type_sign(element) == HOLM_SIGNED) {
    element = holm_type_integer(holm_type_context(element),
                                holm_type_width(element), HOLM_SIGNLESS);
  }
  for (DataType dtype = DT_FLOAT; dtype < DT_LIMIT; dtype++) {
    if (types->of[dtype] == element) return dtype;
  }
  // These two have subtypes.
  if (holm_type_is(element, HOLM_TF_TYPE_RESOURCE)) return DT_RESOURCE;
  return holm_type_is(element, HOLM_TF_TYPE_VARIANT) ? DT_VARIANT : DT_INVALID;
}
