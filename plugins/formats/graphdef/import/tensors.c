// A Tensor message has either its bytes as content, or a list of values whose
// last one stands for all that follow. An empty list stands for zeros, and
// values beyond the shape count for nothing.

#include "plugins/formats/graphdef/import/tensors.h"

#define TOO_LARGE "has a tensor that is too large to fill from its last value"
#define BAD_CONTENT "has a tensor whose content does not fit its shape"

enum { MAX_ELEMENT_SIZE = 16, COMPARED_START = 1024 };

// A lossless import fills a list in by at most this many bytes, besides a share
// for each byte of its message.
enum { BASE_FILLING = 1 << 10, FILLING_PER_BYTE = 8 };

typedef struct Tensor {
  HolmStr message;
  DataType dtype;
  Storage storage;
  const HolmType *type;
  uint64_t count;
} Tensor;

HolmShape import_shape(HolmArena *arena, HolmStr message) {
  if (wire_int(message, SHAPE_UNKNOWN_RANK))
    return (HolmShape){.is_unranked = true};
  size_t rank = wire_count(message, SHAPE_DIM);
  int64_t *dims = HOLM_NEW(arena, int64_t, rank);
  int64_t *next = dims;
  WIRE_FOR_EACH (dim, message, SHAPE_DIM) {
    int64_t size = wire_int(dim.bytes, DIM_SIZE);
    *next++ = size < 0 ? HOLM_DYNAMIC : size;
  }
  return (HolmShape){.dims = dims, .rank = rank};
}

static bool fail(Fault *fault, const char *message) {
  fault->message = message;
  return false;
}

static bool may_fill(Importer *importer, uint64_t count, uint64_t size) {
  return count <= UINT32_MAX && importer_spend(importer, count * size);
}

static uint64_t num_listed(HolmStr tensor, Storage storage) {
  if (!storage.size) return wire_count(tensor, storage.field);
  HolmStr list = wire_bytes(tensor, storage.field);
  if (!storage.is_varint) return list.size / storage.size;
  uint64_t count = 0;
  for (uint64_t value = 0; wire_take_varint(&list, &value);) count++;
  return count;
}

// Whether dense elements would take far more room than the list does. They hold
// one value for all, but not several.
static bool is_mostly_filling(const Tensor *tensor) {
  uint64_t listed = num_listed(tensor->message, tensor->storage);
  if (listed < 2 || listed >= tensor->count ||
      wire_bytes(tensor->message, TENSOR_TENSOR_CONTENT).size)
    return false;
  uint64_t size = tensor->storage.size;
  WIRE_FOR_EACH (item, tensor->message, TENSOR_STRING_VAL)
    size = sizeof(HolmAttr *) + item.bytes.size;
  return tensor->count - listed >
         (BASE_FILLING + FILLING_PER_BYTE * tensor->message.size) / size;
}

// The bytes of the values that are listed, of which there is at least one.
static HolmStr listed_bytes(HolmArena *arena, const Tensor *tensor) {
  static const char ZERO[MAX_ELEMENT_SIZE] = {0};
  HolmStr list = wire_bytes(tensor->message, tensor->storage.field);
  if (!tensor->storage.is_varint) list.size -= list.size % tensor->storage.size;
  if (!list.size) return (HolmStr){ZERO, tensor->storage.size};
  if (!tensor->storage.is_varint) return list;
  HolmWireWriter bytes = {.arena = arena};
  for (uint64_t value = 0; wire_take_varint(&list, &value);) {
    if (tensor->dtype == DT_BOOL) value = value != 0;
    holm_wire_put_raw(&bytes,
                      (HolmStr){(const char *)&value, tensor->storage.size});
  }
  return holm_wire_written(&bytes);
}

static bool fill(Importer *importer, const Tensor *tensor, HolmStr *bytes,
                 Fault *fault) {
  size_t size = tensor->storage.size;
  if (bytes->size / size >= tensor->count) {
    bytes->size = tensor->count * size;
    return true;
  }
  if (!may_fill(importer, tensor->count, size)) return fail(fault, TOO_LARGE);
  char *all = holm_arena_alloc(importer->arena, tensor->count, size);
  memcpy(all, bytes->data, bytes->size);
  for (size_t at = bytes->size; at < tensor->count * size; at += size)
    memcpy(all + at, all + at - size, size);
  *bytes = (HolmStr){all, tensor->count * size};
  return true;
}

