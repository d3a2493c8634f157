#include "plugins/formats/graphdef/message/registry.h"

#include "plugins/formats/graphdef/message/names.h"
#include "plugins/lib/proto/attr_value.h"

static const char *name_of(const HolmTfAttrDef *attr) {
  return attr ? attr->name : NULL;
}

static Ports ports_of(HolmArena *arena, HolmTfArgs args) {
  Port *ports = HOLM_NEW(arena, Port, args.size);
  for (size_t i = 0; i < args.size; i++) {
    const HolmTfArg *arg = &args.data[i];
    ports[i] = (Port){.name = arg->name,
                      .type_attr = name_of(arg->type),
                      .number_attr = name_of(arg->count),
                      .type_list_attr = name_of(arg->types),
                      .dtype = arg->dtype,
                      .is_ref = arg->is_ref};
  }
  return (Ports){ports, args.size};
}

// A default tensor is a vector of integers.
static void put_tensor(HolmWireWriter *writer, const HolmDtypes *dtypes,
                       const HolmAttr *vector) {
  const HolmType *type = holm_attr_type(vector);
  HolmDtype dtype = holm_dtype_of(dtypes, type);
  size_t tensor = holm_wire_open(writer, VALUE_TENSOR);
  holm_wire_put_int(writer, TENSOR_DTYPE, dtype);
  attr_value_put_shape(writer, TENSOR_TENSOR_SHAPE, holm_type_shape(type));
  size_t items = holm_wire_open(writer, dtype_storage(dtype).field);
  for (size_t i = 0; i < holm_attr_num_elements(vector); i++)
    holm_wire_put_varint(writer, (uint64_t)holm_attr_int_at(vector, i));
  holm_wire_close(writer, items);
  holm_wire_close(writer, tensor);
}

static Default default_of(HolmArena *arena, const HolmDtypes *dtypes,
                          const HolmTfAttrDef *attr) {
  HolmWireWriter value = {.arena = arena};
  if (holm_attr_kind(attr->default_value) == HOLM_ATTR_DENSE) {
    put_tensor(&value, dtypes, attr->default_value);
  } else {
    attr_value_put(&value, attr->default_value);
  }
  return (Default){attr->name, holm_wire_written(&value)};
}

static const void *make_type(HolmContext *context, HolmArena *arena,
                             HolmStr name) {
  const HolmTfSignature *signature = holm_tf_signature_named(
      context, text_join(arena, holm_str(TF_PREFIX), "", name));
  if (!signature) return NULL;
  NodeType *type = HOLM_NEW(arena, NodeType, 1);
  Default *defaults = HOLM_NEW(arena, Default, signature->attrs.size);
  *type = (NodeType){.name = holm_arena_copy(arena, name),
                     .inputs = ports_of(arena, signature->inputs),
                     .outputs = ports_of(arena, signature->outputs),
                     .defaults.data = defaults,
                     .signature = signature};
  for (size_t i = 0; i < signature->attrs.size; i++) {
    const HolmTfAttrDef *attr = &signature->attrs.data[i];
    if (attr->derivation) HOLM_PUSH(arena, &type->derived, attr);
    if (attr->default_value)
      defaults[type->defaults.size++] =
          default_of(arena, signature->dtypes, attr);
  }
  return type;
}

const NodeType *registry_find(HolmContext *context, HolmStr name) {
  return holm_memoized(context, name, make_type);
}

const HolmTfAttrDef *registry_derived(const NodeType *type, HolmStr attr) {
  for (size_t i = 0; type && i < type->derived.size; i++) {
    if (holm_str_is(attr, type->derived.data[i]->name))
      return type->derived.data[i];
  }
  return NULL;
}
