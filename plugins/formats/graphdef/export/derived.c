#include "plugins/formats/graphdef/export/derived.h"

#include "holm/dialects/tf_executor.h"
#include "plugins/formats/graphdef/export/tensors.h"
#include "plugins/formats/graphdef/export/values.h"

HolmTypeList output_types_of(HolmArena *arena, const Step *step) {
  HolmTypeList types = {0};
  if (holm_op_is(step->holder, HOLM_TF_EXECUTOR_SINK))
    HOLM_PUSH(arena, &types, holm_op_operand_type(step->holder, 1));
  for (size_t i = 0; i < holm_op_num_results(step->holder); i++) {
    const HolmType *type = holm_op_result_type(step->holder, i);
    if (holm_type_is_tensor(type)) HOLM_PUSH(arena, &types, type);
  }
  return types;
}

static HolmTypeList types_of_group(HolmArena *arena, const HolmOp *op,
                                   const HolmTfAttrDef *def) {
  bool of_results = def->is_from_results;
  HolmSpan span = of_results ? holm_op_result_group(op, def->group)
                             : holm_op_operand_group(op, def->group);
  HolmTypeList types = {HOLM_NEW(arena, const HolmType *, span.count),
                        span.count, span.count};
  for (size_t i = 0; i < span.count; i++) {
    types.data[i] = of_results ? holm_op_result_type(op, span.start + i)
                               : holm_op_operand_type(op, span.start + i);
  }
  return types;
}

static bool derive_from_one(const Exporter *exporter, const HolmOp *op,
                            const HolmTfAttrDef *def, const HolmType *type,
                            HolmStr *value) {
  HolmTfDerivation how = def->derivation;
  if (how == HOLM_TF_DERIVE_SUBTYPE_ELEMENT_TYPE ||
      how == HOLM_TF_DERIVE_SUBTYPE_SHAPE) {
    HolmAttrList subtypes = holm_type_params(holm_type_element(type));
    if (!subtypes.size || holm_attr_kind(subtypes.data[0]) != HOLM_ATTR_TYPE) {
      return holm_op_error(op, "needs a subtype in %.200s, to tell its '%s'",
                           holm_type_text(type), def->name);
    }
    type = holm_attr_type(subtypes.data[0]);
  }
  HolmWireWriter writer = {.arena = exporter->arena};
  if (how == HOLM_TF_DERIVE_SHAPE || how == HOLM_TF_DERIVE_SUBTYPE_SHAPE) {
    attr_value_put_shape(&writer, VALUE_SHAPE, holm_type_shape(type));
  } else {
    DataType dtype = DT_INVALID;
    if (!export_dtype(exporter, op, type, &dtype)) return false;
    holm_wire_put_int(&writer, VALUE_TYPE, dtype_without_ref(dtype));
  }
  *value = holm_wire_written(&writer);
  return true;
}

// Leaves `value` alone if the types tell nothing.
static bool derive(const Exporter *exporter, const Step *step,
                   const HolmTfAttrDef *def, HolmStr *value) {
  HolmArena *arena = exporter->arena;
  HolmTypeList types = types_of_group(arena, step->op, def);
  if (def->derivation == HOLM_TF_DERIVE_ELEMENT_TYPES)
    return dtypes_value(exporter, step->op, types, value);
  if (def->derivation == HOLM_TF_DERIVE_COUNT) {
    *value = number_value(arena, VALUE_I, (int64_t)types.size);
    return true;
  }
  const HolmAttr *own = holm_op_attr(step->op, def->name);
  if (def->derivation == HOLM_TF_DERIVE_SHAPES) {
    // An empty list says that the shapes are not known.
    if (step->is_kept && own && !holm_attr_items(own).size) types.size = 0;
    *value = shapes_value(arena, types);
    return true;
  }
  if (types.size)
    return derive_from_one(exporter, step->op, def, types.data[0], value);
  return holm_attr_kind(own) != HOLM_ATTR_TYPE ||
         derive_from_one(exporter, step->op, def, holm_attr_type(own), value);
}

// No definition divides the values of an op that the dialect does not define.
// It may hold the attributes that describe them, but need not.
static void derive_unlisted(const Exporter *exporter, const HolmOp *op,
                            Entries *entries) {
  const HolmTfSignature *signature = holm_tf_signature(op);
  for (size_t i = 0; signature && i < signature->attrs.size; i++) {
    const HolmTfAttrDef *def = &signature->attrs.data[i];
    if (!def->derivation &&
        (!def->describes_values || holm_op_attr(op, def->name)))
      continue;
    HolmWireWriter value = {.arena = exporter->arena};
    if (attr_value_put(&value, holm_tf_implied_attr(exporter->arena, op, def)))
      entries_add(exporter->arena, entries, holm_str(def->name),
                  holm_wire_written(&value));
  }
}

bool derive_attrs(const Exporter *exporter, const Step *step,
                  const NodeType *type, Entries *entries) {
  if (!holm_op_is_defined(step->op)) {
    derive_unlisted(exporter, step->op, entries);
    return true;
  }
  for (size_t i = 0; type && i < type->derived.size; i++) {
    const HolmTfAttrDef *def = type->derived.data[i];
    HolmStr value = {0};
    if (!derive(exporter, step, def, &value)) return false;
    if (value.data)
      entries_add(exporter->arena, entries, holm_str(def->name), value);
  }
  return true;
}

bool derive_flow_attrs(const Exporter *exporter, const Step *step,
                       Entries *entries) {
  const HolmOp *op = step->op;
  if (!holm_str_is(holm_op_dialect(op), "tf_executor")) return true;
  HolmArena *arena = exporter->arena;
  if (holm_op_is(op, HOLM_TF_EXECUTOR_MERGE)) {
    int64_t count = (int64_t)holm_tf_executor_num_data_operands(op);
    entries_add(arena, entries, holm_str("N"),
                number_value(arena, VALUE_I, count));
  }
  HolmTypeList outputs = output_types_of(arena, step);
  if (!outputs.size || !holm_op_attr(op, "T")) return true;
  DataType dtype = DT_INVALID;
  if (!export_dtype(exporter, op, outputs.data[0], &dtype)) return false;
  entries_add(arena, entries, holm_str("T"),
              number_value(arena, VALUE_TYPE, dtype_without_ref(dtype)));
  return true;
}
