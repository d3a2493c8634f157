// Works out the element types of an op's results from its signature.

#include "holm/dialects/tf_type.h"
#include "plugins/sdk/signature/groups.h"

// No op has more results, and a count in a damaged file must not fill memory.
enum { MAX_RESULTS = 1 << 24 };

typedef struct Request {
  const HolmTfSignature *signature;
  HolmTypeList operands;
  HolmTfGroups groups;
  const HolmAttr *attrs;
} Request;

// The operands of an input that `attr` describes. False if there is none. For a
// type, an input without operands does not count.
static bool find_operands(const Request *request, const HolmTfAttrDef *attr,
                          HolmSpan *span) {
  HolmTfArgs inputs = request->signature->inputs;
  for (size_t i = 0; i < inputs.size; i++) {
    const HolmTfArg *arg = &inputs.data[i];
    const size_t *starts = &request->groups.starts[i];
    *span = (HolmSpan){starts[0], starts[1] - starts[0]};
    if (arg->count == attr || arg->types == attr ||
        (arg->type == attr && span->count))
      return true;
  }
  return false;
}

static const HolmAttr *value_of(const Request *request,
                                const HolmTfAttrDef *attr) {
  const HolmAttr *given = holm_dict_get(request->attrs, holm_str(attr->name));
  return given ? given : attr->default_value;
}

// Or -1.
static int64_t size_of(const Request *request, const HolmTfArg *output) {
  const HolmTfAttrDef *attr = output->count ? output->count : output->types;
  HolmSpan span;
  if (!attr) return 1;
  if (find_operands(request, attr, &span)) return (int64_t)span.count;
  return holm_tf_size_in(attr, value_of(request, attr));
}

// The type that decides a value of an output, or NULL.
static const HolmType *model_for(const Request *request,
                                 const HolmTfArg *output, size_t index) {
  const HolmTfAttrDef *attr = output->type ? output->type : output->types;
  HolmSpan span;
  if (!attr) return request->signature->dtypes->plain[output->dtype];
  if (find_operands(request, attr, &span))
    return request->operands.data[span.start + (attr->is_list ? index : 0)];
  const HolmAttr *value = value_of(request, attr);
  if (attr->is_list) value = holm_attr_items(value).data[index];
  return holm_attr_kind(value) == HOLM_ATTR_TYPE ? holm_attr_type(value) : NULL;
}

static const HolmType *element_for(const Request *request,
                                   const HolmTfArg *output, size_t index) {
  const HolmDtypes *dtypes = request->signature->dtypes;
  const HolmType *model = model_for(request, output, index);
  if (!model) return NULL;
  if (output->is_ref) return dtypes->refs[holm_dtype_of(dtypes, model)];
  return holm_tf_type_is_ref(model)
             ? dtypes->plain[holm_dtype_of(dtypes, model)]
             : holm_type_element(model);
}

bool holm_tf_result_elements(HolmArena *arena, HolmContext *context,
                             HolmStr op_name, HolmTypeList operand_types,
                             const HolmAttr *attrs, HolmTypeList *elements) {
  const HolmTfSignature *signature = holm_tf_signature_named(context, op_name);
  Request request = {
      .signature = signature, .operands = operand_types, .attrs = attrs};
  *elements = (HolmTypeList){0};
  if (!signature ||
      !holm_tf_divide(signature->inputs, operand_types.size, attrs,
                      HOLM_OPERAND_SEGMENTS, &request.groups))
    return false;
  for (size_t i = 0; i < signature->outputs.size; i++) {
    const HolmTfArg *output = &signature->outputs.data[i];
    int64_t size = size_of(&request, output);
    if (size < 0 || size > MAX_RESULTS) return false;
    for (size_t j = 0; j < (size_t)size; j++)
      HOLM_PUSH(arena, elements, element_for(&request, output, j));
  }
  return true;
}
