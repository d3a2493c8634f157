#include "holm/interfaces/infer.h"

#include <stdarg.h>
#include <stdio.h>

#include "holm/dialects/tf_type.h"
#include "holm/sdk/match.h"
#include "holm/sdk/signature.h"

enum { MAX_PROBLEM = 400 };

// ## Facts

static HolmInts ints_of(HolmArena *arena, const HolmTensor *tensor) {
  if (!holm_tensor_is_integer(tensor) ||
      tensor->count > HOLM_INFER_MAX_ELEMENTS)
    return (HolmInts){0};
  int64_t *ints = HOLM_NEW(arena, int64_t, tensor->count);
  for (size_t i = 0; i < tensor->count; i++)
    ints[i] = holm_tensor_int(tensor, i);
  return (HolmInts){ints, tensor->count};
}

HolmFact holm_fact_of_tensor(HolmArena *arena, const HolmTensor *tensor) {
  return (HolmFact){holm_type_tensor(tensor->element, tensor->shape), tensor,
                    ints_of(arena, tensor)};
}

HolmFact holm_fact_of(HolmArena *arena, const HolmValue *value) {
  const HolmAttr *attr = holm_value_constant(value);
  const HolmType *type = holm_attr_type(attr);
  if (!type || !holm_type_is_tensor(type) ||
      holm_type_element(type) != holm_value_element(value))
    return (HolmFact){.type = holm_value_type(value)};
  HolmTensor *tensor = HOLM_NEW(arena, HolmTensor, 1);
  if (holm_shape_size(holm_type_shape(type)) > HOLM_INFER_MAX_ELEMENTS ||
      !holm_tensor_of_attr(arena, attr, tensor))
    return (HolmFact){.type = type};
  return (HolmFact){type, tensor, ints_of(arena, tensor)};
}

HolmInference holm_infer(HolmArena *arena, const HolmOp *op,
                         const HolmFact *operands) {
  HolmInference in = {.arena = arena,
                      .op = op,
                      .num_operands = holm_op_num_operands(op),
                      .num_results = holm_op_num_results(op),
                      .operands = operands,
                      .culprits = {{0, SIZE_MAX}, {0, SIZE_MAX}}};
  in.results = HOLM_NEW(arena, HolmFact, in.num_results);
  const HolmInferRule *rule = holm_op_interface(op, HOLM_INFER);
  if (!rule) return in;
  if (!operands) {
    HolmFact *facts = HOLM_NEW(arena, HolmFact, in.num_operands);
    for (size_t i = 0; i < in.num_operands; i++)
      facts[i] = holm_fact_of(arena, holm_op_operand(op, i));
    in.operands = facts;
  }
  in.variant = rule->variant;
  if (rule->infer) rule->infer(&in);
  if (rule->pattern) holm_infer_pattern(&in, rule->pattern);
  if (in.problem) memset(in.results, 0, in.num_results * sizeof *in.results);
  return in;
}

void holm_infer_check_results(HolmInference *in) {
  for (size_t i = 0; i < in->num_results && !in->problem; i++) {
    const HolmType *inferred = in->results[i].type;
    const HolmType *declared = holm_op_result_type(in->op, i);
    if (inferred && holm_type_is_tensor(declared) &&
        !holm_shape_is_compatible(holm_type_shape(inferred),
                                  holm_type_shape(declared)))
      holm_infer_fail(in,
                      "has %s as result #%zu, but its operands make that a %s",
                      holm_type_text(declared), i, holm_type_text(inferred));
  }
}

void holm_infer_report(const HolmInference *in, HolmSeverity severity) {
  HolmContext *context = holm_op_context(in->op);
  holm_report(context, severity, holm_op_loc(in->op), "'%s' %s",
              holm_op_name(in->op).data, in->problem);
  for (size_t i = 0; i < HOLM_COUNT(in->culprits); i++) {
    HolmCulprit culprit = in->culprits[i];
    if (culprit.operand == SIZE_MAX) continue;
    holm_report(context, HOLM_SEVERITY_NOTE,
                holm_value_loc(holm_op_operand(in->op, culprit.operand)),
                "the size %lld is from operand #%zu, a %s that is made here",
                (long long)culprit.size, culprit.operand,
                holm_type_text(in->operands[culprit.operand].type));
  }
}

