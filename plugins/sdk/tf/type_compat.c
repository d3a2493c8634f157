#include "holm/sdk/type_compat.h"

#include "holm/dialects/tf_type.h"

// The reference types whose names are not their base type's plus "ref".
static const struct {
  const char *stem;
  const char *base;
} REF_BASES[] = {
    {"half", "f16"},
    {"bfloat16", "bf16"},
    {"bool", "i1"},
    {"int4", "i4"},
    {"int8", "i8"},
    {"int16", "i16"},
    {"int32", "i32"},
    {"int64", "i64"},
    {"uint4", "ui4"},
    {"uint8", "ui8"},
    {"uint16", "ui16"},
    {"uint32", "ui32"},
    {"uint64", "ui64"},
    {"complex64", "complex<f32>"},
    {"complex128", "complex<f64>"},
    {"float8e4m3fn", "f8E4M3FN"},
    {"float8e5m2", "f8E5M2"},
    {"float8e4m3fnuz", "f8E4M3FNUZ"},
    {"float8e4m3b11fnuz", "f8E4M3B11FNUZ"},
    {"float8e5m2fnuz", "f8E5M2FNUZ"},
};

// Spells an element type without reference, subtypes or the tf_type prefix.
static HolmStr base_spelling(const HolmType *element) {
  HolmStr name = holm_type_name(element);
  if (!holm_str_starts_with(name, "tf_type."))
    return holm_str(holm_type_text(element));
  HolmStr stem = holm_str(name.data + strlen("tf_type."));
  if (holm_tf_type_is_ref(element)) stem.size -= strlen("ref");
  for (size_t i = 0; i < HOLM_COUNT(REF_BASES); i++) {
    if (holm_str_is(stem, REF_BASES[i].stem))
      return holm_str(REF_BASES[i].base);
  }
  return stem;
}

static bool are_tensors(const HolmType *a, const HolmType *b) {
  return holm_type_is_tensor(a) && holm_type_is_tensor(b);
}

static bool shapes_agree(const HolmType *a, const HolmType *b) {
  return are_tensors(a, b) &&
         holm_shape_is_compatible(holm_type_shape(a), holm_type_shape(b));
}

static bool subtypes_agree(const HolmType *a, const HolmType *b,
                           bool (*agree)(const HolmType *, const HolmType *)) {
  HolmAttrList ours = holm_type_params(a);
  HolmAttrList theirs = holm_type_params(b);
  if (!ours.size || !theirs.size) return true;
  if (ours.size != theirs.size) return false;
  for (size_t i = 0; i < ours.size; i++) {
    if (!agree(holm_attr_type(ours.data[i]), holm_attr_type(theirs.data[i])))
      return false;
  }
  return true;
}

static bool both_are(const HolmType *a, const HolmType *b, const char *name) {
  return holm_type_is(a, name) && holm_type_is(b, name);
}

bool holm_types_shape_compatible(const HolmType *a, const HolmType *b) {
  return a == b ||
         (shapes_agree(a, b) && holm_type_element(a) == holm_type_element(b));
}

bool holm_types_cast_compatible(const HolmType *a, const HolmType *b) {
  if (a == b) return true;
  if (!shapes_agree(a, b)) return false;
  a = holm_type_element(a);
  b = holm_type_element(b);
  return a == b || both_are(a, b, HOLM_TF_TYPE_VARIANT) ||
         (both_are(a, b, HOLM_TF_TYPE_RESOURCE) &&
          subtypes_agree(a, b, holm_types_cast_compatible));
}

const HolmType *holm_types_refine(const HolmType *a, const HolmType *b) {
  if (a == b) return a;
  const HolmType *element = holm_type_element(a);
  if (!holm_type_params(element).size) element = holm_type_element(b);
  HolmShape ours = holm_type_shape(a);
  HolmShape theirs = holm_type_shape(b);
  if (ours.is_unranked || theirs.is_unranked)
    return holm_type_tensor(element, ours.is_unranked ? theirs : ours);

  HolmArena *arena = holm_arena_create();
  int64_t *dims = HOLM_NEW(arena, int64_t, ours.rank);
  for (size_t i = 0; i < ours.rank; i++)
    dims[i] = ours.dims[i] == HOLM_DYNAMIC ? theirs.dims[i] : ours.dims[i];
  const HolmType *refined =
      holm_type_tensor(element, (HolmShape){dims, ours.rank, false});
  holm_arena_destroy(arena);
  return refined;
}

const HolmType *holm_types_widen(HolmArena *arena, const HolmType *a,
                                 const HolmType *b) {
  if (a == b) return a;
  const HolmType *element = holm_type_element(a);
  if (element != holm_type_element(b))
    element = holm_type_dialect(holm_type_context(a), holm_type_name(element),
                                (HolmAttrList){0});
  HolmShape ours = holm_type_shape(a);
  HolmShape theirs = holm_type_shape(b);
  if (ours.is_unranked || theirs.is_unranked || ours.rank != theirs.rank)
    return holm_type_tensor(element, (HolmShape){.is_unranked = true});
  int64_t *dims = HOLM_NEW(arena, int64_t, ours.rank);
  for (size_t i = 0; i < ours.rank; i++)
    dims[i] = ours.dims[i] == theirs.dims[i] ? ours.dims[i] : HOLM_DYNAMIC;
  return holm_type_tensor(element, (HolmShape){dims, ours.rank, false});
}

static bool shapes_broadcast(HolmShape a, HolmShape b) {
  if (a.is_unranked || b.is_unranked) return true;
  for (size_t i = 1; i <= a.rank && i <= b.rank; i++) {
    int64_t ours = a.dims[a.rank - i];
    int64_t theirs = b.dims[b.rank - i];
    if (ours != theirs && ours != 1 && theirs != 1 && ours != HOLM_DYNAMIC &&
        theirs != HOLM_DYNAMIC)
      return false;
  }
  return true;
}

static bool subtypes_broadcast(const HolmType *a, const HolmType *b) {
  return holm_types_broadcast_compatible(a, b, true);
}

bool holm_types_broadcast_compatible(const HolmType *a, const HolmType *b,
                                     bool with_subtypes) {
  if (a == b) return true;
  if (!are_tensors(a, b) ||
      !shapes_broadcast(holm_type_shape(a), holm_type_shape(b)))
    return false;
  a = holm_type_element(a);
  b = holm_type_element(b);
  bool has_subtypes = both_are(a, b, HOLM_TF_TYPE_RESOURCE) ||
                      both_are(a, b, HOLM_TF_TYPE_VARIANT);
  return holm_str_equal(base_spelling(a), base_spelling(b)) &&
         (!with_subtypes || !has_subtypes ||
          subtypes_agree(a, b, subtypes_broadcast));
}
