#include "plugins/lib/proto/attr_value.h"

#include "holm/dialects/tf_type.h"
#include "holm/sdk/dtypes.h"

void attr_value_put_shape(HolmWireWriter *writer, uint32_t number,
                          HolmShape shape) {
  size_t start = holm_wire_open(writer, number);
  for (size_t i = 0; !shape.is_unranked && i < shape.rank; i++) {
    size_t dim = holm_wire_open(writer, SHAPE_DIM);
    holm_wire_put_nonzero(writer, DIM_SIZE,
                          shape.dims[i] == HOLM_DYNAMIC ? -1 : shape.dims[i]);
    holm_wire_close(writer, dim);
  }
  holm_wire_put_nonzero(writer, SHAPE_UNKNOWN_RANK, shape.is_unranked);
  holm_wire_close(writer, start);
}

static HolmShape shape_of(const HolmAttr *attr) {
  HolmAttrList params = holm_attr_items(attr);
  if (!params.size) return (HolmShape){.is_unranked = true};
  return (HolmShape){
      .dims = (const int64_t *)holm_attr_bytes(params.data[0]).data,
      .rank = holm_attr_num_elements(params.data[0])};
}

static bool put_type(HolmWireWriter *writer, const HolmType *type) {
  const HolmDtypes *dtypes = holm_dtypes(holm_type_context(type));
  HolmDtype dtype = dtypes ? holm_dtype_of(dtypes, type) : HOLM_DT_INVALID;
  holm_wire_put_int(writer, VALUE_TYPE, dtype);
  return dtype != HOLM_DT_INVALID;
}

static bool put_single(HolmWireWriter *writer, const HolmAttr *attr) {
  switch (holm_attr_kind(attr)) {
    case HOLM_ATTR_STRING:
      holm_wire_put_bytes(writer, VALUE_S, holm_attr_as_str(attr));
      return true;
    case HOLM_ATTR_INTEGER:
      holm_wire_put_int(
          writer,
          holm_type_is_integer(holm_attr_type(attr), 1) ? VALUE_B : VALUE_I,
          holm_attr_as_int(attr));
      return true;
    case HOLM_ATTR_FLOAT:
      holm_wire_put_float(writer, VALUE_F, (float)holm_attr_as_double(attr));
      return true;
    case HOLM_ATTR_TYPE:
      return put_type(writer, holm_attr_type(attr));
    default:
      if (!holm_attr_is(attr, HOLM_TF_TYPE_SHAPE)) return false;
      attr_value_put_shape(writer, VALUE_SHAPE, shape_of(attr));
      return true;
  }
}

bool attr_value_put(HolmWireWriter *writer, const HolmAttr *attr) {
  if (holm_attr_kind(attr) != HOLM_ATTR_ARRAY) return put_single(writer, attr);
  HolmAttrList items = holm_attr_items(attr);
  ValueList list = value_list_start(writer->arena);
  HolmWireWriter item = {.arena = writer->arena};
  for (size_t i = 0; i < items.size; i++) {
    item.size = 0;
    if (holm_attr_kind(items.data[i]) != holm_attr_kind(items.data[0]) ||
        !put_single(&item, items.data[i]))
      return false;
    value_list_add(&list, holm_wire_written(&item));
  }
  value_list_put(writer, &list);
  return true;
}

ValueList value_list_start(HolmArena *arena) {
  ValueList list;
  for (size_t i = 0; i < HOLM_COUNT(list.fields); i++)
    list.fields[i] = (HolmWireWriter){.arena = arena};
  return list;
}

static bool is_packed(uint32_t field) {
  return field >= LIST_I && field <= LIST_TYPE;
}

// A Value has one field, whose tag is one byte. A List numbers its fields the
// same, but for functions.
bool value_list_add(ValueList *list, HolmStr value) {
  uint32_t field =
      value.size ? (uint8_t)value.data[0] >> HOLM_WIRE_TAG_BITS : 0;
  if (field == VALUE_FUNC) {
    field = LIST_FUNC;
  } else if (field < VALUE_S || field > VALUE_TENSOR) {
    return false;
  }
  HolmWireWriter *items = &list->fields[field];
  if (!is_packed(field))
    holm_wire_put_varint(items,
                         field << HOLM_WIRE_TAG_BITS | HOLM_WIRE_TAG_BYTES);
  holm_wire_put_raw(items, (HolmStr){value.data + 1, value.size - 1});
  return true;
}

void value_list_put(HolmWireWriter *writer, const ValueList *list) {
  size_t start = holm_wire_open(writer, VALUE_LIST);
  for (uint32_t field = LIST_S; field <= LIST_FUNC; field++) {
    if (is_packed(field)) {
      holm_wire_put_nonempty(writer, field,
                             holm_wire_written(&list->fields[field]));
    } else {
      holm_wire_put_raw(writer, holm_wire_written(&list->fields[field]));
    }
  }
  holm_wire_close(writer, start);
}