// ## Operands

static const HolmFact *operand_fact(HolmInference *in, size_t operand) {
  if (operand < in->num_operands) return &in->operands[operand];
  holm_infer_fail(in, "needs more than %zu operands", in->num_operands);
  return NULL;
}

const HolmType *holm_infer_element(HolmInference *in, size_t operand) {
  const HolmFact *fact = operand_fact(in, operand);
  return fact ? holm_type_element(fact->type)
              : holm_type_index(holm_op_context(in->op));
}

HolmShape holm_infer_shape(HolmInference *in, size_t operand) {
  const HolmFact *fact = operand_fact(in, operand);
  return fact && holm_type_is_tensor(fact->type) ? holm_type_shape(fact->type)
                                                 : HOLM_UNRANKED;
}

HolmShape holm_infer_rank_in(HolmInference *in, size_t operand, size_t least,
                             size_t most) {
  HolmShape shape = holm_infer_shape(in, operand);
  if (shape.is_unranked || (shape.rank >= least && shape.rank <= most))
    return shape;
  const char *bound = shape.rank < least ? "at least " : "at most ";
  holm_infer_fail(in, "needs operand #%zu to have rank %s%zu, but it is a %s",
                  operand, least == most ? "" : bound,
                  shape.rank < least ? least : most,
                  holm_type_text(in->operands[operand].type));
  return HOLM_UNRANKED;
}

HolmShape holm_infer_ranked(HolmInference *in, size_t operand, size_t rank) {
  HolmShape shape = holm_infer_rank_in(in, operand, rank, rank);
  return shape.is_unranked ? holm_shape_create(in->arena, rank, NULL) : shape;
}

const HolmTensor *holm_infer_constant(HolmInference *in, size_t operand) {
  const HolmFact *fact = operand_fact(in, operand);
  return fact ? fact->constant : NULL;
}

HolmInts holm_infer_ints(HolmInference *in, size_t operand) {
  const HolmFact *fact = operand_fact(in, operand);
  if (fact && fact->ints.data) return fact->ints;
  int64_t count = holm_shape_size(holm_infer_shape(in, operand));
  if (count < 0 || count > HOLM_INFER_MAX_ELEMENTS) return (HolmInts){0};
  return (HolmInts){holm_shape_create(in->arena, (size_t)count, NULL).dims,
                    (size_t)count};
}

int64_t holm_infer_scalar(HolmInference *in, size_t operand) {
  const HolmFact *fact = operand_fact(in, operand);
  return fact && fact->ints.size == 1 ? fact->ints.data[0] : HOLM_DYNAMIC;
}

HolmShape holm_infer_as_shape(HolmInference *in, size_t operand) {
  HolmShape own = holm_infer_rank_in(in, operand, 0, 1);
  HolmInts sizes = holm_infer_ints(in, operand);
  if (own.rank != 1 || !sizes.data || sizes.size > HOLM_INFER_MAX_RANK)
    return HOLM_UNRANKED;
  int64_t *dims;
  HolmShape shape = holm_shape_create(in->arena, sizes.size, &dims);
  for (size_t i = 0; i < sizes.size; i++) {
    if (sizes.data[i] >= 0) {
      dims[i] = sizes.data[i];
    } else if (sizes.data[i] != -1 && holm_is_known(sizes.data[i])) {
      holm_infer_fail(in, "is given the size %lld in operand #%zu",
                      (long long)sizes.data[i], operand);
    }
  }
  return shape;
}

static bool has_subtypes(const HolmType *element) {
  return holm_type_is(element, HOLM_TF_TYPE_RESOURCE) ||
         holm_type_is(element, HOLM_TF_TYPE_VARIANT);
}

