#include "plugins/formats/graphdef/export/values.h"

#include "holm/dialects/tf_type.h"
#include "plugins/formats/graphdef/export/form.h"
#include "plugins/formats/graphdef/export/tensors.h"

// Attributes can share their parts, so a short text can stand for a function
// attribute of any size.
enum { MAX_CALLEE_SIZE = 1 << 26 };

typedef struct Converter {
  Exporter *exporter;
  Selection selection;
  HolmStr name;  // Of the attribute at hand.
} Converter;

static bool fail(const Converter *converter, const char *why) {
  return holm_op_error(converter->selection.op,
                       "cannot export its attribute '%.*s', which %s",
                       NAME_ARG(converter->name), why);
}

bool export_dtype(const Exporter *exporter, const HolmOp *op,
                  const HolmType *type, DataType *dtype) {
  *dtype = dtype_of(&exporter->elements, type);
  return *dtype != DT_INVALID ||
         holm_op_error(op, "has %.200s, for which TensorFlow has no data type",
                       holm_type_text(type));
}

HolmStr number_value(HolmArena *arena, uint32_t field, int64_t number) {
  HolmWireWriter value = {.arena = arena};
  holm_wire_put_int(&value, field, number);
  return holm_wire_written(&value);
}

HolmStr shape_value(HolmArena *arena, const HolmType *type) {
  HolmWireWriter value = {.arena = arena};
  attr_value_put_shape(&value, VALUE_SHAPE, holm_type_shape(type));
  return holm_wire_written(&value);
}

HolmStr shapes_value(HolmArena *arena, HolmTypeList types) {
  HolmWireWriter value = {.arena = arena};
  size_t start = holm_wire_open(&value, VALUE_LIST);
  for (size_t i = 0; i < types.size; i++)
    attr_value_put_shape(&value, LIST_SHAPE, holm_type_shape(types.data[i]));
  holm_wire_close(&value, start);
  return holm_wire_written(&value);
}

bool dtypes_value(const Exporter *exporter, const HolmOp *op,
                  HolmTypeList types, HolmStr *value) {
  HolmWireWriter dtypes = {.arena = exporter->arena};
  for (size_t i = 0; i < types.size; i++) {
    DataType dtype = DT_INVALID;
    if (!export_dtype(exporter, op, types.data[i], &dtype)) return false;
    holm_wire_put_varint(&dtypes, dtype_without_ref(dtype));
  }
  HolmWireWriter writer = {.arena = exporter->arena};
  size_t start = holm_wire_open(&writer, VALUE_LIST);
  holm_wire_put_nonempty(&writer, LIST_TYPE, holm_wire_written(&dtypes));
  holm_wire_close(&writer, start);
  *value = holm_wire_written(&writer);
  return true;
}

bool kept_message(const Exporter *exporter, const HolmOp *op,
                  const HolmAttr *dict, const char *name, const char *type,
                  HolmStr *message) {
  *message = string_in(dict, name);
  const char *error = message->size ? schema_normalize(exporter->schema, type,
                                                       *message, message)
                                    : NULL;
  return !error ||
         holm_op_error(op, "needs '%s' to be as import made it, but %s", name,
                       error);
}

static bool write_string(const Converter *converter, HolmWireWriter *writer,
                         HolmStr text) {
  bool is_plain = converter->selection.owner == OWNER_KEPT;
  if (!is_plain && text_accept(&text, "tfdtype$")) {
    DataType dtype = dtype_named(text);
    holm_wire_put_int(writer, VALUE_TYPE, dtype);
    return dtype != DT_INVALID || fail(converter, "names no data type");
  }
  if (!is_plain && text_accept(&text, "tfshape$")) {
    if (schema_from_text(converter->exporter->schema, "Shape", text, &text))
      return fail(converter, "has no shape in text format after 'tfshape$'");
    holm_wire_put_bytes(writer, VALUE_SHAPE, text);
    return true;
  }
  holm_wire_put_bytes(writer, VALUE_S, text);
  return true;
}

static bool write_type(const Converter *converter, HolmWireWriter *writer,
                       const HolmType *type) {
  DataType dtype = dtype_of(&converter->exporter->elements, type);
  bool strips = converter->selection.owner == OWNER_NODE;
  holm_wire_put_int(writer, VALUE_TYPE,
                    strips ? dtype_without_ref(dtype) : dtype);
  return dtype != DT_INVALID || fail(converter, "is not a type of TensorFlow");
}