// Finds all elements, or for a dense attribute perhaps one that stands for all.
static bool read_bytes(Importer *importer, const Tensor *tensor, HolmStr *bytes,
                       Fault *fault) {
  size_t size = tensor->storage.size;
  *bytes = wire_bytes(tensor->message, TENSOR_TENSOR_CONTENT);
  if (!tensor->count) {
    bytes->size = 0;
    return true;
  }
  if (bytes->size) {
    return (bytes->size % size == 0 && bytes->size / size == tensor->count) ||
           fail(fault, BAD_CONTENT);
  }
  *bytes = listed_bytes(importer->arena, tensor);
  return (tensor->storage.is_dense && bytes->size == size) ||
         fill(importer, tensor, bytes, fault);
}

// Clears the bits of each byte that a narrow element does not have.
static HolmStr narrowed(HolmArena *arena, HolmStr bytes, uint32_t width) {
  char *copy = holm_arena_copy(arena, bytes);
  for (size_t i = 0; i < bytes.size; i++)
    copy[i] = (char)(width == 1 ? copy[i] != 0 : copy[i] & ((1 << width) - 1));
  return (HolmStr){copy, bytes.size};
}

typedef struct Borrowed {
  HolmStr start;
  const HolmAttr *attr;
} Borrowed;

// Equal constants must be one, for passes to merge them, but weights should not
// be read. So only the first constant that starts in some way is borrowed.
static const HolmAttr *borrow(Importer *importer, const HolmType *type,
                              HolmStr bytes) {
  if (bytes.size <= COMPARED_START) return holm_attr_dense(type, bytes);
  HolmStr start = {bytes.data, COMPARED_START};
  Borrowed *first = index_find(&importer->borrowed, start);
  if (first) {
    return holm_attr_type(first->attr) == type &&
                   holm_str_equal(holm_attr_bytes(first->attr), bytes)
               ? first->attr
               : holm_attr_dense(type, bytes);
  }
  first = HOLM_NEW(importer->arena, Borrowed, 1);
  *first = (Borrowed){start, holm_attr_dense_borrowed(type, bytes)};
  index_add(&importer->borrowed, &first->start);
  return first->attr;
}

static const HolmAttr *dense_numbers(Importer *importer, const Tensor *tensor,
                                     Fault *fault) {
  HolmStr bytes;
  if (!read_bytes(importer, tensor, &bytes, fault)) return NULL;
  uint32_t width = holm_type_width(holm_type_element(tensor->type));
  if (width && width < 8) bytes = narrowed(importer->arena, bytes, width);
  HolmStr file = holm_source_bytes(importer->source);
  uintptr_t offset = (uintptr_t)bytes.data - (uintptr_t)file.data;
  return offset < file.size ? borrow(importer, tensor->type, bytes)
                            : holm_attr_dense(tensor->type, bytes);
}

// As content, all the lengths come before all the bytes.
static bool split_content(const Importer *importer, HolmStr content,
                          uint64_t count, HolmAttrList *strings) {
  HolmStr lengths = content;
  uint64_t length = 0;
  for (uint64_t i = 0; i < count; i++) {
    if (!wire_take_varint(&content, &length)) return false;
  }
  for (uint64_t i = 0; i < count; i++) {
    if (!wire_take_varint(&lengths, &length) || length > content.size)
      return false;
    HOLM_PUSH(importer->arena, strings,
              importer_string(importer, (HolmStr){content.data, length}));
    content = text_after(content, length);
  }
  return !content.size;
}

static bool read_strings(Importer *importer, const Tensor *tensor,
                         HolmAttrList *strings, Fault *fault) {
  HolmArena *arena = importer->arena;
  if (!tensor->count) return true;
  HolmStr content = wire_bytes(tensor->message, TENSOR_TENSOR_CONTENT);
  if (content.size) {
    return split_content(importer, content, tensor->count, strings) ||
           fail(fault, BAD_CONTENT);
  }
  WIRE_FOR_EACH (item, tensor->message, TENSOR_STRING_VAL)
    HOLM_PUSH(arena, strings, importer_string(importer, item.bytes));
  if (!strings->size)
    HOLM_PUSH(arena, strings, importer_string(importer, holm_str("")));
  if (strings->size > tensor->count) strings->size = tensor->count;
  if (strings->size == 1) return true;
  const HolmAttr *last = strings->data[strings->size - 1];
  if (!may_fill(importer, tensor->count - strings->size,
                sizeof last + holm_attr_as_str(last).size))
    return fail(fault, TOO_LARGE);
  while (strings->size < tensor->count) HOLM_PUSH(arena, strings, last);
  return true;
}