const HolmType *holm_infer_subtype(HolmInference *in, size_t operand) {
  const HolmType *element = holm_infer_element(in, operand);
  HolmAttrList subtypes = holm_type_params(element);
  return has_subtypes(element) && subtypes.size == 1
             ? holm_attr_type(subtypes.data[0])
             : NULL;
}

// ## Attributes

const HolmAttr *holm_infer_attr(HolmInference *in, const char *name) {
  return holm_tf_attr(in->op, name);
}

HolmInts holm_infer_int_list(HolmInference *in, const char *name) {
  const HolmAttr *attr = holm_infer_attr(in, name);
  HolmAttrList items = holm_attr_items(attr);
  bool is_dense = holm_attr_kind(attr) == HOLM_ATTR_DENSE_ARRAY;
  size_t count = is_dense ? holm_attr_num_elements(attr) : items.size;
  int64_t *ints = HOLM_NEW(in->arena, int64_t, count);
  for (size_t i = 0; i < count; i++)
    ints[i] =
        is_dense ? holm_attr_int_at(attr, i) : holm_attr_as_int(items.data[i]);
  return (HolmInts){ints, count};
}

// ## Constraints

void holm_infer_fail(HolmInference *in, const char *format, ...) {
  if (in->problem) return;
  char *text = HOLM_NEW(in->arena, char, MAX_PROBLEM);
  va_list args;
  va_start(args, format);
  vsnprintf(text, MAX_PROBLEM, format, args);
  va_end(args);
  in->problem = text;
}

static bool has_size(const HolmFact *fact, int64_t size) {
  HolmShape shape = holm_type_shape(fact->type);
  for (size_t i = 0; i < shape.rank + fact->ints.size; i++) {
    if (size ==
        (i < shape.rank ? shape.dims[i] : fact->ints.data[i - shape.rank]))
      return true;
  }
  return false;
}

// Rules compare sizes in the order of the operands.
static void blame(HolmInference *in, int64_t a, int64_t b, const char *need) {
  if (in->problem) return;
  HolmCulprit first = {a, SIZE_MAX};
  HolmCulprit second = {b, SIZE_MAX};
  for (size_t i = in->num_operands; i--;) {
    if (has_size(&in->operands[i], a)) first.operand = i;
  }
  for (size_t i = in->num_operands; i--;) {
    if (has_size(&in->operands[i], b) &&
        (i > first.operand || second.operand == SIZE_MAX))
      second.operand = i;
  }
  in->culprits[0] = first;
  in->culprits[1] = second;
  holm_infer_fail(in, "needs the sizes %lld and %lld to %s", (long long)a,
                  (long long)b, need);
}

int64_t holm_infer_same_size(HolmInference *in, int64_t a, int64_t b) {
  if (!holm_is_known(a)) return b;
  if (holm_is_known(b) && a != b) blame(in, a, b, "be equal");
  return a;
}

HolmShape holm_infer_same_shape(HolmInference *in, HolmShape a, HolmShape b) {
  if (!a.is_unranked && !b.is_unranked && a.rank != b.rank)
    holm_infer_fail(in, "needs the ranks %zu and %zu to be equal", a.rank,
                    b.rank);
  for (size_t i = 0; i < a.rank && i < b.rank; i++)
    holm_infer_same_size(in, a.dims[i], b.dims[i]);
  return holm_shape_meet(in->arena, a, b);
}

static int64_t broadcast_size(HolmInference *in, int64_t a, int64_t b) {
  if (a == 1 || b == 1) return a == 1 ? b : a;
  if (holm_is_known(a) && holm_is_known(b) && a != b)
    blame(in, a, b, "be equal, or one of them to be 1");
  return holm_is_known(a) ? a : b;
}

HolmShape holm_infer_broadcast(HolmInference *in, HolmShape a, HolmShape b) {
  if (a.is_unranked || b.is_unranked) return HOLM_UNRANKED;
  int64_t *dims;
  HolmShape shape =
      holm_shape_create(in->arena, a.rank > b.rank ? a.rank : b.rank, &dims);
  for (size_t i = 1; i <= shape.rank; i++) {
    dims[shape.rank - i] =
        broadcast_size(in, i <= a.rank ? a.dims[a.rank - i] : 1,
                       i <= b.rank ? b.dims[b.rank - i] : 1);
  }
  return shape;
}