static bool write_tensor(const Converter *converter, HolmWireWriter *writer,
                         const HolmAttr *attr) {
  const char *fault = export_tensor(converter->exporter, writer, VALUE_TENSOR,
                                    attr, converter->selection.encoding);
  return !fault || fail(converter, fault);
}

// `attrs` is a dictionary, or NULL.
static bool write_callee(const Converter *converter, HolmWireWriter *writer,
                         const HolmAttr *symbol, const HolmAttr *attrs) {
  Exporter *exporter = converter->exporter;
  HolmAttrList path = holm_attr_items(symbol);
  if (path.size > 1) {
    return form_refuse(converter->selection.op,
                       "names a function in another module");
  }
  const Function *function = function_named(exporter, symbol);
  Selection inner = {converter->selection.op, converter->selection.owner, "",
                     .encoding = converter->selection.encoding};
  Entries entries = {0};
  if (!export_attrs(exporter, attrs, inner, &entries)) return false;
  entries_settle(&entries);
  size_t start = holm_wire_open(writer, VALUE_FUNC);
  if (path.size)
    holm_wire_put_nonempty(
        writer, CALLEE_NAME,
        function ? function->name : holm_attr_as_str(path.data[0]));
  entries_write(writer, CALLEE_ATTR, entries);
  holm_wire_close(writer, start);
  return writer->size < MAX_CALLEE_SIZE || fail(converter, "is too large");
}

static bool write_dialect_attr(const Converter *converter,
                               HolmWireWriter *writer, const HolmAttr *attr) {
  HolmAttrList params = holm_attr_items(attr);
  if (holm_attr_is(attr, HOLM_TF_TYPE_FUNC))
    return write_callee(converter, writer, params.data[0], params.data[1]);
  if (holm_attr_is(attr, TF_TENSOR_PROTO))
    return write_tensor(converter, writer, attr);
  if (holm_attr_is(attr, TF_PLACEHOLDER)) {
    holm_wire_put_bytes(writer, VALUE_PLACEHOLDER,
                        holm_attr_as_str(params.data[0]));
    return true;
  }
  return attr_value_put(writer, attr) ||
         fail(converter, "is of a kind that a GraphDef does not have");
}

static bool write_list(const Converter *converter, HolmWireWriter *writer,
                       HolmAttrList items);

static bool write_value(const Converter *converter, HolmWireWriter *writer,
                        const HolmAttr *attr) {
  switch (holm_attr_kind(attr)) {
    case HOLM_ATTR_UNIT:
      return true;
    case HOLM_ATTR_INTEGER:
    case HOLM_ATTR_FLOAT:
      return attr_value_put(writer, attr);
    case HOLM_ATTR_STRING:
      return write_string(converter, writer, holm_attr_as_str(attr));
    case HOLM_ATTR_TYPE:
      return write_type(converter, writer, holm_attr_type(attr));
    case HOLM_ATTR_ARRAY:
      return write_list(converter, writer, holm_attr_items(attr));
    case HOLM_ATTR_SYMBOL:
      return write_callee(converter, writer, attr, NULL);
    case HOLM_ATTR_DENSE:
    case HOLM_ATTR_DENSE_STRINGS:
    case HOLM_ATTR_DENSE_RESOURCE:
      return write_tensor(converter, writer, attr);
    default:
      return write_dialect_attr(converter, writer, attr);
  }
}

// Lists do not nest, so an inner one becomes a tensor. Returns NULL if it has
// more than integers.
static const HolmAttr *tensor_of_array(const Exporter *exporter,
                                       const HolmAttr *array) {
  HolmAttrList items = holm_attr_items(array);
  int64_t count = (int64_t)items.size;
  int64_t *numbers = HOLM_NEW(exporter->arena, int64_t, items.size);
  for (size_t i = 0; i < items.size; i++) {
    if (holm_attr_kind(items.data[i]) != HOLM_ATTR_INTEGER) return NULL;
    numbers[i] = holm_attr_as_int(items.data[i]);
  }
  return holm_attr_dense(
      holm_type_tensor(exporter->elements.of[DT_INT64],
                       (HolmShape){.dims = &count, .rank = 1}),
      (HolmStr){(const char *)numbers, items.size * sizeof *numbers});
}

