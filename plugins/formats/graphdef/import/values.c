#include "plugins/formats/graphdef/import/values.h"

#include "holm/dialects/tf_type.h"
#include "plugins/formats/graphdef/import/library.h"
#include "plugins/formats/graphdef/import/tensors.h"

// A longer message is seldom repeated, so its attribute is not remembered.
enum { MAX_REMEMBERED_SIZE = 256 };

typedef struct Known {
  HolmStr value;
  const HolmAttr *attr;
} Known;

static const HolmAttr *dialect_attr(const Importer *importer, const char *name,
                                    const HolmAttr **params, size_t count) {
  return holm_attr_dialect(importer->context, holm_str(name),
                           (HolmAttrList){params, count, 0}, NULL);
}

static const HolmAttr *float_attr(const Importer *importer, const void *bits) {
  float value = 0;
  memcpy(&value, bits, sizeof value);
  return holm_attr_float(importer->elements.of[DT_FLOAT], value);
}

static const HolmAttr *type_attr(const Importer *importer, uint64_t dtype,
                                 Fault *fault) {
  const HolmType *type = element_type_of(&importer->elements, (DataType)dtype);
  if (type) return holm_attr_of_type(type);
  fault->message = "has a data type that is not known";
  return NULL;
}

static const HolmAttr *shape_attr(const Importer *importer, HolmStr message,
                                  Fault *fault) {
  HolmShape shape = import_shape(importer->arena, message);
  WIRE_FOR_EACH (dim, message, SHAPE_DIM) {
    if (shape.is_unranked || wire_int(dim.bytes, DIM_SIZE) < -1 ||
        wire_bytes(dim.bytes, DIM_NAME).size)
      fault->is_inexact = true;
  }
  const HolmAttr *dims =
      holm_attr_i64_array(importer->context, shape.dims, shape.rank);
  return dialect_attr(importer, HOLM_TF_TYPE_SHAPE, &dims, !shape.is_unranked);
}

static const HolmAttr *func_attr(Importer *importer, HolmStr callee,
                                 Fault *fault) {
  Entries entries = {0};
  entries_read(importer->arena, &entries, callee, CALLEE_ATTR);
  entries_settle(&entries);
  Attrs attrs = {0};
  for (size_t i = 0; i < entries.size; i++) {
    const HolmAttr *value =
        import_value(importer, entries.data[i].value, fault);
    if (!value) return NULL;
    if (entries.data[i].key.size) {
      attrs_add(importer, &attrs, entries.data[i].key, value);
    } else {
      fault->is_inexact = true;
    }
  }
  HolmStr name = wire_bytes(callee, CALLEE_NAME);
  const Function *function =
      importer->is_lossless ? library_find(importer, name) : NULL;
  const HolmAttr *symbol =
      function ? function->symbol : importer_string(importer, name);
  const HolmAttr *params[] = {
      name.size ? holm_attr_symbol(symbol) : symbol,
      holm_attr_dict(importer->context, attrs.data, attrs.size)};
  return dialect_attr(importer, HOLM_TF_TYPE_FUNC, params, HOLM_COUNT(params));
}

static const HolmAttr *listed_func(Importer *importer, HolmStr callee,
                                   Fault *fault) {
  HolmStr name = wire_bytes(callee, CALLEE_NAME);
  Function *function = library_find(importer, name);
  if (function && !wire_count(callee, CALLEE_ATTR))
    return library_refer(importer, function);
  if (importer->is_lossless) return func_attr(importer, callee, fault);
  fault->message =
      function ? "lists a function with attributes of its own"
               : holm_arena_format(
                     importer->arena,
                     "names the function '%.*s', which the library lacks",
                     NAME_ARG(name));
  return NULL;
}

// A List numbers its fields as a Value does, but for functions.
static const HolmAttr *single_attr(Importer *importer, WireField field,
                                   Fault *fault) {
  switch (field.number) {
    case VALUE_S:
      return importer_string(importer, field.bytes);
    case VALUE_I:
      return holm_attr_i64(importer->context, (int64_t)field.value);
    case VALUE_F:
      return float_attr(importer, &field.value);
    case VALUE_B:
      return holm_attr_bool(importer->context, field.value != 0);
    case VALUE_TYPE:
      return type_attr(importer, field.value, fault);
    case VALUE_SHAPE:
      return shape_attr(importer, field.bytes, fault);
    case VALUE_TENSOR:
      return import_tensor(importer, field.bytes, fault);
    default:
      fault->message = "has a kind of value that is not known";
      return NULL;
  }
}

// Moves the next number of a packed field from its bytes to its value.
static bool unpack_next(WireField *field) {
  if (field->number != LIST_F)
    return wire_take_varint(&field->bytes, &field->value);
  if (field->bytes.size < sizeof(float)) return false;
  memcpy(&field->value, field->bytes.data, sizeof(float));
  field->bytes = text_after(field->bytes, sizeof(float));
  return true;
}

static void add_items(Importer *importer, WireField field, HolmAttrList *items,
                      Fault *fault) {
  HolmArena *arena = importer->arena;
  if (field.number == LIST_FUNC) {
    if (importer->is_lossless || wire_bytes(field.bytes, CALLEE_NAME).size)
      HOLM_PUSH(arena, items, listed_func(importer, field.bytes, fault));
  } else if (field.number >= LIST_I && field.number <= LIST_TYPE) {
    while (unpack_next(&field))
      HOLM_PUSH(arena, items, single_attr(importer, field, fault));
  } else {
    HOLM_PUSH(arena, items, single_attr(importer, field, fault));
  }
}

static const HolmAttr *list_attr(Importer *importer, HolmStr list,
                                 Fault *fault) {
  static const uint32_t ORDER[] = {LIST_I,      LIST_S,    LIST_F,
                                   LIST_B,      LIST_TYPE, LIST_SHAPE,
                                   LIST_TENSOR, LIST_FUNC};
  HolmAttrList items = {0};
  for (size_t i = 0; i < HOLM_COUNT(ORDER); i++) {
    WIRE_FOR_EACH (field, list, ORDER[i])
      add_items(importer, field, &items, fault);
  }
  return fault->message ? NULL : holm_attr_array(importer->context, items);
}

static const HolmAttr *convert(Importer *importer, HolmStr value,
                               Fault *fault) {
  WireField field = wire_find(value, 0);
  if (!field.number) return holm_attr_unit(importer->context);
  if (field.rest.size) fault->is_inexact = true;
  if (field.number == VALUE_LIST)
    return list_attr(importer, field.bytes, fault);
  if (field.number == VALUE_FUNC)
    return func_attr(importer, field.bytes, fault);
  if (field.number != VALUE_PLACEHOLDER)
    return single_attr(importer, field, fault);
  const HolmAttr *name = importer_string(importer, field.bytes);
  return dialect_attr(importer, TF_PLACEHOLDER, &name, 1);
}

const HolmAttr *import_value(Importer *importer, HolmStr value, Fault *fault) {
  if (value.size > MAX_REMEMBERED_SIZE) return convert(importer, value, fault);
  Known *known = index_find(&importer->values, value);
  if (known) return known->attr;
  const HolmAttr *attr = convert(importer, value, fault);
  if (!attr || fault->is_inexact) return attr;
  known = HOLM_NEW(importer->arena, Known, 1);
  *known = (Known){{holm_arena_copy(importer->arena, value), value.size}, attr};
  index_add(&importer->values, &known->value);
  return attr;
}
