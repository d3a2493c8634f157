#include "plugins/formats/tflite/node.h"

#include <math.h>
#include <stdlib.h>

#include "holm/dialects/tf_type.h"
#include "plugins/formats/tflite/tensors.h"
#include "plugins/formats/tflite/varint.h"

// ## The attributes

typedef enum Derivation {
  DERIVE_COUNT,
  DERIVE_ELEMENT_TYPE,
  DERIVE_ELEMENT_TYPES,
  DERIVE_SHAPE,
  DERIVE_SHAPES,
  DERIVE_SUBTYPE_ELEMENT_TYPE,
  DERIVE_SUBTYPE_SHAPE,
} Derivation;

// An attribute that follows from a group of operands or results.
typedef struct Recipe {
  Name name;
  Derivation derivation;
  bool is_of_results;
  uint8_t group;
} Recipe;

typedef enum DefaultKind {
  DEFAULT_BOOL,
  DEFAULT_FLOAT,
  DEFAULT_FLOATS,
  DEFAULT_INT,
  DEFAULT_INTS,
  DEFAULT_SHAPE,
  DEFAULT_STRING,
  DEFAULT_TYPE
} DefaultKind;

typedef struct Default {
  Name name;
  DefaultKind kind;
  const char *text;       // Of a string. A shape is "*" or a scalar's.
  const double *numbers;  // A type is a TYPE_ value.
  size_t count;
} Default;

typedef struct Registration {
  Name name;
  bool suits_flex;
  Name attributes;  // Separated by spaces.
  const Recipe *recipes;
  size_t num_recipes;
  const Default *defaults;
  size_t num_defaults;
} Registration;

static const Registration REGISTRY[] = {
#include "plugins/formats/tflite/tf_ops.inc"
};

HolmStr node_type(const HolmOp *op) {
  return holm_str(holm_op_name(op).data + strlen("tf."));
}

static int compare_with_registration(const void *name,
                                     const void *registration) {
  return strcmp(name, ((const Registration *)registration)->name);
}

static const Registration *find_registration(const HolmOp *op) {
  return bsearch(node_type(op).data, REGISTRY, HOLM_COUNT(REGISTRY),
                 sizeof *REGISTRY, compare_with_registration);
}

bool node_suits_flex(const HolmOp *op) {
  const Registration *registration = find_registration(op);
  return registration && registration->suits_flex;
}

static const HolmAttr *shape_attr(HolmContext *context, HolmShape shape) {
  const HolmAttr *dims = holm_attr_i64_array(context, shape.dims, shape.rank);
  return holm_attr_dialect(context, holm_str(HOLM_TF_TYPE_SHAPE),
                           (HolmAttrList){&dims, !shape.is_unranked, 0}, NULL);
}

// NULL if the type does not tell.
static const HolmAttr *derive_from_type(Derivation derivation,
                                        const HolmType *type) {
  if (derivation == DERIVE_SUBTYPE_ELEMENT_TYPE ||
      derivation == DERIVE_SUBTYPE_SHAPE) {
    HolmAttrList subtypes = holm_type_params(holm_type_element(type));
    type = subtypes.size ? holm_attr_type(subtypes.data[0]) : NULL;
    if (!type) return NULL;
  }
  bool is_shape = derivation == DERIVE_SHAPE || derivation == DERIVE_SHAPES ||
                  derivation == DERIVE_SUBTYPE_SHAPE;
  return is_shape ? shape_attr(holm_type_context(type), holm_type_shape(type))
                  : holm_attr_of_type(holm_type_element(type));
}

