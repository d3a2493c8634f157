#include "core/ir/dense.h"

#include "core/ir/handles.h"
#include "core/ir/lazy_dense.h"
#include "holm/strings.h"

// Up to this size a copy costs little, and lets equal constants be one.
enum { MOST_BYTES_TO_COPY = 256 };

size_t holm_element_size(const HolmType *type) {
  if (holm_type_kind(type) == HOLM_TYPE_COMPLEX)
    return 2 * holm_element_size(holm_type_complex_part(type));
  const HolmFloatFormat *format = holm_type_float_format(type);
  if (format && format->specials == HOLM_SPECIALS_UNSUPPORTED) return 0;
  uint32_t width = holm_type_width(type);
  return width <= 64 ? (width + 7) / 8 : 0;
}

int64_t holm_extend_integer(const HolmType *type, uint64_t bits) {
  uint32_t width = holm_type_width(type);
  if (width == 0) return 0;
  if (width >= 64) return (int64_t)bits;
  uint64_t top_bit = (uint64_t)1 << (width - 1);
  bits &= top_bit * 2 - 1;
  if (holm_type_sign(type) == HOLM_UNSIGNED || holm_type_is_integer(type, 1))
    return (int64_t)bits;
  return (int64_t)((bits ^ top_bit) - top_bit);
}

const HolmAttr *holm_attr_dense_array(const HolmType *element, HolmStr bytes) {
  HOLM_CHECK_HANDLE(element);
  size_t size = holm_element_size(element);
  HOLM_CHECK(size && bytes.size % size == 0,
             "the bytes must be whole elements of a numeric type");
  return holm_attr_from_bytes(holm_node_context(&element->node),
                              HOLM_ATTR_DENSE_ARRAY, element, bytes);
}

const HolmAttr *holm_attr_i32_array(HolmContext *context, const int32_t *values,
                                    size_t count) {
  return holm_attr_dense_array(
      holm_type_integer(context, 32, HOLM_SIGNLESS),
      (HolmStr){(const char *)values, count * sizeof *values});
}

const HolmAttr *holm_attr_i64_array(HolmContext *context, const int64_t *values,
                                    size_t count) {
  return holm_attr_dense_array(
      holm_type_integer(context, 64, HOLM_SIGNLESS),
      (HolmStr){(const char *)values, count * sizeof *values});
}

// The width of an element, or of each part of a complex one.
static uint32_t number_width(const HolmType *element) {
  bool is_complex = holm_type_kind(element) == HOLM_TYPE_COMPLEX;
  return holm_type_width(is_complex ? holm_type_complex_part(element)
                                    : element);
}

// Bits beyond an element's width would make equal constants differ.
static void clear_padding(const HolmType *element, char *data, size_t size) {
  uint32_t width = number_width(element);
  if (width % 8 == 0) return;
  for (size_t at = width / 8; at < size; at += width / 8 + 1)
    data[at] = (char)(data[at] & ((1 << width % 8) - 1));
}

bool holm_dense_keeps_bytes(const HolmType *type) {
  return number_width(holm_type_element(type)) % 8 == 0;
}

const HolmAttr *holm_dense_finish(const HolmType *type, char *data,
                                  size_t size) {
  clear_padding(holm_type_element(type), data, size);
  size_t one = holm_element_size(holm_type_element(type));
  bool is_splat = holm_repeats((HolmStr){data, size}, one);
  HolmKey content =
      holm_key(HOLM_ATTR_DENSE, (HolmStr){data, is_splat ? one : size});
  content.first = type;
  if (content.size < HOLM_LARGE_CONSTANT)
    return holm_node_finish(holm_node_context(&type->node), content, size);

  // Or another thread could leave the same constant in the source meanwhile.
  HOLM_LOCK_CONTEXT(holm_node_context(&type->node));
  const HolmAttr *attr = holm_lazy_dense_find(type, (HolmStr){data, size});
  if (attr) {
    holm_node_cancel(holm_node_context(&type->node), data, size);
    return attr;
  }
  attr = holm_node_finish(holm_node_context(&type->node), content, size);
  holm_lazy_dense_note_other(type, holm_attr_bytes(attr));
  return attr;
}

// Whether `count` elements can stand for a constant of `type`.
static bool fills(const HolmType *type, size_t count) {
  int64_t total = holm_shape_num_elements(holm_type_shape(type));
  return holm_type_element(type) != type && total >= 0 &&
         (count == 1 || count == (uint64_t)total);
}

static bool bytes_fill(const HolmType *type, size_t size) {
  size_t one = holm_element_size(holm_type_element(type));
  return one && size % one == 0 && fills(type, size / one);
}

const HolmAttr *holm_attr_dense(const HolmType *type, HolmStr bytes) {
  HOLM_CHECK_HANDLE(type);
  if (!bytes_fill(type, bytes.size)) return NULL;
  char *data = holm_node_begin(holm_node_context(&type->node), bytes.size);
  if (bytes.size) memcpy(data, bytes.data, bytes.size);
  return holm_dense_finish(type, data, bytes.size);
}

