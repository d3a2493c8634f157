#include "plugins/formats/graphdef/message/dtypes.h"

#include <assert.h>
#include <limits.h>

#define REF_SUFFIX "_REF"

static_assert((int)DT_UINT4 == (int)HOLM_DT_UINT4, "the numbers are the same");

typedef enum Family { FLOATING, COMPLEX, SIGNED, UNSIGNED, NAMED } Family;

typedef struct Row {
  const char *name;
  Family family;
  uint32_t bits;
  uint32_t field;
} Row;

#define ROW(dtype, family, bits, field) \
  [dtype] = {#dtype, family, bits, TENSOR_##field##_VAL}

static const Row ROWS[] = {
    ROW(DT_FLOAT, FLOATING, 32, FLOAT),
    ROW(DT_DOUBLE, FLOATING, 64, DOUBLE),
    ROW(DT_HALF, FLOATING, 16, HALF),
    ROW(DT_BFLOAT16, FLOATING, 16, HALF),
    ROW(DT_FLOAT8_E5M2, FLOATING, 8, FLOAT8),
    ROW(DT_FLOAT8_E4M3FN, FLOATING, 8, FLOAT8),
    ROW(DT_FLOAT8_E4M3FNUZ, FLOATING, 8, FLOAT8),
    ROW(DT_FLOAT8_E4M3B11FNUZ, FLOATING, 8, FLOAT8),
    ROW(DT_FLOAT8_E5M2FNUZ, FLOATING, 8, FLOAT8),
    ROW(DT_COMPLEX64, COMPLEX, 64, SCOMPLEX),
    ROW(DT_COMPLEX128, COMPLEX, 128, DCOMPLEX),
    ROW(DT_BOOL, SIGNED, 1, BOOL),
    ROW(DT_INT4, SIGNED, 4, INT),
    ROW(DT_INT8, SIGNED, 8, INT),
    ROW(DT_INT16, SIGNED, 16, INT),
    ROW(DT_INT32, SIGNED, 32, INT),
    ROW(DT_INT64, SIGNED, 64, INT64),
    ROW(DT_UINT4, UNSIGNED, 4, INT),
    ROW(DT_UINT8, UNSIGNED, 8, INT),
    ROW(DT_UINT16, UNSIGNED, 16, INT),
    ROW(DT_UINT32, UNSIGNED, 32, UINT32),
    ROW(DT_UINT64, UNSIGNED, 64, UINT64),
    ROW(DT_QINT8, NAMED, 8, INT),
    ROW(DT_QINT16, NAMED, 16, INT),
    ROW(DT_QINT32, NAMED, 32, INT),
    ROW(DT_QUINT8, NAMED, 8, INT),
    ROW(DT_QUINT16, NAMED, 16, INT),
    ROW(DT_STRING, NAMED, 0, STRING),
    ROW(DT_RESOURCE, NAMED, 0, RESOURCE_HANDLE),
    ROW(DT_VARIANT, NAMED, 0, VARIANT),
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

bool element_types_load(ElementTypes *types, HolmContext *context) {
  *types = (ElementTypes){.dtypes = holm_dtypes(context)};
  for (DataType dtype = DT_FLOAT; types->dtypes && has_row(dtype); dtype++) {
    types->of[dtype] = types->dtypes->plain[dtype];
    types->of[dtype_with_ref(dtype)] = types->dtypes->refs[dtype];
  }
  return types->dtypes != NULL;
}

const HolmType *element_type_of(const ElementTypes *types, DataType dtype) {
  return dtype < DT_LIMIT ? types->of[dtype] : NULL;
}

DataType dtype_of(const ElementTypes *types, const HolmType *type) {
  DataType dtype = holm_dtype_of(types->dtypes, type);
  bool is_ref = holm_type_element(type) == types->dtypes->refs[dtype];
  return is_ref ? dtype_with_ref(dtype) : dtype;
}
