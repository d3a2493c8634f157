#include "core/ir/handles.h"
#include "core/ir/node.h"
#include "core/ir/op_info.h"

enum { INDEX_WIDTH = 64 };

static uint64_t type_tag(unsigned kind, uint64_t extra) {
  return holm_node_tag(kind | HOLM_NODE_IS_TYPE, extra);
}

static const HolmType *plain_type(HolmContext *context, HolmTypeKind kind,
                                  uint64_t extra) {
  return holm_node_intern(context, (HolmKey){.tag = type_tag(kind, extra)});
}

const HolmType *holm_type_none(HolmContext *context) {
  return plain_type(context, HOLM_TYPE_NONE, 0);
}

const HolmType *holm_type_index(HolmContext *context) {
  return plain_type(context, HOLM_TYPE_INDEX, 0);
}

const HolmType *holm_type_integer(HolmContext *context, uint32_t width,
                                  HolmSign sign) {
  HOLM_CHECK(width <= HOLM_MAX_INTEGER_WIDTH, "the width must be below 2^24");
  HOLM_CHECK((unsigned)sign <= HOLM_UNSIGNED, "the sign must be a HolmSign");
  return plain_type(context, HOLM_TYPE_INTEGER, (uint64_t)sign << 32 | width);
}

const HolmType *holm_type_float(HolmContext *context, HolmStr name) {
  const HolmFloatFormat *format = holm_float_format_find(name);
  if (!format) return NULL;
  return holm_node_intern(context,
                          (HolmKey){.tag = type_tag(HOLM_TYPE_FLOAT, 0),
                                    .data = &format,
                                    .size = sizeof(void *)});
}

bool holm_type_may_be_element(const HolmType *type, HolmTypeKind container) {
  unsigned kind = holm_node_kind(&type->node);
  if (container == HOLM_TYPE_COMPLEX)
    return kind == HOLM_TYPE_INTEGER || kind == HOLM_TYPE_FLOAT;
  return kind != HOLM_TYPE_NONE && kind != HOLM_TYPE_TENSOR &&
         kind != HOLM_TYPE_TUPLE && kind != HOLM_TYPE_FUNCTION;
}

const HolmType *holm_type_complex(const HolmType *element) {
  HOLM_CHECK_HANDLE(element);
  HOLM_CHECK(holm_type_may_be_element(element, HOLM_TYPE_COMPLEX),
             "the element must be an integer or a float");
  return holm_node_intern(
      holm_node_context(&element->node),
      (HolmKey){.tag = type_tag(HOLM_TYPE_COMPLEX, 0), .first = element});
}

const HolmType *holm_type_shaped(HolmTypeKind kind, const HolmType *element,
                                 HolmShape shape, const HolmAttr *trailer) {
  return holm_node_intern(holm_node_context(&element->node),
                          (HolmKey){.tag = type_tag(kind, shape.is_unranked),
                                    .first = element,
                                    .second = trailer,
                                    .data = shape.dims,
                                    .size = shape.rank * sizeof(int64_t)});
}

const HolmType *holm_type_tensor(const HolmType *element, HolmShape shape) {
  HOLM_CHECK_HANDLE(element);
  HOLM_CHECK(holm_type_may_be_element(element, HOLM_TYPE_TENSOR),
             "the element cannot be a tensor, a tuple, a function or none");
  if (shape.is_unranked) shape.rank = 0;
  HOLM_CHECK(shape.dims || !shape.rank, "the shape has a rank but no sizes");
  for (size_t i = 0; i < shape.rank; i++)
    HOLM_CHECK(shape.dims[i] >= 0 || shape.dims[i] == HOLM_DYNAMIC,
               "a size is negative; an unknown one is HOLM_DYNAMIC, not -1");
  return holm_type_shaped(HOLM_TYPE_TENSOR, element, shape, NULL);
}

static const HolmType *list_type(HolmContext *context, HolmTypeKind kind,
                                 HolmTypeList inputs, HolmTypeList results) {
  size_t inputs_size = inputs.size * sizeof(void *);
  size_t size = inputs_size + results.size * sizeof(void *);
  char *data = holm_node_begin(context, size);
  if (inputs.size) memcpy(data, inputs.data, inputs_size);
  if (results.size)
    memcpy(data + inputs_size, results.data, size - inputs_size);
  uint64_t tag = type_tag(kind | HOLM_NODE_HOLDS_NODES, inputs.size);
  return holm_node_finish(context, holm_key(tag, (HolmStr){data, size}), size);
}

const HolmType *holm_type_tuple(HolmContext *context, HolmTypeList elements) {
  HOLM_CHECK_LIST(elements);
  return list_type(context, HOLM_TYPE_TUPLE, elements, (HolmTypeList){0});
}

const HolmType *holm_type_function(HolmContext *context, HolmTypeList inputs,
                                   HolmTypeList results) {
  HOLM_CHECK_LIST(inputs);
  HOLM_CHECK_LIST(results);
  return list_type(context, HOLM_TYPE_FUNCTION, inputs, results);
}

