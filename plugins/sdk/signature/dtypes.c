#include "holm/sdk/dtypes.h"

#include <ctype.h>

#include "holm/dialects/tf_type.h"

typedef enum Family { FLOATING, COMPLEX, SIGNLESS, UNSIGNED, NAMED } Family;

typedef struct Row {
  char name[20];
  char ref[20];  // What comes between "tf_type." and "ref".
  Family family;
  uint32_t width;     // Of an integer.
  char spelling[16];  // Of a float, or of each part of a complex number.
} Row;

static const Row ROWS[HOLM_NUM_DTYPES] = {
    [HOLM_DT_INVALID] = {"invalid", "", NAMED, 0, ""},
    [HOLM_DT_FLOAT] = {"float", "f32", FLOATING, 0, "f32"},
    [HOLM_DT_DOUBLE] = {"double", "f64", FLOATING, 0, "f64"},
    [HOLM_DT_HALF] = {"half", "half", FLOATING, 0, "f16"},
    [HOLM_DT_BFLOAT16] = {"bfloat16", "bfloat16", FLOATING, 0, "bf16"},
    [HOLM_DT_FLOAT8_E5M2] = {"float8_e5m2", "float8e5m2", FLOATING, 0,
                             "f8E5M2"},
    [HOLM_DT_FLOAT8_E4M3FN] = {"float8_e4m3fn", "float8e4m3fn", FLOATING, 0,
                               "f8E4M3FN"},
    [HOLM_DT_FLOAT8_E4M3FNUZ] = {"float8_e4m3fnuz", "float8e4m3fnuz", FLOATING,
                                 0, "f8E4M3FNUZ"},
    [HOLM_DT_FLOAT8_E4M3B11FNUZ] = {"float8_e4m3b11fnuz", "float8e4m3b11fnuz",
                                    FLOATING, 0, "f8E4M3B11FNUZ"},
    [HOLM_DT_FLOAT8_E5M2FNUZ] = {"float8_e5m2fnuz", "float8e5m2fnuz", FLOATING,
                                 0, "f8E5M2FNUZ"},
    [HOLM_DT_COMPLEX64] = {"complex64", "complex64", COMPLEX, 0, "f32"},
    [HOLM_DT_COMPLEX128] = {"complex128", "complex128", COMPLEX, 0, "f64"},
    [HOLM_DT_BOOL] = {"bool", "bool", SIGNLESS, 1, ""},
    [HOLM_DT_INT4] = {"int4", "int4", SIGNLESS, 4, ""},
    [HOLM_DT_INT8] = {"int8", "int8", SIGNLESS, 8, ""},
    [HOLM_DT_INT16] = {"int16", "int16", SIGNLESS, 16, ""},
    [HOLM_DT_INT32] = {"int32", "int32", SIGNLESS, 32, ""},
    [HOLM_DT_INT64] = {"int64", "int64", SIGNLESS, 64, ""},
    [HOLM_DT_UINT4] = {"uint4", "uint4", UNSIGNED, 4, ""},
    [HOLM_DT_UINT8] = {"uint8", "uint8", UNSIGNED, 8, ""},
    [HOLM_DT_UINT16] = {"uint16", "uint16", UNSIGNED, 16, ""},
    [HOLM_DT_UINT32] = {"uint32", "uint32", UNSIGNED, 32, ""},
    [HOLM_DT_UINT64] = {"uint64", "uint64", UNSIGNED, 64, ""},
    [HOLM_DT_QINT8] = {"qint8", "qint8", NAMED, 0, ""},
    [HOLM_DT_QINT16] = {"qint16", "qint16", NAMED, 0, ""},
    [HOLM_DT_QINT32] = {"qint32", "qint32", NAMED, 0, ""},
    [HOLM_DT_QUINT8] = {"quint8", "quint8", NAMED, 0, ""},
    [HOLM_DT_QUINT16] = {"quint16", "quint16", NAMED, 0, ""},
    [HOLM_DT_STRING] = {"string", "string", NAMED, 0, ""},
    [HOLM_DT_RESOURCE] = {"resource", "resource", NAMED, 0, ""},
    [HOLM_DT_VARIANT] = {"variant", "variant", NAMED, 0, ""},
};

