#include "holm/sdk/tensor.h"

#include <math.h>

#include "holm/dialects/tf_type.h"

// ## Types

static bool is_float(const HolmType *type, const char *name) {
  return type == holm_type_float(holm_type_context(type), holm_str(name));
}

static HolmElementKind kind_of_integer(const HolmType *type) {
  uint32_t width = holm_type_width(type);
  if (width == 1) return HOLM_ELEMENT_BOOL;
  if (width != 8 && width != 16 && width != 32 && width != 64)
    return HOLM_ELEMENT_OTHER;
  return holm_type_sign(type) == HOLM_UNSIGNED ? HOLM_ELEMENT_UNSIGNED
                                               : HOLM_ELEMENT_SIGNED;
}

static HolmElementKind kind_of_float(const HolmType *type) {
  uint32_t width = holm_type_width(type);
  if (width == 64 || width == 32) return HOLM_ELEMENT_FLOAT;
  if (is_float(type, "f16")) return HOLM_ELEMENT_HALF;
  return is_float(type, "bf16") ? HOLM_ELEMENT_BFLOAT : HOLM_ELEMENT_OTHER;
}

HolmElementKind holm_element_kind(const HolmType *element) {
  switch (holm_type_kind(element)) {
    case HOLM_TYPE_INTEGER:
      return kind_of_integer(element);
    case HOLM_TYPE_FLOAT:
      return kind_of_float(element);
    case HOLM_TYPE_COMPLEX:
      element = holm_type_complex_part(element);
      return holm_type_kind(element) == HOLM_TYPE_FLOAT &&
                     kind_of_float(element) == HOLM_ELEMENT_FLOAT
                 ? HOLM_ELEMENT_COMPLEX
                 : HOLM_ELEMENT_OTHER;
    default:
      return holm_type_is(element, HOLM_TF_TYPE_STRING) ? HOLM_ELEMENT_STRING
                                                        : HOLM_ELEMENT_OTHER;
  }
}

static size_t size_of(const HolmType *element, HolmElementKind kind) {
  if (kind == HOLM_ELEMENT_STRING) return sizeof(HolmStr);
  if (kind == HOLM_ELEMENT_COMPLEX)
    return holm_type_width(holm_type_complex_part(element)) / 4;
  return (holm_type_width(element) + 7) / 8;
}

bool holm_tensor_describe(const HolmType *element, HolmShape shape,
                          HolmTensor *tensor) {
  HolmElementKind kind = holm_element_kind(element);
  int64_t count = holm_shape_size(shape);
  // So no number of bytes overflows.
  if (!kind || !holm_shape_is_static(shape) || count < 0 ||
      count > INT64_MAX / (int64_t)sizeof(HolmStr))
    return false;
  *tensor = (HolmTensor){.element = element,
                         .shape = shape,
                         .count = (size_t)count,
                         .kind = kind,
                         .element_size = (uint8_t)size_of(element, kind)};
  return true;
}

void holm_tensor_allocate(HolmArena *arena, HolmTensor *tensor) {
  tensor->shape = holm_shape_copy(arena, tensor->shape, NULL);
  tensor->data = HOLM_NEW(arena, char, holm_tensor_num_bytes(tensor));
}

// ## Attributes

static void view_strings(HolmArena *arena, HolmAttrList strings,
                         HolmTensor *tensor) {
  tensor->is_splat = strings.size < tensor->count;
  holm_tensor_allocate(arena, tensor);
  for (size_t i = 0; i < strings.size && i < tensor->count; i++)
    holm_tensor_set_string(tensor, i, holm_attr_as_str(strings.data[i]));
}

bool holm_tensor_of_attr(HolmArena *arena, const HolmAttr *attr,
                         HolmTensor *tensor) {
  bool has_strings = holm_attr_kind(attr) == HOLM_ATTR_DENSE_STRINGS;
  if (!has_strings && holm_attr_kind(attr) != HOLM_ATTR_DENSE) return false;
  const HolmType *type = holm_attr_type(attr);
  if (!holm_type_is_tensor(type) ||
      !holm_tensor_describe(holm_type_element(type), holm_type_shape(type),
                            tensor) ||
      has_strings != (tensor->kind == HOLM_ELEMENT_STRING))
    return false;
  if (has_strings) {
    view_strings(arena, holm_attr_items(attr), tensor);
    return true;
  }
  HolmStr bytes = holm_attr_bytes(attr);
  tensor->data = (char *)bytes.data;
  tensor->is_splat = bytes.size < holm_tensor_num_bytes(tensor);
  return true;
}

const HolmAttr *holm_tensor_to_attr(const HolmTensor *tensor) {
  const HolmType *type = holm_type_tensor(tensor->element, tensor->shape);
  size_t size = tensor->count ? holm_tensor_num_bytes(tensor) : 0;
  if (tensor->kind != HOLM_ELEMENT_STRING)
    return holm_attr_dense(type, (HolmStr){size ? tensor->data : "", size});
  HolmArena *arena = holm_arena_create();
  HolmAttrList strings = {0};
  for (size_t i = 0; i < size / sizeof(HolmStr); i++)
    HOLM_PUSH(arena, &strings,
              holm_attr_string(holm_type_context(type),
                               holm_tensor_string(tensor, i)));
  const HolmAttr *attr = holm_attr_dense_strings(type, strings);
  holm_arena_destroy(arena);
  return attr;
}