const HolmAttr *holm_attr_dense_borrowed(const HolmType *type, HolmStr bytes) {
  HOLM_CHECK_HANDLE(type);
  if (bytes.size <= MOST_BYTES_TO_COPY || !bytes_fill(type, bytes.size) ||
      !holm_dense_keeps_bytes(type))
    return holm_attr_dense(type, bytes);
  HolmKey content =
      holm_key(holm_node_tag(HOLM_ATTR_DENSE, HOLM_DENSE_BORROWED),
               (HolmStr){(const char *)&bytes, sizeof bytes});
  content.first = type;
  return holm_node_intern(holm_node_context(&type->node), content);
}

const HolmAttr *holm_attr_dense_strings(const HolmType *type,
                                        HolmAttrList strings) {
  HOLM_CHECK_HANDLE(type);
  HOLM_CHECK_LIST(strings);
  for (size_t i = 0; i < strings.size; i++)
    HOLM_CHECK(holm_attr_kind(strings.data[i]) == HOLM_ATTR_STRING,
               "each element must be a string attribute");
  if (!fills(type, strings.size)) return NULL;
  size_t equal = 1;
  while (equal < strings.size && strings.data[equal] == strings.data[0])
    equal++;
  if (equal == strings.size) strings.size = 1;
  return holm_attr_from_items(holm_node_context(&type->node),
                              HOLM_ATTR_DENSE_STRINGS, type, strings);
}

bool holm_dense_is_splat(const HolmAttr *attr) {
  if (holm_attr_kind(attr) == HOLM_ATTR_DENSE_STRINGS)
    return holm_attr_items(attr).size == 1;
  return holm_attr_kind(attr) == HOLM_ATTR_DENSE && !holm_attr_is_lazy(attr) &&
         holm_repeats(
             holm_attr_bytes(attr),
             holm_element_size(holm_type_element(holm_attr_type(attr))));
}

const HolmAttr *holm_attr_dense_resource(const HolmType *type,
                                         const HolmBlob *blob) {
  return holm_attr_from_bytes(holm_node_context(&type->node),
                              HOLM_ATTR_DENSE_RESOURCE, type,
                              (HolmStr){(char *)&blob, sizeof(void *)});
}

const HolmBlob *holm_attr_blob(const HolmAttr *attr) {
  return *(const HolmBlob *const *)holm_node_data(&attr->node);
}

HolmStr holm_attr_bytes(const HolmAttr *attr) {
  if (!attr) return holm_str("");
  HolmAttrKind kind = holm_attr_kind(attr);
  if (holm_attr_is_lazy(attr)) return holm_lazy_dense_bytes(attr);
  if (kind == HOLM_ATTR_DENSE &&
      holm_node_extra(&attr->node) == HOLM_DENSE_BORROWED)
    return *(const HolmStr *)holm_node_data(&attr->node);
  if (kind == HOLM_ATTR_DENSE || kind == HOLM_ATTR_DENSE_ARRAY)
    return holm_node_bytes(&attr->node);
  if (kind != HOLM_ATTR_DENSE_RESOURCE || !holm_attr_blob(attr)->content)
    return holm_str("");
  return holm_str_skip(holm_attr_as_str(holm_attr_blob(attr)->content),
                       HOLM_BLOB_HEADER_SIZE);
}

size_t holm_attr_num_elements(const HolmAttr *attr) {
  switch (holm_attr_kind(attr)) {
    case HOLM_ATTR_DENSE_ARRAY: {
      size_t one = holm_element_size(holm_attr_type(attr));
      return one ? attr->node.size / one : 0;
    }
    case HOLM_ATTR_DENSE:
    case HOLM_ATTR_DENSE_STRINGS:
    case HOLM_ATTR_SPARSE:
      return (size_t)holm_shape_num_elements(
          holm_type_shape(holm_attr_type(attr)));
    default:
      return 0;
  }
}

// The element type of a constant that stores numbers, or NULL.
static const HolmType *number_type(const HolmAttr *attr) {
  HolmAttrKind kind = holm_attr_kind(attr);
  if (kind != HOLM_ATTR_DENSE && kind != HOLM_ATTR_DENSE_ARRAY) return NULL;
  const HolmType *element = holm_type_element(holm_attr_type(attr));
  return holm_type_width(element) ? element : NULL;
}

static uint64_t bits_at(const char *function, const HolmAttr *attr,
                        size_t index) {
  HOLM_CHECK_IN(function, index < holm_attr_num_elements(attr),
                "no such element");
  size_t size = holm_element_size(number_type(attr));
  HolmStr bytes = holm_attr_bytes(attr);
  return holm_load_bits(bytes.data + (bytes.size == size ? 0 : index * size),
                        size);
}

int64_t holm_attr_int_at(const HolmAttr *attr, size_t index) {
  const HolmType *type = number_type(attr);
  if (!type || holm_type_kind(type) == HOLM_TYPE_FLOAT) return 0;
  return holm_extend_integer(type, bits_at(__func__, attr, index));
}

double holm_attr_double_at(const HolmAttr *attr, size_t index) {
  const HolmType *type = number_type(attr);
  if (!type || holm_type_kind(type) != HOLM_TYPE_FLOAT) return 0;
  return holm_float_to_double(holm_type_float_format(type),
                              bits_at(__func__, attr, index));
}