// TensorFlow gives quantized numbers as content, however the file had them.
static bool as_content(Importer *importer, Tensor *tensor, Fault *fault) {
  HolmStr bytes;
  if (!read_bytes(importer, tensor, &bytes, fault)) return false;
  HolmWireWriter message = {.arena = importer->arena};
  holm_wire_put_int(&message, TENSOR_DTYPE, tensor->dtype);
  holm_wire_put_bytes(&message, TENSOR_TENSOR_SHAPE,
                      wire_bytes(tensor->message, TENSOR_TENSOR_SHAPE));
  holm_wire_put_nonempty(&message, TENSOR_TENSOR_CONTENT, bytes);
  tensor->message = holm_wire_written(&message);
  return true;
}

static const HolmAttr *tensor_proto(Importer *importer, Tensor tensor,
                                    Fault *fault) {
  if (!importer->is_lossless && tensor.storage.size &&
      !as_content(importer, &tensor, fault))
    return NULL;
  HolmStr text;
  if (schema_to_text(importer->schema, "Tensor", tensor.message, true, &text)) {
    fault->message = "has a tensor with a field that is not known";
    return NULL;
  }
  const HolmAttr *param = importer_string(
      importer,
      text_join(importer->arena, holm_str(TENSOR_PROTO_PREFIX), "", text));
  return holm_attr_dialect(importer->context, holm_str(TF_TENSOR_PROTO),
                           (HolmAttrList){&param, 1, 0}, tensor.type);
}

const HolmAttr *import_tensor(Importer *importer, HolmStr tensor,
                              Fault *fault) {
  DataType dtype = (DataType)wire_int(tensor, TENSOR_DTYPE);
  Storage storage = dtype_storage(dtype);
  HolmShape shape =
      import_shape(importer->arena, wire_bytes(tensor, TENSOR_TENSOR_SHAPE));
  int64_t count = holm_shape_num_elements(shape);
  if (!storage.field || count < 0) {
    fault->message = storage.field
                         ? "has a tensor whose size is unknown or too large"
                         : "has a tensor whose data type is not known";
    return NULL;
  }
  Tensor read = {tensor, dtype, storage,
                 holm_type_tensor(importer->elements.of[dtype], shape),
                 (uint64_t)count};
  if ((!storage.is_dense && dtype != DT_STRING) ||
      (importer->is_lossless && is_mostly_filling(&read)))
    return tensor_proto(importer, read, fault);
  if (storage.is_dense) return dense_numbers(importer, &read, fault);
  HolmAttrList strings = {0};
  return read_strings(importer, &read, &strings, fault)
             ? holm_attr_dense_strings(read.type, strings)
             : NULL;
}

const char *tensor_encoding(HolmStr tensor, const HolmAttr *attr) {
  bool has_strings = holm_attr_kind(attr) == HOLM_ATTR_DENSE_STRINGS;
  if (!has_strings && holm_attr_kind(attr) != HOLM_ATTR_DENSE) return NULL;
  uint64_t count =
      (uint64_t)holm_shape_num_elements(holm_type_shape(holm_attr_type(attr)));
  if (!count) return NULL;
  Storage storage = dtype_storage((DataType)wire_int(tensor, TENSOR_DTYPE));
  if (wire_bytes(tensor, TENSOR_TENSOR_CONTENT).size) {
    return has_strings || holm_attr_bytes(attr).size == storage.size
               ? ENCODED_AS_CONTENT
               : NULL;
  }
  uint64_t listed = num_listed(tensor, storage);
  if (!listed) return ENCODED_AS_NOTHING;
  if (listed == 1) return NULL;
  if (listed < count) return ENCODED_AS_SHORT;
  return !has_strings || holm_attr_items(attr).size == 1 ? ENCODED_AS_VALUES
                                                         : NULL;
}
