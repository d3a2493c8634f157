#include "plugins/formats/graphdef/export/tensors.h"

#include "holm/computed.h"

// The most bytes that one element is repeated to, only to keep an encoding.
enum { MAX_REPEATED_SIZE = 1 << 26 };

// The elements to write: each that is stored, `repeats` times.
typedef struct Elements {
  const HolmAttr *attr;
  Storage storage;
  HolmStr bytes;  // Only the first of several that are written as content.
  HolmAttrList strings;
  uint64_t repeats;
  bool as_content;
} Elements;

static bool is_zero(HolmStr bytes) {
  for (size_t i = 0; i < bytes.size; i++) {
    if (bytes.data[i]) return false;
  }
  return true;
}

// `spread` is how often a single complex number is listed.
static void choose_as_tensorflow(Elements *elements, bool is_single,
                                 uint64_t spread) {
  uint32_t field = elements->storage.field;
  if (field == TENSOR_SCOMPLEX_VAL || field == TENSOR_DCOMPLEX_VAL) {
    if (is_single && spread <= MAX_REPEATED_SIZE / elements->storage.size)
      elements->repeats = spread;
  } else if (is_single) {
    elements->repeats = field == TENSOR_STRING_VAL || !is_zero(elements->bytes);
  } else {
    elements->as_content =
        field != TENSOR_BOOL_VAL && field != TENSOR_HALF_VAL &&
        field != TENSOR_FLOAT8_VAL && field != TENSOR_STRING_VAL;
  }
}

// The last value of a list stands for all that follow.
static void drop_final_repeats(Elements *elements) {
  HolmAttrList *strings = &elements->strings;
  while (strings->size > 1 &&
         strings->data[strings->size - 1] == strings->data[strings->size - 2])
    strings->size--;
  HolmStr *bytes = &elements->bytes;
  size_t size = elements->storage.size;
  while (size && bytes->size > size &&
         memcmp(bytes->data + bytes->size - size,
                bytes->data + bytes->size - 2 * size, size) == 0)
    bytes->size -= size;
}

static void choose_as_read(Elements *elements, bool is_single, uint64_t count,
                           HolmStr encoding) {
  bool as_content = holm_str_is(encoding, ENCODED_AS_CONTENT);
  bool as_values = holm_str_is(encoding, ENCODED_AS_VALUES);
  if (holm_str_is(encoding, ENCODED_AS_SHORT)) return;
  if (!is_single) {
    elements->as_content = as_content || (!as_values && elements->storage.size);
  } else if (holm_str_is(encoding, ENCODED_AS_NOTHING)) {
    elements->repeats = elements->storage.size ? !is_zero(elements->bytes)
                                               : elements->bytes.size > 0;
  } else if ((as_content || as_values) &&
             count <= MAX_REPEATED_SIZE / (elements->bytes.size + 1)) {
    elements->repeats = count;
    elements->as_content = as_content;
  }
}

static uint64_t element_at(const Elements *elements, size_t offset) {
  uint64_t value = 0;
  memcpy(&value, elements->bytes.data + offset, elements->storage.size);
  if (!elements->storage.is_signed) return value;
  uint32_t width =
      holm_type_width(holm_type_element(holm_attr_type(elements->attr)));
  uint64_t sign = UINT64_C(1) << (width - 1);
  return ((value & (2 * sign - 1)) ^ sign) - sign;
}

static void write_numbers(HolmWireWriter *writer, const Elements *elements,
                          Lent *lent) {
  Storage storage = elements->storage;
  if (!elements->repeats || !elements->bytes.size) return;
  uint32_t field = elements->as_content ? TENSOR_TENSOR_CONTENT : storage.field;
  bool is_raw = elements->as_content || !storage.is_varint;
  if (elements->as_content && elements->repeats == 1) {
    lent_put_content(lent, writer, elements->attr);
    return;
  }
  if (is_raw && elements->repeats == 1) {
    holm_wire_put_bytes(writer, field, elements->bytes);
    return;
  }
  size_t start = holm_wire_open(writer, field);
  for (uint64_t i = 0; i < elements->repeats; i++) {
    if (is_raw) holm_wire_put_raw(writer, elements->bytes);
    for (size_t at = 0; !is_raw && at < elements->bytes.size;
         at += storage.size)
      holm_wire_put_varint(writer, element_at(elements, at));
  }
  holm_wire_close(writer, start);
}

