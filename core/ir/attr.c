// Scalar attributes, and those that are a list of others. Dictionaries are in
// dict.c, and tensor constants in dense.c.

#include "core/ir/dense.h"
#include "core/ir/handles.h"
#include "core/ir/node.h"
#include "core/ir/op_info.h"

const HolmAttr *holm_attr_from_bytes(HolmContext *context, HolmAttrKind kind,
                                     const HolmType *type, HolmStr bytes) {
  HolmKey content = holm_key(kind, bytes);
  content.first = type;
  return holm_node_intern(context, content);
}

static HolmKey key_of_items(HolmAttrKind kind, const HolmType *type,
                            HolmAttrList items) {
  return (HolmKey){.tag = kind | HOLM_NODE_HOLDS_NODES,
                   .first = type,
                   .data = items.data,
                   .size = items.size * sizeof(void *)};
}

const HolmAttr *holm_attr_from_items(HolmContext *context, HolmAttrKind kind,
                                     const HolmType *type, HolmAttrList items) {
  return holm_node_intern(context, key_of_items(kind, type, items));
}

const HolmAttr *holm_attr_from_bits(const HolmType *type, uint64_t bits) {
  uint32_t width = holm_type_width(type);
  if (width < 64) bits &= ((uint64_t)1 << width) - 1;
  bool is_float = holm_type_kind(type) == HOLM_TYPE_FLOAT;
  return holm_attr_from_bytes(holm_node_context(&type->node),
                              is_float ? HOLM_ATTR_FLOAT : HOLM_ATTR_INTEGER,
                              type, (HolmStr){(char *)&bits, sizeof bits});
}

const HolmAttr *holm_attr_with_type(const HolmAttr *attr,
                                    const HolmType *type) {
  HolmKey content = holm_node_content(&attr->node);
  content.first = type;
  return holm_node_intern(holm_node_context(&attr->node), content);
}

const HolmAttr *holm_attr_unit(HolmContext *context) {
  return holm_node_intern(context, (HolmKey){.tag = HOLM_ATTR_UNIT});
}

const HolmAttr *holm_attr_bool(HolmContext *context, bool value) {
  return holm_attr_integer(holm_type_integer(context, 1, HOLM_SIGNLESS), value);
}

const HolmAttr *holm_attr_integer(const HolmType *type, int64_t value) {
  HOLM_CHECK_HANDLE(type);
  HolmTypeKind kind = holm_type_kind(type);
  HOLM_CHECK(kind == HOLM_TYPE_INTEGER || kind == HOLM_TYPE_INDEX,
             "the type must be an integer or an index");
  return holm_attr_from_bits(type, (uint64_t)value);
}

const HolmAttr *holm_attr_i64(HolmContext *context, int64_t value) {
  return holm_attr_integer(holm_type_integer(context, 64, HOLM_SIGNLESS),
                           value);
}

const HolmAttr *holm_attr_float(const HolmType *type, double value) {
  HOLM_CHECK_HANDLE(type);
  const HolmFloatFormat *format = holm_type_float_format(type);
  HOLM_CHECK(format && holm_element_size(type),
             "the type must be a float type that has constants");
  return holm_attr_from_bits(type, holm_float_from_double(format, value));
}

const HolmAttr *holm_attr_string(HolmContext *context, HolmStr bytes) {
  return holm_attr_from_bytes(context, HOLM_ATTR_STRING, NULL, bytes);
}

const HolmAttr *holm_attr_of_type(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  return holm_node_intern(holm_node_context(&type->node),
                          (HolmKey){.tag = HOLM_ATTR_TYPE, .first = type});
}

const HolmAttr *holm_attr_array(HolmContext *context, HolmAttrList elements) {
  HOLM_CHECK_LIST(elements);
  return holm_attr_from_items(context, HOLM_ATTR_ARRAY, NULL, elements);
}

const HolmAttr *holm_attr_symbol(const HolmAttr *name) {
  HOLM_CHECK_HANDLE(name);
  HOLM_CHECK(holm_attr_kind(name) == HOLM_ATTR_STRING,
             "the name must be a string attribute");
  return holm_attr_symbol_path((HolmAttrList){&name, 1, 0});
}

const HolmAttr *holm_attr_symbol_path(HolmAttrList path) {
  HOLM_CHECK_LIST(path);
  HOLM_CHECK(path.size > 0, "a symbol reference needs a name");
  for (size_t i = 0; i < path.size; i++)
    HOLM_CHECK(holm_attr_kind(path.data[i]) == HOLM_ATTR_STRING,
               "each name must be a string attribute");
  return holm_attr_from_items(holm_node_context(&path.data[0]->node),
                              HOLM_ATTR_SYMBOL, NULL, path);
}

const HolmAttr *holm_attr_dialect(HolmContext *context, HolmStr name,
                                  HolmAttrList params, const HolmType *type) {
  if (!holm_dialect_require(context, name)) return NULL;
  HolmKey content = key_of_items(HOLM_ATTR_DIALECT, type, params);
  content.second = holm_attr_string(context, name);
  return holm_node_intern(context, content);
}

HolmAttrKind holm_attr_kind(const HolmAttr *attr) {
  return attr ? (HolmAttrKind)(attr->node.tag & HOLM_NODE_KIND_MASK)
              : HOLM_ATTR_ABSENT;
}

const HolmType *holm_attr_type(const HolmAttr *attr) {
  if (!attr || holm_attr_kind(attr) == HOLM_ATTR_LOCATION) return NULL;
  return holm_node_first(&attr->node);
}

uint64_t holm_attr_bits(const HolmAttr *attr) {
  return *(const uint64_t *)holm_node_data(&attr->node);
}

bool holm_attr_is_true(const HolmAttr *attr) {
  return holm_attr_as_int(attr) &&
         holm_type_is_integer(holm_attr_type(attr), 1);
}

int64_t holm_attr_as_int(const HolmAttr *attr) {
  if (holm_attr_kind(attr) != HOLM_ATTR_INTEGER) return 0;
  return holm_extend_integer(holm_attr_type(attr), holm_attr_bits(attr));
}

double holm_attr_as_double(const HolmAttr *attr) {
  if (holm_attr_kind(attr) != HOLM_ATTR_FLOAT) return 0;
  return holm_float_to_double(holm_type_float_format(holm_attr_type(attr)),
                              holm_attr_bits(attr));
}

HolmStr holm_attr_as_str(const HolmAttr *attr) {
  if (holm_attr_kind(attr) != HOLM_ATTR_STRING) return holm_str("");
  return holm_node_bytes(&attr->node);
}

HolmAttrList holm_attr_items(const HolmAttr *attr) {
  switch (holm_attr_kind(attr)) {
    case HOLM_ATTR_ARRAY:
    case HOLM_ATTR_SYMBOL:
    case HOLM_ATTR_DENSE_STRINGS:
    case HOLM_ATTR_SPARSE:
    case HOLM_ATTR_DIALECT:
      return holm_node_items(&attr->node);
    default:
      return (HolmAttrList){0};
  }
}

HolmStr holm_attr_name(const HolmAttr *attr) {
  bool is_dialect = holm_attr_kind(attr) == HOLM_ATTR_DIALECT;
  return holm_attr_as_str(is_dialect ? holm_node_second(&attr->node) : NULL);
}
