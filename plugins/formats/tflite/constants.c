// A buffer holds numbers as a dense attribute does, but small ones several to a
// byte, the first in the lowest bits. Strings are their count, where each
// starts and where the last ends, all in 32 bits, and then their bytes.

#include "plugins/formats/tflite/constants.h"

#include <limits.h>

#include "plugins/formats/tflite/tensor_proto.h"
#include "plugins/formats/tflite/tensors.h"

enum { MAX_PACKED = 256 << 20 };

static size_t word_at(HolmStr bytes, size_t index) {
  uint32_t word;
  memcpy(&word, bytes.data + index * sizeof word, sizeof word);
  return word;
}

static size_t string_header_size(size_t count) {
  return (count + 2) * sizeof(uint32_t);
}

static bool strings_fit(HolmStr bytes, size_t count) {
  if (!bytes.size) return !count;
  if (count > bytes.size || string_header_size(count) > bytes.size ||
      word_at(bytes, 0) != count)
    return false;
  size_t end = string_header_size(count);
  for (size_t i = 1; i <= count + 1; i++) {
    if (word_at(bytes, i) < end) return false;
    end = word_at(bytes, i);
  }
  return end <= bytes.size;
}

static size_t packed_size(size_t count, size_t bits) {
  size_t per_byte = CHAR_BIT / bits;
  return count / per_byte + (count % per_byte != 0);
}

bool constant_fits(HolmStr bytes, int64_t code, int64_t count) {
  size_t size = tensor_element_size(code);
  size_t bits = tensor_packed_bits(code);
  if (count < 0) return false;
  if (size) return bytes.size / size >= (size_t)count;
  if (bits) return bytes.size >= packed_size((size_t)count, bits);
  return code != TYPE_STRING || strings_fit(bytes, (size_t)count);
}

static const HolmAttr *strings_of_bytes(HolmArena *arena, const HolmType *type,
                                        HolmStr bytes, size_t count) {
  HolmAttrList strings = {0};
  for (size_t i = 1; i <= count; i++) {
    HolmStr text = {bytes.data + word_at(bytes, i),
                    word_at(bytes, i + 1) - word_at(bytes, i)};
    HOLM_PUSH(arena, &strings, holm_attr_string(holm_type_context(type), text));
  }
  return holm_attr_dense_strings(type, strings);
}

const HolmAttr *constant_of_bytes(HolmArena *arena, const HolmType *type,
                                  int64_t code, HolmStr bytes,
                                  bool for_tensorflow) {
  size_t count = (size_t)holm_shape_num_elements(holm_type_shape(type));
  if (code == TYPE_STRING) return strings_of_bytes(arena, type, bytes, count);
  size_t bits = tensor_packed_bits(code);
  if (!bits) bytes.size = count * tensor_element_size(code);
  if (for_tensorflow && (code == TYPE_COMPLEX64 || code == TYPE_COMPLEX128))
    return tensor_proto_of_bytes(arena, type,
                                 schema_tensor_types()->names[code], bytes);
  if (!bits && code != TYPE_BOOL) return holm_attr_dense_borrowed(type, bytes);
  char *elements = HOLM_NEW(arena, char, count);
  for (size_t i = 0; i < count; i++) {
    size_t at = i * bits;
    elements[i] =
        (char)(bits ? (uint8_t)bytes.data[at / CHAR_BIT] >> at % CHAR_BIT
                    : bytes.data[i] != 0);
  }
  return holm_attr_dense(type, (HolmStr){elements, count});
}

static bool fail_as_too_large(const HolmOp *op, const HolmAttr *value) {
  return holm_op_error(
      op,
      "has a constant of %s, which is too large for a model: one value may be "
      "repeated for 3 GiB in all, and a string or a number of under 8 bits for "
      "256 MiB",
      holm_type_text(holm_attr_type(value)));
}

static int64_t count_of(const HolmAttr *value) {
  return holm_shape_num_elements(holm_type_shape(holm_attr_type(value)));
}

bool constant_stored_bytes(const HolmOp *op, const HolmAttr *value,
                           size_t element_size, Cell *bytes) {
  HolmAttrKind kind = holm_attr_kind(value);
  HolmStr stored = holm_attr_bytes(value);
  int64_t count = count_of(value);
  if (kind != HOLM_ATTR_DENSE && kind != HOLM_ATTR_DENSE_RESOURCE)
    return holm_op_error(op, "needs its constant in the form dense<...>");
  if (count < 0 ||
      count > (stored.size > element_size ? INT64_MAX : CONSTANT_MAX_REPEATED) /
                  (int64_t)element_size)
    return fail_as_too_large(op, value);
  if (count && !stored.size) {
    return holm_op_error(
        op,
        "has a constant whose elements were elided; start "
        "from the model, or from text that was printed in full");
  }
  *bytes = cell_of(stored.data, (size_t)count * element_size);
  if (stored.size == (size_t)bytes->number || !count) return true;
  bytes->period = (uint32_t)element_size;
  return kind == HOLM_ATTR_DENSE ||
         holm_op_error(op, "has a resource of %zu bytes, which do not fill %s",
                       stored.size, holm_type_text(holm_attr_type(value)));
}