static const HolmAttr *derive(const Scope *scope, const HolmOp *op,
                              const Recipe *recipe) {
  HolmSpan span = recipe->is_of_results
                      ? holm_op_result_group(op, recipe->group)
                      : holm_op_operand_group(op, recipe->group);
  if (recipe->derivation == DERIVE_COUNT)
    return holm_attr_i64(scope->context, (int64_t)span.count);
  HolmAttrList items = {0};
  for (size_t i = span.start; i < span.start + span.count; i++) {
    const HolmType *type = recipe->is_of_results ? holm_op_result_type(op, i)
                                                 : holm_op_operand_type(op, i);
    HOLM_PUSH(scope->arena, &items, derive_from_type(recipe->derivation, type));
  }
  if (recipe->derivation == DERIVE_ELEMENT_TYPES ||
      recipe->derivation == DERIVE_SHAPES)
    return holm_attr_array(scope->context, items);
  return items.size ? items.data[0] : NULL;
}

static const HolmAttr *number_attr(HolmContext *context, DefaultKind kind,
                                   double number) {
  if (kind == DEFAULT_BOOL) return holm_attr_bool(context, number != 0);
  if (kind == DEFAULT_TYPE)
    return holm_attr_of_type(tensor_element_of_code(context, (int64_t)number));
  if (kind == DEFAULT_FLOAT || kind == DEFAULT_FLOATS)
    return holm_attr_float(tensor_element_of_code(context, TYPE_FLOAT32),
                           number);
  return holm_attr_i64(context, (int64_t)number);
}

static const HolmAttr *default_attr(const Scope *scope,
                                    const Default *fallback) {
  DefaultKind kind = fallback->kind;
  if (kind == DEFAULT_STRING)
    return holm_attr_string(scope->context, holm_str(fallback->text));
  if (kind == DEFAULT_SHAPE)
    return shape_attr(scope->context,
                      (HolmShape){.is_unranked = fallback->text[0] == '*'});
  if (kind != DEFAULT_FLOATS && kind != DEFAULT_INTS)
    return number_attr(scope->context, kind, fallback->numbers[0]);
  HolmAttrList items = {0};
  for (size_t i = 0; i < fallback->count; i++)
    HOLM_PUSH(scope->arena, &items,
              number_attr(scope->context, kind, fallback->numbers[i]));
  return holm_attr_array(scope->context, items);
}

const HolmAttr *node_attrs(const Scope *scope, const HolmOp *op) {
  const Registration *registration = find_registration(op);
  const HolmAttr *all = holm_op_attrs(op);
  HOLM_LIST(HolmNamedAttr) own = {0};
  for (size_t i = 0; i < holm_dict_size(all); i++) {
    HolmNamedAttr entry = holm_dict_entry(all, i);
    HolmStr name = holm_attr_as_str(entry.name);
    if (registration ? word_is_among(name, registration->attributes)
                     : !word_is_among(
                           name, "device name " KEPT_OPERATOR " " KEPT_TENSORS))
      HOLM_PUSH(scope->arena, &own, entry);
  }
  const HolmAttr *dict = holm_attr_dict(scope->context, own.data, own.size);
  for (size_t i = 0; registration && i < registration->num_recipes; i++) {
    const Recipe *recipe = &registration->recipes[i];
    const HolmAttr *value = derive(scope, op, recipe);
    if (value) dict = holm_dict_with(dict, holm_str(recipe->name), value);
  }
  for (size_t i = 0; registration && i < registration->num_defaults; i++) {
    const Default *fallback = &registration->defaults[i];
    if (!dict_get(dict, fallback->name))
      dict = holm_dict_with(dict, holm_str(fallback->name),
                            default_attr(scope, fallback));
  }
  return dict;
}

// ## The message

// The numbers of protobuf's wire types, and of the fields of each message. A
// ListValue numbers its fields as an AttrValue does.
enum { WIRE_VARINT = 0, WIRE_BYTES = 2, WIRE_FIXED32 = 5 };
enum {
  NODE_OP = 2,
  NODE_INPUT = 3,
  NODE_DEVICE = 4,
  NODE_ATTR = 5,
  NODE_DEBUG_INFO = 6
};
enum { ENTRY_KEY = 1, ENTRY_VALUE = 2 };
enum {
  VALUE_LIST = 1,
  VALUE_STRING,
  VALUE_INT,
  VALUE_FLOAT,
  VALUE_BOOL,
  VALUE_TYPE,
  VALUE_SHAPE
};
enum { SHAPE_DIM = 2, SHAPE_UNKNOWN_RANK = 3, DIM_SIZE = 1 };

