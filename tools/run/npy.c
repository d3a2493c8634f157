// A file is a magic string, a version, the length of its header, and a header
// such as {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }. The
// elements follow.

#include "tools/run/npy.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "holm/holm.h"
#include "holm/strings.h"

#define MAGIC "\x93NUMPY"

enum { LENGTH_AT = 8, ALIGNMENT = 64, LAST_ASCII = 127 };

typedef struct Header {
  bool is_big_endian;
  char kind;  // NumPy's letter.
  size_t item_size;
  bool is_column_major;
  HolmShape shape;
  HolmStr data;
} Header;

// ## Reading

// The text after a key and its colon, or an empty one.
static const char *value_of(const char *header, const char *key) {
  const char *at = strstr(header, key);
  return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_shape(HolmArena *arena, const char *text, HolmShape *shape) {
  HOLM_LIST(int64_t) dims = {0};
  if (*text++ != '(') return false;
  while (isdigit((unsigned char)*text)) {
    char *end;
    HOLM_PUSH(arena, &dims, strtoll(text, &end, 10));
    text = end + strspn(end, "L, ");
  }
  *shape = (HolmShape){dims.data, dims.size, false};
  return *text == ')' && holm_shape_size(*shape) >= 0;
}

static bool parse_header(HolmArena *arena, HolmStr bytes, Header *header) {
  if (bytes.size < ALIGNMENT / 4 || !holm_str_starts_with(bytes, MAGIC))
    return false;
  uint32_t length = 0;
  size_t width = bytes.data[strlen(MAGIC)] == 1 ? 2 : sizeof length;
  memcpy(&length, bytes.data + LENGTH_AT, width);
  header->data = holm_str_skip(bytes, LENGTH_AT + width);
  const char *text =
      holm_arena_copy(arena, holm_str_take(&header->data, length));
  const char *type = value_of(text, "descr");
  if (strlen(type) < 3 || !strchr("<>|=", type[0])) return false;
  header->is_big_endian = type[0] == '>';
  header->kind = type[1];
  header->item_size =
      (size_t)(uint32_t)strtoul(type + 2, NULL, 10) * (type[1] == 'U' ? 4 : 1);
  header->is_column_major = value_of(text, "fortran_order")[0] == 'T';
  return parse_shape(arena, value_of(text, "shape"), &header->shape);
}

// NULL unless the file holds numbers of a type that tensors have.
static const HolmType *type_of(HolmContext *context, const Header *header) {
  uint32_t bits = 8 * (uint32_t)header->item_size;
  if (header->kind == 'c') bits /= 2;
  if (bits != 8 && bits != 16 && bits != 32 && bits != 64) return NULL;
  if (header->kind == 'b')
    return bits == 8 ? holm_type_integer(context, 1, HOLM_SIGNLESS) : NULL;
  if (header->kind == 'i' || header->kind == 'u')
    return holm_type_integer(
        context, bits, header->kind == 'u' ? HOLM_UNSIGNED : HOLM_SIGNLESS);
  if (!strchr("fc", header->kind) || bits < (header->kind == 'c' ? 32 : 16))
    return NULL;
  const HolmType *real = holm_type_float(
      context,
      holm_str((const char *[]){"f16", "f32", "", "f64"}[bits / 16 - 1]));
  return header->kind == 'c' ? holm_type_complex(real) : real;
}

// The bytes of the element at an index in row-major order.
static const char *item_at(const Header *header, size_t index) {
  size_t place = header->is_column_major ? 0 : index;
  for (size_t i = header->shape.rank; header->is_column_major && i--;) {
    size_t size = (size_t)header->shape.dims[i];
    place = place * size + index % size;
    index /= size;
  }
  return header->data.data + place * header->item_size;
}

static bool convert(HolmTensor *to, size_t index, const HolmTensor *from) {
  if (to->kind >= HOLM_ELEMENT_FLOAT) {
    holm_tensor_set_real(to, index, holm_tensor_real(from, 0));
    if (to->kind == HOLM_ELEMENT_COMPLEX)
      holm_tensor_set_imag(to, index, holm_tensor_imag(from, 0));
    return !isinf(holm_tensor_real(to, index)) ==
               !isinf(holm_tensor_real(from, 0)) &&
           (to->kind == HOLM_ELEMENT_COMPLEX ||
            from->kind != HOLM_ELEMENT_COMPLEX);
  }
  double value = holm_tensor_real(from, 0);
  bool is_integer = from->kind < HOLM_ELEMENT_FLOAT;
  if (!is_integer && !(value > -0x1p63 && value < 0x1p63)) return false;
  holm_tensor_set_int(to, index,
                      is_integer ? holm_tensor_int(from, 0) : (int64_t)value);
  return holm_tensor_real(to, index) == value && !holm_tensor_imag(from, 0);
}

static const char *read_numbers(const Header *header, const HolmType *type,
                                HolmTensor *tensor) {
  char bytes[2 * sizeof(double)];
  HolmTensor item;
  holm_tensor_describe(type, HOLM_SCALAR, &item);
  item.data = bytes;
  size_t flip = header->is_big_endian
                    ? (header->item_size >> (header->kind == 'c')) - 1
                    : 0;
  for (size_t i = 0; i < tensor->count; i++) {
    const char *from = item_at(header, i);
    for (size_t j = 0; j < header->item_size; j++) bytes[j] = from[j ^ flip];
    if (!convert(tensor, i, &item)) return "has a number that does not fit";
  }
  return NULL;
}

static const char *read_strings(HolmArena *arena, const Header *header,
                                HolmTensor *tensor) {
  size_t width = header->kind == 'U' ? 4 : 1;
  size_t length = header->item_size / width;
  for (size_t i = 0; i < tensor->count; i++) {
    char *text = HOLM_NEW(arena, char, length + 1);
    size_t size = 0;
    for (size_t j = 0; j < length; j++) {
      uint32_t code = 0;
      memcpy(&code, item_at(header, i) + j * width, width);
      if (width > 1 && header->is_big_endian) code = __builtin_bswap32(code);
      if (width > 1 && code > LAST_ASCII)
        return "has text that is not ASCII, and must first be encoded as bytes "
               "for";
      text[j] = (char)code;
      if (code) size = j + 1;
    }
    holm_tensor_set_string(tensor, i, (HolmStr){text, size});
  }
  return NULL;
}

bool npy_read(HolmArena *arena, const HolmSource *source,
              const HolmType *element, HolmTensor *tensor) {
  HolmContext *context = holm_source_context(source);
  const char *path = holm_source_name(source);
  Header header;
  if (!parse_header(arena, holm_source_bytes(source), &header))
    return holm_file_error(context, path,
                           "this is no plain array as numpy.save writes it");
  const HolmType *type = type_of(context, &header);
  bool has_strings = header.item_size && strchr("SU", header.kind);
  if (!holm_tensor_describe(element, header.shape, tensor) ||
      !(tensor->kind == HOLM_ELEMENT_STRING ? has_strings : type != NULL))
    return holm_file_error(context, path,
                           "its elements cannot stand for those of %s",
                           holm_type_text(element));
  if (header.data.size / header.item_size < tensor->count)
    return holm_file_error(context, path, "it ends before its last element");
  holm_tensor_allocate(arena, tensor);
  const char *problem = has_strings ? read_strings(arena, &header, tensor)
                                    : read_numbers(&header, type, tensor);
  return !problem || holm_file_error(context, path, "it %s the type %s",
                                     problem, holm_type_text(element));
}

// ## Writing

static size_t item_size_of(const HolmTensor *tensor) {
  if (tensor->kind == HOLM_ELEMENT_BFLOAT) return sizeof(float);
  if (tensor->kind != HOLM_ELEMENT_STRING) return tensor->element_size;
  size_t size = 1;
  for (size_t i = 0; i < tensor->count; i++) {
    if (holm_tensor_string(tensor, i).size > size)
      size = holm_tensor_string(tensor, i).size;
  }
  return size;
}

static const char *header_text(HolmArena *arena, const HolmTensor *tensor,
                               size_t item_size) {
  static const char KINDS[] = {
      [HOLM_ELEMENT_BOOL] = 'b',     [HOLM_ELEMENT_SIGNED] = 'i',
      [HOLM_ELEMENT_UNSIGNED] = 'u', [HOLM_ELEMENT_FLOAT] = 'f',
      [HOLM_ELEMENT_HALF] = 'f',     [HOLM_ELEMENT_BFLOAT] = 'f',
      [HOLM_ELEMENT_COMPLEX] = 'c',  [HOLM_ELEMENT_STRING] = 'S'};
  const char *sizes = "";
  for (size_t i = 0; i < tensor->shape.rank; i++)
    sizes = holm_arena_format(arena, "%s%lld,", sizes,
                              (long long)tensor->shape.dims[i]);
  return holm_arena_format(
      arena, "{'descr': '<%c%zu', 'fortran_order': False, 'shape': (%s), }",
      KINDS[tensor->kind], item_size, sizes);
}

HolmStr npy_write(HolmArena *arena, const HolmTensor *tensor) {
  size_t item_size = item_size_of(tensor);
  const char *header = header_text(arena, tensor, item_size);
  size_t text_at = LENGTH_AT + sizeof(uint16_t);
  size_t data_at =
      (text_at + strlen(header) + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
  size_t size = data_at + tensor->count * item_size;
  char *bytes = HOLM_NEW(arena, char, size);
  uint16_t length = (uint16_t)(data_at - text_at);
  snprintf(bytes + text_at, length, "%-*s", length - 1, header);
  memcpy(bytes, MAGIC "\1\0", LENGTH_AT);
  memcpy(bytes + LENGTH_AT, &length, sizeof length);
  bytes[data_at - 1] = '\n';
  for (size_t i = 0; i < tensor->count; i++) {
    char *to = bytes + data_at + i * item_size;
    if (tensor->kind == HOLM_ELEMENT_STRING) {
      HolmStr text = holm_tensor_string(tensor, i);
      memcpy(to, text.data, text.size);
    } else {
      // A bfloat16 is the upper half of a float.
      memcpy(to + item_size - tensor->element_size, holm_tensor_at(tensor, i),
             tensor->element_size);
    }
  }
  return (HolmStr){bytes, size};
}