// ## 16-bit floats

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00 };

static uint32_t bits_of(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static float float_of(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// A half's bits, moved into a float, are its value over 2 to the 112th.
static float from_half(uint16_t half) {
  uint32_t bits = (uint32_t)(half & ~HALF_SIGN) << 13;
  float size = (half & HALF_INFINITY) == HALF_INFINITY
                   ? float_of(bits | bits_of(INFINITY))
                   : float_of(bits) * 0x1p112F;
  return half & HALF_SIGN ? -size : size;
}

// Drops the low `count` bits, and rounds a tie to even.
static uint32_t round_bits(uint32_t bits, unsigned count) {
  return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

static uint16_t to_half(float value) {
  uint32_t sign = bits_of(value) >> 16 & HALF_SIGN;
  float size = sign ? -value : value;
  if (isnan(value)) return (uint16_t)(sign | HALF_NAN);
  if (size >= 0x1p16F) return (uint16_t)(sign | HALF_INFINITY);
  // Adding a half leaves just the bits that a subnormal one has.
  if (size < 0x1p-14F)
    return (uint16_t)(sign | (bits_of(size + 0.5F) - bits_of(0.5F)));
  return (uint16_t)(sign | round_bits(bits_of(size) - (112U << 23), 13));
}

static uint16_t to_bfloat(float value) {
  return (uint16_t)(isnan(value) ? bits_of(value) >> 16 | 0x40
                                 : round_bits(bits_of(value), 16));
}

// ## Elements

int64_t holm_tensor_int(const HolmTensor *tensor, size_t index) {
  uint64_t bits = 0;
  memcpy(&bits, holm_tensor_at(tensor, index), tensor->element_size);
  unsigned unused = 64U - 8U * tensor->element_size;
  return tensor->kind == HOLM_ELEMENT_SIGNED
             ? (int64_t)(bits << unused) >> unused
             : (int64_t)bits;
}

static double load_float(const char *bytes, size_t size) {
  if (size == sizeof(float)) {
    float value;
    memcpy(&value, bytes, sizeof value);
    return value;
  }
  double value;
  memcpy(&value, bytes, sizeof value);
  return value;
}

static void store_float(char *bytes, size_t size, double value) {
  float narrow = (float)value;
  if (size == sizeof narrow) {
    memcpy(bytes, &narrow, sizeof narrow);
  } else {
    memcpy(bytes, &value, sizeof value);
  }
}

double holm_tensor_real(const HolmTensor *tensor, size_t index) {
  switch (tensor->kind) {
    case HOLM_ELEMENT_FLOAT:
      return load_float(holm_tensor_at(tensor, index), tensor->element_size);
    case HOLM_ELEMENT_COMPLEX:
      return load_float(holm_tensor_at(tensor, index),
                        tensor->element_size / 2U);
    case HOLM_ELEMENT_HALF:
      return from_half((uint16_t)holm_tensor_int(tensor, index));
    case HOLM_ELEMENT_BFLOAT:
      return float_of((uint32_t)holm_tensor_int(tensor, index) << 16);
    case HOLM_ELEMENT_UNSIGNED:
      return (double)(uint64_t)holm_tensor_int(tensor, index);
    default:
      return (double)holm_tensor_int(tensor, index);
  }
}

double holm_tensor_imag(const HolmTensor *tensor, size_t index) {
  size_t size = tensor->element_size / 2U;
  return tensor->kind == HOLM_ELEMENT_COMPLEX
             ? load_float(holm_tensor_at(tensor, index) + size, size)
             : 0;
}

HolmStr holm_tensor_string(const HolmTensor *tensor, size_t index) {
  HolmStr value;
  memcpy(&value, holm_tensor_at(tensor, index), sizeof value);
  return value.data ? value : holm_str("");
}

void holm_tensor_set_int(HolmTensor *tensor, size_t index, int64_t value) {
  if (tensor->kind == HOLM_ELEMENT_BOOL) value = value != 0;
  memcpy(holm_tensor_at(tensor, index), &value, tensor->element_size);
}

void holm_tensor_set_real(HolmTensor *tensor, size_t index, double value) {
  if (tensor->kind == HOLM_ELEMENT_HALF) {
    holm_tensor_set_int(tensor, index, to_half((float)value));
  } else if (tensor->kind == HOLM_ELEMENT_BFLOAT) {
    holm_tensor_set_int(tensor, index, to_bfloat((float)value));
  } else {
    store_float(holm_tensor_at(tensor, index),
                tensor->element_size >> (tensor->kind == HOLM_ELEMENT_COMPLEX),
                value);
  }
}

void holm_tensor_set_imag(HolmTensor *tensor, size_t index, double value) {
  size_t size = tensor->element_size / 2U;
  store_float(holm_tensor_at(tensor, index) + size, size, value);
}

void holm_tensor_set_string(HolmTensor *tensor, size_t index, HolmStr value) {
  memcpy(holm_tensor_at(tensor, index), &value, sizeof value);
}

void holm_tensor_copy(HolmTensor *to, size_t to_index, const HolmTensor *from,
                      size_t from_index, size_t count) {
  size_t run = from->is_splat || to->is_splat ? 1 : count;
  for (size_t done = 0; done < count; done += run)
    memcpy(holm_tensor_at(to, to_index + done),
           holm_tensor_at(from, from_index + done), run * to->element_size);
}
