#include "holm/sdk/builder.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "holm/interfaces/infer.h"
#include "holm/sdk/folding.h"
#include "holm/sdk/signature.h"

// The attributes that say where an op runs, and as a part of what.
static const char *const PLACEMENT[] = {HOLM_TF_DEVICE_ATTR,
                                        HOLM_TF_COMPILE_DEVICE_TYPE_ATTR,
                                        HOLM_TF_REPLICATION_INFO_ATTR,
                                        HOLM_TF_LEGACY_REPLICATE_ATTR,
                                        "_XlaCompile",
                                        "_XlaScope",
                                        "_parallel_execution_ids",
                                        "_xla_compile_id",
                                        "_xla_outside_compilation"};

// ## Attributes

static HolmStr take_word(const char **words) {
  HolmStr word = {*words, strcspn(*words, " ")};
  *words += word.size + strspn(*words + word.size, " ");
  return word;
}

static const HolmAttr *with_entry(const HolmAttr *attrs, HolmStr name,
                                  const HolmAttr *value, HolmContext *context) {
  return holm_dict_with(attrs ? attrs : holm_attr_dict(context, NULL, 0), name,
                        value);
}

const HolmAttr *holm_attrs_with(HolmBuilder *builder, const HolmAttr *attrs,
                                const char *name, const HolmAttr *value) {
  return with_entry(attrs, holm_str(name), value, builder->context);
}

const HolmAttr *holm_attrs_from(const HolmAttr *attrs, const HolmOp *op,
                                const char *names) {
  while (*names) {
    HolmStr name = take_word(&names);
    const HolmAttr *value = holm_dict_get(holm_op_attrs(op), name);
    if (value) attrs = with_entry(attrs, name, value, holm_op_context(op));
  }
  return attrs;
}

const HolmAttr *holm_attr_words(HolmBuilder *builder, const char *words) {
  HolmAttrList strings = {0};
  while (*words)
    HOLM_PUSH(builder->arena, &strings,
              holm_attr_string(builder->context, take_word(&words)));
  return holm_attr_array(builder->context, strings);
}

// ## Ops

HolmBuilder holm_builder_at(HolmArena *arena, HolmOp *anchor) {
  HolmOp *parent = holm_op_parent(anchor);
  return (HolmBuilder){
      .arena = arena,
      .context = holm_op_context(anchor),
      .anchor = anchor,
      .node = holm_tf_executor_wrapped_op(parent) == anchor ? parent : NULL};
}

// What the caller gives beats what the anchor has.
static const HolmAttr *with_placement(const HolmBuilder *builder,
                                      const HolmAttr *attrs) {
  const HolmAttr *given = holm_op_attrs(builder->anchor);
  for (size_t i = 0; holm_dict_size(given) && i < HOLM_COUNT(PLACEMENT); i++) {
    HolmStr name = holm_str(PLACEMENT[i]);
    const HolmAttr *value = holm_dict_get(given, name);
    if (value && !holm_dict_get(attrs, name))
      attrs = with_entry(attrs, name, value, builder->context);
  }
  return attrs;
}

HolmOp *holm_build_typed(HolmBuilder *builder, const char *name,
                         HolmValueList operands, const HolmAttr *attrs,
                         HolmTypeList types) {
  HolmOpSpec spec = {.name = name,
                     .loc = holm_op_loc(builder->anchor),
                     .operands = operands,
                     .result_types = types,
                     .attrs = with_placement(builder, attrs)};
  builder->last = holm_op_create_before(builder->anchor, &spec);
  if (!builder->first) builder->first = builder->last;
  return builder->last;
}

static HolmTypeList unranked_results(HolmBuilder *builder, const char *name,
                                     HolmValueList operands,
                                     const HolmAttr *attrs) {
  HolmArena *arena = builder->arena;
  HolmTypeList types = {0};
  if (!holm_tf_result_elements(arena, builder->context, holm_str(name),
                               holm_value_types(arena, operands), attrs,
                               &types))
    types = (HolmTypeList){HOLM_NEW(arena, const HolmType *, 1), 1, 1};
  for (size_t i = 0; i < types.size; i++) {
    const HolmType *element = types.data[i];
    if (!element)
      element = operands.size
                    ? holm_value_element(operands.data[0])
                    : holm_type_float(builder->context, holm_str("f32"));
    types.data[i] = holm_type_tensor(element, HOLM_UNRANKED);
  }
  return types;
}