// TensorFlow's DataType for each type, or 0.
static int data_type_of(const HolmType *type) {
  static const uint8_t OF_CODE[] = {
      [TYPE_FLOAT32] = 1,      [TYPE_FLOAT64] = 2,        [TYPE_INT32] = 3,
      [TYPE_UINT8] = 4,        [TYPE_INT16] = 5,          [TYPE_INT8] = 6,
      [TYPE_STRING] = 7,       [TYPE_COMPLEX64] = 8,      [TYPE_INT64] = 9,
      [TYPE_BOOL] = 10,        [TYPE_BFLOAT16] = 14,      [TYPE_UINT16] = 17,
      [TYPE_COMPLEX128] = 18,  [TYPE_FLOAT16] = 19,       [TYPE_RESOURCE] = 20,
      [TYPE_VARIANT] = 21,     [TYPE_UINT32] = 22,        [TYPE_UINT64] = 23,
      [TYPE_FLOAT8_E5M2] = 24, [TYPE_FLOAT8_E4M3FN] = 25, [TYPE_INT4] = 29,
      [TYPE_UINT4] = 30};
  static const Name QUANTIZED[] = {[11] = "tf_type.qint8",
                                   [12] = "tf_type.quint8",
                                   [13] = "tf_type.qint32",
                                   [15] = "tf_type.qint16",
                                   [16] = "tf_type.quint16"};
  for (size_t i = 0; i < HOLM_COUNT(QUANTIZED); i++) {
    if (QUANTIZED[i] && holm_type_is(type, QUANTIZED[i])) return (int)i;
  }
  int code = tensor_code_of_element(type);
  return code < 0 ? 0 : OF_CODE[code];
}

static void put_tag(HolmArena *arena, Bytes *out, int field, int wire_type) {
  varint_put(arena, out, (uint64_t)field << 3 | (uint64_t)wire_type);
}

static void put_number(HolmArena *arena, Bytes *out, int field,
                       int64_t number) {
  put_tag(arena, out, field, WIRE_VARINT);
  varint_put(arena, out, (uint64_t)number);
}

static void put_text(HolmArena *arena, Bytes *out, int field, HolmStr text) {
  put_tag(arena, out, field, WIRE_BYTES);
  varint_put(arena, out, text.size);
  bytes_put(arena, out, text);
}

static void put_message(HolmArena *arena, Bytes *out, int field,
                        Bytes message) {
  put_text(arena, out, field, (HolmStr){message.data, message.size});
}

static Bytes shape_message(HolmArena *arena, const HolmAttr *shape) {
  HolmAttrList params = holm_attr_items(shape);
  Bytes message = {0};
  if (!params.size) put_number(arena, &message, SHAPE_UNKNOWN_RANK, 1);
  for (size_t i = 0; params.size && i < holm_attr_num_elements(params.data[0]);
       i++) {
    int64_t size = holm_attr_int_at(params.data[0], i);
    Bytes dim = {0};
    if (size) put_number(arena, &dim, DIM_SIZE, size < 0 ? -1 : size);
    put_message(arena, &message, SHAPE_DIM, dim);
  }
  return message;
}