static void write_strings(HolmWireWriter *writer, const Elements *elements) {
  HolmAttrList strings = elements->strings;
  uint64_t count = strings.size * elements->repeats;
  if (!elements->as_content) {
    for (uint64_t i = 0; i < count; i++)
      holm_wire_put_bytes(writer, TENSOR_STRING_VAL,
                          holm_attr_as_str(strings.data[i % strings.size]));
    return;
  }
  size_t start = holm_wire_open(writer, TENSOR_TENSOR_CONTENT);
  for (uint64_t i = 0; i < count; i++)
    holm_wire_put_varint(writer,
                         holm_attr_as_str(strings.data[i % strings.size]).size);
  for (uint64_t i = 0; i < count; i++)
    holm_wire_put_raw(writer, holm_attr_as_str(strings.data[i % strings.size]));
  holm_wire_close(writer, start);
}

static const char *write_tensor_proto(const Exporter *exporter,
                                      HolmWireWriter *writer, uint32_t number,
                                      const HolmAttr *attr) {
  HolmAttrList params = holm_attr_items(attr);
  HolmStr text = holm_attr_as_str(params.size ? params.data[0] : NULL);
  HolmStr tensor;
  if (!text_accept(&text, TENSOR_PROTO_PREFIX) ||
      schema_from_text(exporter->schema, "Tensor", text, &tensor))
    return "is not '" TENSOR_PROTO_PREFIX "' and then a tensor in text format";
  holm_wire_put_bytes(writer, number, tensor);
  return NULL;
}

const char *export_tensor(const Exporter *exporter, HolmWireWriter *writer,
                          uint32_t number, const HolmAttr *attr,
                          HolmStr encoding) {
  if (holm_attr_is(attr, TF_TENSOR_PROTO))
    return write_tensor_proto(exporter, writer, number, attr);
  HolmShape shape = holm_type_shape(holm_attr_type(attr));
  uint64_t count = (uint64_t)holm_shape_num_elements(shape);
  DataType dtype = dtype_of(&exporter->elements, holm_attr_type(attr));
  Elements elements = {attr, dtype_storage(dtype), holm_attr_first_bytes(attr),
                       .repeats = 1};
  bool has_strings = holm_attr_kind(attr) == HOLM_ATTR_DENSE_STRINGS;
  if (has_strings ? dtype != DT_STRING : !elements.storage.is_dense)
    return "has elements of a type that TensorFlow has no constants of";

  size_t stored = has_strings
                      ? holm_attr_items(attr).size
                      : holm_attr_num_bytes(attr) / elements.storage.size;
  if (stored != count &&
      (stored != 1 || holm_attr_kind(attr) == HOLM_ATTR_DENSE_RESOURCE))
    return "has had its elements left out";
  if (has_strings && stored) {
    elements.strings = holm_attr_items(attr);
    elements.bytes = holm_attr_as_str(elements.strings.data[0]);
  }
  if (encoding.data) {
    choose_as_read(&elements, stored == 1, count, encoding);
  } else {
    choose_as_tensorflow(&elements, stored == 1,
                         exporter->options.is_as_tensorflow ? count : 1);
  }
  if (!has_strings && !elements.as_content)
    elements.bytes = holm_attr_bytes(attr);
  if (holm_str_is(encoding, ENCODED_AS_SHORT)) drop_final_repeats(&elements);

  size_t start = holm_wire_open(writer, number);
  holm_wire_put_int(writer, TENSOR_DTYPE, dtype);
  attr_value_put_shape(writer, TENSOR_TENSOR_SHAPE, shape);
  if (has_strings) {
    write_strings(writer, &elements);
  } else {
    write_numbers(writer, &elements, exporter->options.lent);
  }
  holm_wire_close(writer, start);
  return NULL;
}