HolmOp *holm_build(HolmBuilder *builder, const char *name,
                   HolmValueList operands, const HolmAttr *attrs) {
  attrs = holm_tf_with_defaults(builder->context, holm_str(name), attrs);
  HolmOp *op =
      holm_build_typed(builder, name, operands, attrs,
                       unranked_results(builder, name, operands, attrs));
  if (!op) return NULL;
  HolmInference in = holm_infer(builder->arena, op, NULL);
  for (size_t i = 0; i < in.num_results; i++) {
    if (in.results[i].type)
      holm_value_set_type(holm_op_result(op, i), in.results[i].type);
  }
  return op;
}

HolmValue *holm_build_value(HolmBuilder *builder, const char *name,
                            HolmValueList operands, const HolmAttr *attrs) {
  HolmOp *op = holm_build(builder, name, operands, attrs);
  if (!op) return NULL;
  const HolmTensor *folded =
      holm_op_num_results(op) == 1 ? holm_fold_small(builder->arena, op) : NULL;
  if (!folded) return holm_op_result(op, 0);
  HolmValue *constant =
      holm_build_constant(builder, holm_tensor_to_attr(folded));
  if (builder->first == op) builder->first = builder->last;
  holm_op_erase(op);
  return constant;
}

// ## Constants

// It gets no device, so that equal ones can be merged.
HolmValue *holm_build_constant(HolmBuilder *builder, const HolmAttr *elements) {
  const HolmType *type = holm_attr_type(elements);
  HolmOp *op =
      holm_build_typed(builder, HOLM_TF_CONST, (HolmValueList){0},
                       holm_attrs_with(builder, NULL, "value", elements),
                       (HolmTypeList){&type, 1, 0});
  holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR, NULL);
  return holm_op_result(op, 0);
}

static HolmValue *refuse_constant(HolmBuilder *builder, const HolmType *element,
                                  HolmShape shape) {
  holm_op_error(builder->anchor, "cannot be given a constant of type %s",
                holm_type_text(holm_type_tensor(element, shape)));
  const HolmType *truth = holm_type_integer(builder->context, 1, HOLM_SIGNLESS);
  return holm_build_constant(
      builder,
      holm_attr_dense(holm_type_tensor(truth, HOLM_SCALAR), (HolmStr){"", 1}));
}

HolmValue *holm_build_splat(HolmBuilder *builder, const HolmType *element,
                            HolmShape shape, double value) {
  HolmTensor tensor;
  if (!holm_tensor_describe(element, shape, &tensor) ||
      tensor.kind == HOLM_ELEMENT_STRING)
    return refuse_constant(builder, element, shape);
  tensor.is_splat = true;
  holm_tensor_allocate(builder->arena, &tensor);
  if (tensor.kind < HOLM_ELEMENT_FLOAT) {
    holm_tensor_set_int(&tensor, 0, (int64_t)value);
  } else {
    holm_tensor_set_real(&tensor, 0, value);
  }
  return holm_build_constant(builder, holm_tensor_to_attr(&tensor));
}

HolmValue *holm_build_ints(HolmBuilder *builder, uint32_t width,
                           HolmShape shape, const int64_t *values) {
  const HolmType *element =
      holm_type_integer(builder->context, width, HOLM_SIGNLESS);
  HolmTensor tensor;
  if (!holm_tensor_describe(element, shape, &tensor))
    return refuse_constant(builder, element, shape);
  holm_tensor_allocate(builder->arena, &tensor);
  for (size_t i = 0; i < tensor.count; i++)
    holm_tensor_set_int(&tensor, i, values[i]);
  return holm_build_constant(builder, holm_tensor_to_attr(&tensor));
}

HolmValue *holm_build_cast(HolmBuilder *builder, HolmValue *value,
                           const HolmType *type) {
  if (holm_value_type(value) == type) return value;
  const HolmAttr *attrs = holm_attrs_with(
      builder, NULL, "Truncate", holm_attr_bool(builder->context, false));
  return holm_op_result(
      holm_build_typed(builder, HOLM_TF_CAST, (HolmValueList){&value, 1, 0},
                       attrs, (HolmTypeList){&type, 1, 0}),
      0);
}