// Every run makes these names, and printf would take most of the time.
static const HolmType *named_type(HolmContext *context, const char *stem,
                                  const char *suffix) {
  char name[sizeof "tf_type." + sizeof ROWS[0].name + sizeof "ref"];
  const char *parts[] = {"tf_type.", stem, suffix};
  size_t size = 0;
  for (size_t i = 0; i < HOLM_COUNT(parts); i++) {
    for (const char *c = parts[i]; *c; c++) name[size++] = *c;
  }
  return holm_type_dialect(context, (HolmStr){name, size}, (HolmAttrList){0});
}

static const HolmType *plain_type(HolmContext *context, const Row *row) {
  switch (row->family) {
    case FLOATING:
      return holm_type_float(context, holm_str(row->spelling));
    case COMPLEX:
      return holm_type_complex(
          holm_type_float(context, holm_str(row->spelling)));
    case SIGNLESS:
      return holm_type_integer(context, row->width, HOLM_SIGNLESS);
    case UNSIGNED:
      return holm_type_integer(context, row->width, HOLM_UNSIGNED);
    default:
      return named_type(context, row->name, "");
  }
}

static const void *make_types(HolmContext *context, HolmArena *arena,
                              HolmStr unused) {
  (void)unused;
  HolmDtypes *dtypes = HOLM_NEW(arena, HolmDtypes, 1);
  for (HolmDtype dtype = HOLM_DT_FLOAT; dtype < HOLM_NUM_DTYPES; dtype++) {
    dtypes->refs[dtype] = named_type(context, ROWS[dtype].ref, "ref");
    if (!dtypes->refs[dtype]) return NULL;
    dtypes->plain[dtype] = plain_type(context, &ROWS[dtype]);
  }
  return dtypes;
}

const HolmDtypes *holm_dtypes(HolmContext *context) {
  return holm_memoized(context, holm_str("tf"), make_types);
}

HolmDtype holm_dtype_of(const HolmDtypes *dtypes, const HolmType *type) {
  const HolmType *element = holm_type_element(type);
  for (HolmDtype dtype = HOLM_DT_FLOAT; dtype < HOLM_NUM_DTYPES; dtype++) {
    if (dtypes->plain[dtype] == element || dtypes->refs[dtype] == element)
      return dtype;
  }
  if (holm_type_kind(element) == HOLM_TYPE_INTEGER &&
      holm_type_sign(element) == HOLM_SIGNED) {
    return holm_dtype_of(
        dtypes, holm_type_integer(holm_type_context(element),
                                  holm_type_width(element), HOLM_SIGNLESS));
  }
  // These two may have subtypes.
  if (holm_type_is(element, HOLM_TF_TYPE_RESOURCE)) return HOLM_DT_RESOURCE;
  return holm_type_is(element, HOLM_TF_TYPE_VARIANT) ? HOLM_DT_VARIANT
                                                     : HOLM_DT_INVALID;
}

const char *holm_dtype_name(HolmDtype dtype) { return ROWS[dtype].name; }

static bool is_in_capitals(HolmStr text, const char *name) {
  size_t i = 0;
  while (i < text.size && name[i] && text.data[i] == toupper(name[i])) i++;
  return i == text.size && !name[i];
}

HolmDtype holm_dtype_named(HolmStr name) {
  bool is_constant = holm_str_starts_with(name, "DT_");
  if (is_constant) name = (HolmStr){name.data + 3, name.size - 3};
  for (HolmDtype dtype = HOLM_DT_FLOAT; dtype < HOLM_NUM_DTYPES; dtype++) {
    if (is_constant ? is_in_capitals(name, ROWS[dtype].name)
                    : holm_str_is(name, ROWS[dtype].name))
      return dtype;
  }
  return HOLM_DT_INVALID;
}