const HolmType *holm_type_dialect(HolmContext *context, HolmStr name,
                                  HolmAttrList params) {
  HolmWorker *worker = holm_worker(context);
  const HolmType *recent = params.size ? NULL : worker->recent_plain_type;
  if (recent && holm_str_equal(holm_type_name(recent), name)) return recent;
  if (!holm_dialect_require(context, name)) return NULL;
  const HolmType *type = holm_node_intern(
      context,
      (HolmKey){.tag = type_tag(HOLM_TYPE_DIALECT | HOLM_NODE_HOLDS_NODES, 0),
                .second = holm_attr_string(context, name),
                .data = params.data,
                .size = params.size * sizeof(void *)});
  if (!params.size) worker->recent_plain_type = type;
  return type;
}

const HolmType *holm_type_opaque(HolmContext *context, HolmStr text) {
  return holm_node_intern(context,
                          holm_key(type_tag(HOLM_TYPE_OPAQUE, 0), text));
}

HolmContext *holm_type_context(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  return holm_node_context(&type->node);
}

HolmTypeKind holm_type_kind(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  return (HolmTypeKind)(type->node.tag & HOLM_NODE_KIND_MASK);
}

const HolmFloatFormat *holm_type_float_format(const HolmType *type) {
  if (holm_type_kind(type) != HOLM_TYPE_FLOAT) return NULL;
  return *(const HolmFloatFormat *const *)holm_node_data(&type->node);
}

uint32_t holm_type_width(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  switch (holm_type_kind(type)) {
    case HOLM_TYPE_INDEX:
      return INDEX_WIDTH;
    case HOLM_TYPE_INTEGER:
      return (uint32_t)holm_node_extra(&type->node);
    case HOLM_TYPE_FLOAT:
      return holm_type_float_format(type)->width;
    default:
      return 0;
  }
}

HolmSign holm_type_sign(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  return (HolmSign)(holm_node_extra(&type->node) >> 32);
}

bool holm_type_is_integer(const HolmType *type, uint32_t width) {
  HOLM_CHECK_HANDLE(type);
  return type->node.tag == type_tag(HOLM_TYPE_INTEGER, width);
}

static bool is_shaped(const HolmType *type) {
  HolmTypeKind kind = holm_type_kind(type);
  return kind == HOLM_TYPE_TENSOR || kind == HOLM_TYPE_VECTOR ||
         kind == HOLM_TYPE_MEMREF;
}

const HolmType *holm_type_element(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  return is_shaped(type) ? holm_node_first(&type->node) : type;
}

const HolmType *holm_type_complex_part(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  return holm_node_first(&type->node);
}

const HolmAttr *holm_type_trailer(const HolmType *type) {
  return holm_node_second(&type->node);
}

HolmShape holm_type_shape(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  if (!is_shaped(type)) return (HolmShape){0};
  return (HolmShape){holm_node_data(&type->node),
                     type->node.size / sizeof(int64_t),
                     holm_node_extra(&type->node) != 0};
}

static bool is_list(const HolmType *type) {
  HolmTypeKind kind = holm_type_kind(type);
  return kind == HOLM_TYPE_FUNCTION || kind == HOLM_TYPE_TUPLE;
}

HolmTypeList holm_type_inputs(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  if (!is_list(type)) return (HolmTypeList){0};
  return (HolmTypeList){(const HolmType **)holm_node_data(&type->node),
                        holm_node_extra(&type->node), 0};
}

HolmTypeList holm_type_results(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  if (!is_list(type)) return (HolmTypeList){0};
  size_t num_inputs = holm_node_extra(&type->node);
  return (HolmTypeList){
      (const HolmType **)holm_node_data(&type->node) + num_inputs,
      type->node.size / sizeof(void *) - num_inputs, 0};
}

HolmStr holm_type_name(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  if (holm_type_kind(type) != HOLM_TYPE_DIALECT) return holm_str("");
  const HolmNode *name = holm_node_second(&type->node);
  return holm_node_bytes(name);
}

HolmAttrList holm_type_params(const HolmType *type) {
  HOLM_CHECK_HANDLE(type);
  if (holm_type_kind(type) != HOLM_TYPE_DIALECT) return (HolmAttrList){0};
  return holm_node_items(&type->node);
}

bool holm_shape_is_compatible(HolmShape a, HolmShape b) {
  if (a.is_unranked || b.is_unranked) return true;
  if (a.rank != b.rank) return false;
  for (size_t i = 0; i < a.rank; i++) {
    if (a.dims[i] != b.dims[i] && a.dims[i] != HOLM_DYNAMIC &&
        b.dims[i] != HOLM_DYNAMIC)
      return false;
  }
  return true;
}

int64_t holm_shape_num_elements(HolmShape shape) {
  if (shape.is_unranked) return -1;
  int64_t count = 1;
  for (size_t i = 0; i < shape.rank; i++) {
    if (shape.dims[i] < 0 ||
        __builtin_mul_overflow(count, shape.dims[i], &count))
      return -1;
  }
  return count;
}