static bool write_list(const Converter *converter, HolmWireWriter *writer,
                       HolmAttrList items) {
  HolmArena *arena = converter->exporter->arena;
  ValueList list = value_list_start(arena);
  HolmWireWriter item = {.arena = arena};
  for (size_t i = 0; i < items.size; i++) {
    const HolmAttr *attr = items.data[i];
    if (holm_attr_kind(attr) == HOLM_ATTR_ARRAY)
      attr = tensor_of_array(converter->exporter, attr);
    item.size = 0;
    if (attr && !write_value(converter, &item, attr)) return false;
    if (!value_list_add(&list, holm_wire_written(&item)))
      return fail(converter, "has an item that a list cannot hold");
    if (list.fields[LIST_FUNC].size > MAX_CALLEE_SIZE)
      return fail(converter, "is too large");
  }
  value_list_put(writer, &list);
  return true;
}

static bool convert(const Converter *converter, const HolmAttr *attr,
                    HolmStr *value) {
  const Exporter *exporter = converter->exporter;
  HolmMap *known = exporter->values[converter->selection.owner];
  bool is_usual = !converter->selection.encoding.size;
  const HolmStr *found = is_usual ? holm_map_get(known, attr) : NULL;
  if (found) {
    *value = *found;
    return true;
  }
  HolmWireWriter writer = {.arena = exporter->arena};
  if (!write_value(converter, &writer, attr)) return false;
  HolmStr *written = HOLM_NEW(exporter->arena, HolmStr, 1);
  *value = *written = holm_wire_written(&writer);
  if (is_usual) holm_map_set(known, attr, written);
  return true;
}

static bool is_selected(const Selection *selection, HolmNamedAttr attr) {
  HolmStr name = holm_attr_as_str(attr.name);
  return !holm_str_starts_with(name, KEPT_PREFIX) &&
         (!selection->only_prefixed || memchr(name.data, '.', name.size)) &&
         !text_is_among(name, selection->skipped) &&
         !registry_derived(selection->type, name);
}

// Adds `inner` to the attributes of the function that `entry` holds.
static void finish_callee(HolmArena *arena, Entry *entry, Entries inner) {
  HolmStr callee = wire_bytes(entry->value, VALUE_FUNC);
  Entries all = {0};
  entries_read(arena, &all, callee, CALLEE_ATTR);
  for (size_t i = 0; i < inner.size; i++) HOLM_PUSH(arena, &all, inner.data[i]);
  entries_settle(&all);
  HolmWireWriter value = {.arena = arena};
  size_t start = holm_wire_open(&value, VALUE_FUNC);
  holm_wire_put_raw(&value, wire_find(callee, CALLEE_NAME).whole);
  entries_write(&value, CALLEE_ATTR, all);
  holm_wire_close(&value, start);
  entry->value = holm_wire_written(&value);
}

// Makes each entry `f.key` from `first` on an attribute of the function `f`, if
// there is one.
static void nest_in_callees(HolmArena *arena, Entries *entries, size_t first) {
  Entries own = {entries->data + first, entries->size - first, 0};
  entries_settle(&own);
  Entries *inner = HOLM_NEW(arena, Entries, own.size);
  for (size_t i = 0; i < own.size; i++) {
    HolmStr key = own.data[i].key;
    HolmStr head = text_take_until(&key, '.');
    const Entry *callee =
        head.size < own.data[i].key.size ? entries_find(own, head) : NULL;
    if (!callee || wire_find(callee->value, 0).number != VALUE_FUNC) continue;
    entries_add(arena, &inner[callee - own.data], key, own.data[i].value);
    own.data[i].value.data = NULL;
  }
  for (size_t i = 0; i < own.size; i++) {
    if (inner[i].size) finish_callee(arena, &own.data[i], inner[i]);
  }
  entries->size = first + own.size;
}

bool export_attrs(Exporter *exporter, const HolmAttr *dict, Selection selection,
                  Entries *entries) {
  size_t first = entries->size;
  bool has_dots = false;
  for (size_t i = 0; i < holm_dict_size(dict); i++) {
    HolmNamedAttr attr = holm_dict_entry(dict, i);
    if (!is_selected(&selection, attr)) continue;
    Converter converter = {exporter, selection, holm_attr_as_str(attr.name)};
    HolmStr value;
    if (!convert(&converter, attr.value, &value)) return false;
    HolmStr key = converter.name;
    if (selection.only_prefixed || selection.owner != OWNER_KEPT)
      text_accept(&key, TF_PREFIX);
    has_dots = has_dots || memchr(key.data, '.', key.size);
    entries_add(exporter->arena, entries, key, value);
  }
  if (has_dots) nest_in_callees(exporter->arena, entries, first);
  return true;
}