// The field for a value, or 0 if it cannot be written.
static int field_of(const HolmAttr *value) {
  switch (holm_attr_kind(value)) {
    case HOLM_ATTR_STRING:
      return VALUE_STRING;
    case HOLM_ATTR_INTEGER:
      return holm_type_is_integer(holm_attr_type(value), 1) ? VALUE_BOOL
                                                            : VALUE_INT;
    case HOLM_ATTR_FLOAT:
      return VALUE_FLOAT;
    case HOLM_ATTR_TYPE:
      return data_type_of(holm_type_element(holm_attr_type(value))) ? VALUE_TYPE
                                                                    : 0;
    default:
      return holm_attr_is(value, HOLM_TF_TYPE_SHAPE) ? VALUE_SHAPE : 0;
  }
}

// Writes a number without its tag.
static void put_scalar(HolmArena *arena, Bytes *out, const HolmAttr *value) {
  if (field_of(value) == VALUE_FLOAT) {
    float real = (float)holm_attr_as_double(value);
    bytes_put(arena, out, (HolmStr){(const char *)&real, sizeof real});
  } else if (field_of(value) == VALUE_TYPE) {
    varint_put(
        arena, out,
        (uint64_t)data_type_of(holm_type_element(holm_attr_type(value))));
  } else {
    varint_put(arena, out, (uint64_t)holm_attr_as_int(value));
  }
}

static bool is_scalar(int field) {
  return field != VALUE_STRING && field != VALUE_SHAPE;
}

static bool put_value(HolmArena *arena, Bytes *out, const HolmAttr *value) {
  int field = field_of(value);
  if (field == VALUE_STRING) {
    put_text(arena, out, field, holm_attr_as_str(value));
  } else if (field == VALUE_SHAPE) {
    put_message(arena, out, field, shape_message(arena, value));
  } else if (field) {
    put_tag(arena, out, field,
            field == VALUE_FLOAT ? WIRE_FIXED32 : WIRE_VARINT);
    put_scalar(arena, out, value);
  }
  return field != 0;
}

// Numbers are packed into one field.
static bool put_list(HolmArena *arena, Bytes *out, HolmAttrList items) {
  int field = items.size ? field_of(items.data[0]) : VALUE_STRING;
  Bytes list = {0};
  Bytes packed = {0};
  for (size_t i = 0; i < items.size; i++) {
    if (!field || field_of(items.data[i]) != field) return false;
    if (is_scalar(field)) {
      put_scalar(arena, &packed, items.data[i]);
    } else {
      put_value(arena, &list, items.data[i]);
    }
  }
  if (packed.size) put_message(arena, &list, field, packed);
  put_message(arena, out, VALUE_LIST, list);
  return true;
}

bool node_encode(const Scope *scope, const HolmOp *op, HolmStr *message) {
  HolmArena *arena = scope->arena;
  Bytes node = {0};
  put_text(arena, &node, NODE_OP, node_type(op));
  for (size_t i = 0; i < holm_op_num_operands(op); i++)
    put_text(arena, &node, NODE_INPUT, holm_str(""));
  HolmStr device = holm_attr_as_str(holm_op_attr(op, "device"));
  if (device.size) put_text(arena, &node, NODE_DEVICE, device);
  const HolmAttr *attrs = node_attrs(scope, op);
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr attr = holm_dict_entry(attrs, i);
    Bytes value = {0};
    if (holm_attr_kind(attr.value) == HOLM_ATTR_ARRAY
            ? !put_list(arena, &value, holm_attr_items(attr.value))
            : !put_value(arena, &value, attr.value)) {
      return holm_op_error(
          op,
          "needs '%s' to be a string, a number, a type, a shape or a "
          "list of one of those, to become a Flex op",
          holm_attr_as_str(attr.name).data);
    }
    Bytes entry = {0};
    put_text(arena, &entry, ENTRY_KEY, holm_attr_as_str(attr.name));
    put_message(arena, &entry, ENTRY_VALUE, value);
    put_message(arena, &node, NODE_ATTR, entry);
  }
  put_text(arena, &node, NODE_DEBUG_INFO, holm_str(""));
  *message = (HolmStr){node.data, node.size};
  return true;
}