static bool pack_numbers(HolmArena *arena, const HolmOp *op,
                         const HolmAttr *value, size_t bits, Cell *bytes) {
  Cell loose = {0};
  if (!constant_stored_bytes(op, value, 1, &loose)) return false;
  size_t count = (size_t)loose.number;
  const uint8_t *elements = loose.data;
  uint8_t *packed = HOLM_NEW(arena, uint8_t, packed_size(count, bits));
  for (size_t i = 0, at = 0; i < count; i++, at += bits)
    packed[at / CHAR_BIT] |= elements[loose.period ? 0 : i] % (1U << bits)
                             << at % CHAR_BIT;
  *bytes = cell_of(packed, packed_size(count, bits));
  return true;
}

static bool pack_strings(HolmArena *arena, const HolmOp *op,
                         const HolmAttr *value, Cell *bytes) {
  HolmAttrList strings = holm_attr_items(value);
  size_t count = (size_t)count_of(value);
  if (count > INT32_MAX) return fail_as_too_large(op, value);
  size_t size = string_header_size(count);
  for (size_t i = 0; i < count && size <= INT32_MAX; i++)
    size += holm_attr_as_str(strings.data[i % strings.size]).size;
  if (size > INT32_MAX) return fail_as_too_large(op, value);

  uint32_t *words = holm_arena_alloc(arena, size, 1);
  words[0] = (uint32_t)count;
  words[1] = (uint32_t)string_header_size(count);
  for (size_t i = 0; i < count; i++) {
    HolmStr text = holm_attr_as_str(strings.data[i % strings.size]);
    memcpy((char *)words + words[i + 1], text.data, text.size);
    words[i + 2] = words[i + 1] + (uint32_t)text.size;
  }
  *bytes = cell_of(words, size);
  return true;
}

bool constant_spend(const HolmOp *op, const HolmAttr *value, int64_t code,
                    uint64_t *spent) {
  HolmAttrList strings = holm_attr_items(value);
  uint64_t count = (uint64_t)count_of(value);
  if (code == TYPE_STRING && strings.size == 1 && count > 1) {
    size_t each = sizeof(uint32_t) + holm_attr_as_str(strings.data[0]).size;
    if (count > MAX_PACKED / each) return fail_as_too_large(op, value);
    *spent += count * each;
  } else if (tensor_packed_bits(code) && holm_attr_bytes(value).size == 1) {
    *spent += packed_size(count, tensor_packed_bits(code));
  }
  return *spent <= MAX_PACKED || fail_as_too_large(op, value);
}

bool constant_bytes(HolmArena *arena, const HolmOp *op, const HolmAttr *value,
                    int64_t code, Cell *bytes) {
  const HolmType *type = holm_attr_type(value);
  int own = type ? tensor_code_of_element(holm_type_element(type)) : -1;
  size_t size = tensor_element_size(code);
  size_t bits = tensor_packed_bits(code);
  // Quantized constants hold their elements without a sign.
  if (own != code &&
      (own < 0 || !(size + bits) || tensor_element_size(own) != size ||
       tensor_packed_bits(own) != bits)) {
    return holm_op_error(op, "needs a value whose elements are as wide as %s",
                         schema_tensor_types()->names[code]);
  }
  if (holm_attr_is(value, TENSOR_PROTO)) {
    HolmStr content = {0};
    bool ok = size && tensor_proto_content(arena, value, &content) &&
              content.size % size == 0 &&
              (int64_t)(content.size / size) == count_of(value);
    *bytes = cell_of(content.data, content.size);
    return ok || holm_op_error(
                     op, "needs a tensor_proto whose tensor_content fills %s",
                     holm_type_text(type));
  }
  if (code == TYPE_STRING && holm_attr_kind(value) == HOLM_ATTR_DENSE_STRINGS)
    return pack_strings(arena, op, value, bytes);
  if (bits) return pack_numbers(arena, op, value, bits, bytes);
  return constant_stored_bytes(op, value, size ? size : 1, bytes);
}