size_t holm_infer_axis(HolmInference *in, int64_t axis, size_t rank) {
  if (!holm_is_known(axis)) return SIZE_MAX;
  int64_t place = axis < 0 ? axis + (int64_t)rank : axis;
  if (place >= 0 && (uint64_t)place < rank) return (size_t)place;
  holm_infer_fail(in, "has the axis %lld, but there are only %zu dimensions",
                  (long long)axis, rank);
  return SIZE_MAX;
}

// ## Results

static HolmFact *result_fact(HolmInference *in, size_t result) {
  if (result < in->num_results) return &in->results[result];
  holm_infer_fail(in, "needs more than %zu results", in->num_results);
  return NULL;
}

void holm_infer_result_type(HolmInference *in, size_t result,
                            const HolmType *type) {
  HolmFact *fact = result_fact(in, result);
  if (fact) fact->type = type;
}

static const HolmType *result_element(const HolmInference *in, size_t result) {
  return holm_type_element(holm_op_result_type(in->op, result));
}

void holm_infer_result(HolmInference *in, size_t result, HolmShape shape) {
  for (size_t i = 0; i < shape.rank; i++) {
    if (shape.dims[i] < 0 && holm_is_known(shape.dims[i]))
      holm_infer_fail(in, "would give result #%zu the size %lld", result,
                      (long long)shape.dims[i]);
  }
  if (!result_fact(in, result) || in->problem ||
      !holm_type_is_tensor(holm_op_result_type(in->op, result)))
    return;
  if (shape.rank > HOLM_INFER_MAX_RANK) shape = HOLM_UNRANKED;
  in->results[result].type =
      holm_type_tensor(result_element(in, result), shape);
}

void holm_infer_result_holding(HolmInference *in, size_t result,
                               const HolmType *subtype) {
  holm_infer_result(in, result, HOLM_SCALAR);
  if (in->problem || !subtype || !has_subtypes(result_element(in, result)))
    return;
  const HolmAttr *param = holm_attr_of_type(subtype);
  const HolmType *element = holm_type_dialect(
      holm_op_context(in->op), holm_type_name(result_element(in, result)),
      (HolmAttrList){&param, 1, 0});
  in->results[result].type = holm_type_tensor(element, HOLM_SCALAR);
}

void holm_infer_result_ints(HolmInference *in, size_t result, HolmInts ints) {
  HolmFact *fact = result_fact(in, result);
  if (!fact || !ints.data || ints.size > HOLM_INFER_MAX_ELEMENTS) return;
  const HolmType *element = result_element(in, result);
  uint32_t width = holm_type_width(element);
  if (holm_element_kind(element) != HOLM_ELEMENT_SIGNED) return;
  // A value that the type cannot hold would wrap around.
  int64_t most = INT64_MAX >> (64 - width);
  int64_t *copy = HOLM_NEW(in->arena, int64_t, ints.size);
  for (size_t i = 0; i < ints.size; i++) {
    bool fits = ints.data[i] <= most && ints.data[i] >= -most - 1;
    copy[i] = fits ? ints.data[i] : HOLM_DYNAMIC;
  }
  fact->ints = (HolmInts){copy, ints.size};
}

void holm_infer_forward(HolmInference *in, size_t result, size_t operand) {
  const HolmFact *source = operand_fact(in, operand);
  if (!source || !result_fact(in, result)) return;
  const HolmType *from = holm_type_element(source->type);
  const HolmType *to = result_element(in, result);
  if (from == to || (has_subtypes(to) && holm_str_equal(holm_type_name(from),
                                                        holm_type_name(to)))) {
    in->results[result] = *source;
  } else {
    holm_infer_result(in, result, holm_infer_shape(in, operand));
  }
}
