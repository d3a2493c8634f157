#include "plugins/formats/tflite/tensors.h"

#include <assert.h>
#include <float.h>
#include <math.h>

#include "holm/dialects/quant.h"
#include "holm/dialects/tf_type.h"
#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/sparsity.h"

enum { MAX_STORAGE_WIDTH = 32 };

typedef struct Element {
  HolmTypeKind kind;
  uint32_t width;
  HolmSign sign;
  Name name;  // Of a float type, a complex type's parts, or a dialect type.
} Element;

#define INTEGER(width, sign) \
  { HOLM_TYPE_INTEGER, (width), HOLM_##sign, NULL }
#define NAMED(kind, width, name) \
  { HOLM_TYPE_##kind, (width), HOLM_SIGNLESS, (name) }

static const Element ELEMENTS[] = {
    [TYPE_BOOL] = INTEGER(1, SIGNLESS),
    [TYPE_INT2] = INTEGER(2, SIGNLESS),
    [TYPE_INT4] = INTEGER(4, SIGNLESS),
    [TYPE_INT8] = INTEGER(8, SIGNLESS),
    [TYPE_INT16] = INTEGER(16, SIGNLESS),
    [TYPE_INT32] = INTEGER(32, SIGNLESS),
    [TYPE_INT64] = INTEGER(64, SIGNLESS),
    [TYPE_UINT4] = INTEGER(4, UNSIGNED),
    [TYPE_UINT8] = INTEGER(8, UNSIGNED),
    [TYPE_UINT16] = INTEGER(16, UNSIGNED),
    [TYPE_UINT32] = INTEGER(32, UNSIGNED),
    [TYPE_UINT64] = INTEGER(64, UNSIGNED),
    [TYPE_FLOAT8_E4M3FN] = NAMED(FLOAT, 8, "f8E4M3FN"),
    [TYPE_FLOAT8_E5M2] = NAMED(FLOAT, 8, "f8E5M2"),
    [TYPE_BFLOAT16] = NAMED(FLOAT, 16, "bf16"),
    [TYPE_FLOAT16] = NAMED(FLOAT, 16, "f16"),
    [TYPE_FLOAT32] = NAMED(FLOAT, 32, "f32"),
    [TYPE_FLOAT64] = NAMED(FLOAT, 64, "f64"),
    [TYPE_COMPLEX64] = NAMED(COMPLEX, 64, "f32"),
    [TYPE_COMPLEX128] = NAMED(COMPLEX, 128, "f64"),
    [TYPE_RESOURCE] = NAMED(DIALECT, 0, HOLM_TF_TYPE_RESOURCE),
    [TYPE_STRING] = NAMED(DIALECT, 0, HOLM_TF_TYPE_STRING),
    [TYPE_VARIANT] = NAMED(DIALECT, 0, HOLM_TF_TYPE_VARIANT),
};

const HolmType *tensor_element_of_code(HolmContext *context, int64_t code) {
  const Element *element = &ELEMENTS[code];
  if (element->kind == HOLM_TYPE_INTEGER)
    return holm_type_integer(context, element->width, element->sign);
  if (element->kind == HOLM_TYPE_DIALECT)
    return holm_type_dialect(context, holm_str(element->name),
                             (HolmAttrList){0});
  const HolmType *real = holm_type_float(context, holm_str(element->name));
  return element->kind == HOLM_TYPE_COMPLEX ? holm_type_complex(real) : real;
}

static bool is_element(const HolmType *type, const Element *element) {
  HolmTypeKind kind = holm_type_kind(type);
  if (kind != element->kind) return false;
  if (kind == HOLM_TYPE_DIALECT) return holm_type_is(type, element->name);
  if (kind == HOLM_TYPE_INTEGER) {
    return holm_type_width(type) == element->width &&
           (holm_type_sign(type) == HOLM_UNSIGNED) ==
               (element->sign == HOLM_UNSIGNED);
  }
  if (kind == HOLM_TYPE_COMPLEX) type = holm_type_complex_part(type);
  return strcmp(holm_type_text(type), element->name) == 0;
}

int tensor_code_of_element(const HolmType *element) {
  if (holm_type_is(element, "tf_type.quint8")) return TYPE_UINT8;
  if (holm_type_is(element, HOLM_QUANT_UNIFORM)) {
    element = holm_attr_type(holm_quant_param(element, HOLM_QUANT_STORAGE));
  } else if (holm_type_is(element, HOLM_QUANT_CALIBRATED)) {
    element = holm_attr_type(holm_quant_param(element, HOLM_QUANT_EXPRESSED));
  }
  for (int code = 0; code < (int)HOLM_COUNT(ELEMENTS); code++) {
    if (is_element(element, &ELEMENTS[code])) return code;
  }
  return -1;
}

size_t tensor_element_size(int64_t code) {
  return code == TYPE_BOOL ? 1 : ELEMENTS[code].width / 8;
}

size_t tensor_packed_bits(int64_t code) {
  return code == TYPE_BOOL ? 0 : ELEMENTS[code].width % 8;
}

Record *tensor_scale_indices(const Record *tensor) {
  static_assert(
      (int)BLOCKWISE_QUANTIZATION_SCALES == MULTI_AXIS_QUANTIZATION_SCALES &&
          (int)BLOCKWISE_QUANTIZATION_ZERO_POINTS ==
              MULTI_AXIS_QUANTIZATION_ZERO_POINTS,
      "both tables are read by the same slots");
  Record *details = record_child(record_child(tensor, TENSOR_QUANTIZATION),
                                 QUANTIZATION_PARAMETERS_DETAILS);
  return record_is(details, TABLE_BLOCKWISE_QUANTIZATION) ||
                 record_is(details, TABLE_MULTI_AXIS_QUANTIZATION)
             ? details
             : NULL;
}

// ## From records to types

static const HolmType *quant_type(HolmContext *context, Name name,
                                  const HolmAttr **params) {
  for (size_t i = 0; i < HOLM_QUANT_NUM_PARAMS; i++) {
    if (!params[i]) params[i] = holm_attr_unit(context);
  }
  return holm_type_dialect(context, holm_str(name),
                           (HolmAttrList){params, HOLM_QUANT_NUM_PARAMS, 0});
}

// NULL if a scale is not one that a type can have.
static const HolmAttr *scales_attr(const Scope *scope,
                                   const Record *quantization) {
  size_t count = record_count(quantization, QUANTIZATION_PARAMETERS_SCALE);
  double *scales = HOLM_NEW(scope->arena, double, count);
  for (size_t i = 0; i < count; i++) {
    float scale =
        record_float_at(quantization, QUANTIZATION_PARAMETERS_SCALE, i);
    if (!isfinite(scale) || scale < 0) return NULL;
    scales[i] = scale == 0 ? FLT_MIN : scale;
  }
  return holm_attr_dense_array(
      tensor_element_of_code(scope->context, TYPE_FLOAT64),
      (HolmStr){(char *)scales, count * sizeof *scales});
}

static const HolmType *uniform_type(const Scope *scope,
                                    const Record *quantization,
                                    const HolmType *stored, Reading reading) {
  HolmContext *context = scope->context;
  HolmStr points =
      record_bytes(quantization, QUANTIZATION_PARAMETERS_ZERO_POINT);
  int64_t axis =
      record_int(quantization, QUANTIZATION_PARAMETERS_QUANTIZED_DIMENSION);
  bool has_axis = points.size > 1;
  uint32_t width =
      reading.storage_width ? reading.storage_width : holm_type_width(stored);
  const HolmAttr *scales = scales_attr(scope, quantization);
  if (!scales || holm_attr_num_elements(scales) != points.size ||
      holm_type_kind(stored) != HOLM_TYPE_INTEGER || width == 1 ||
      width > MAX_STORAGE_WIDTH || (has_axis && axis < 0))
    return stored;

  HolmSign sign = holm_type_sign(stored);
  int64_t lowest = sign == HOLM_UNSIGNED ? 0 : -(INT64_C(1) << (width - 1));
  points.size *= sizeof(int64_t);
  const HolmAttr *params[HOLM_QUANT_NUM_PARAMS] = {
      [HOLM_QUANT_EXPRESSED] =
          holm_attr_of_type(tensor_element_of_code(context, TYPE_FLOAT32)),
      [HOLM_QUANT_STORAGE] =
          holm_attr_of_type(holm_type_integer(context, width, sign)),
      [HOLM_QUANT_MIN] =
          holm_attr_i64(context, lowest + (reading.is_narrow && width == 8)),
      [HOLM_QUANT_MAX] =
          holm_attr_i64(context, lowest + (INT64_C(1) << width) - 1),
      [HOLM_QUANT_AXIS] = has_axis ? holm_attr_i64(context, axis) : NULL,
      [HOLM_QUANT_SCALES] = scales,
      [HOLM_QUANT_ZERO_POINTS] = holm_attr_dense_array(
          tensor_element_of_code(context, TYPE_INT64), points),
  };
  return quant_type(context, HOLM_QUANT_UNIFORM, params);
}

// The number of pairs of a minimum and a maximum that describe a float tensor.
static size_t count_ranges(const Record *tensor) {
  const Record *quantization = record_child(tensor, TENSOR_QUANTIZATION);
  size_t count = record_count(quantization, QUANTIZATION_PARAMETERS_MIN);
  bool applies =
      ELEMENTS[record_int(tensor, TENSOR_TYPE)].kind == HOLM_TYPE_FLOAT &&
      !tensor_is_quantized(tensor) &&
      count == record_count(quantization, QUANTIZATION_PARAMETERS_MAX);
  return applies ? count : 0;
}

static const HolmType *calibrated_type(const Record *quantization,
                                       const HolmType *real) {
  HolmContext *context = holm_type_context(real);
  float min = record_float_at(quantization, QUANTIZATION_PARAMETERS_MIN, 0);
  float max = record_float_at(quantization, QUANTIZATION_PARAMETERS_MAX, 0);
  if (!isfinite(min) || !isfinite(max) || min >= max) return real;
  const HolmType *f64 = tensor_element_of_code(context, TYPE_FLOAT64);
  const HolmAttr *params[HOLM_QUANT_NUM_PARAMS] = {
      [HOLM_QUANT_EXPRESSED] = holm_attr_of_type(real),
      [HOLM_QUANT_MIN] = holm_attr_float(f64, min),
      [HOLM_QUANT_MAX] = holm_attr_float(f64, max),
  };
  return quant_type(context, HOLM_QUANT_CALIBRATED, params);
}

static const HolmType *shaped(const Scope *scope, const HolmType *element,
                              Ints sizes, bool has_rank) {
  int64_t *dims = HOLM_NEW(scope->arena, int64_t, sizes.size);
  for (size_t i = 0; i < sizes.size; i++)
    dims[i] = sizes.data[i] < 0 ? HOLM_DYNAMIC : sizes.data[i];
  return holm_type_tensor(element, has_rank
                                       ? (HolmShape){dims, sizes.size, false}
                                       : (HolmShape){.is_unranked = true});
}

static const HolmType *variant_type(const Scope *scope, Records subtypes) {
  HolmAttrList params = {0};
  for (size_t i = 0; i < subtypes.size; i++) {
    const Record *subtype = subtypes.data[i];
    const HolmType *element = tensor_element_of_code(
        scope->context, record_int(subtype, VARIANT_SUB_TYPE_TYPE));
    HOLM_PUSH(scope->arena, &params,
              holm_attr_of_type(shaped(
                  scope, element, record_ints(subtype, VARIANT_SUB_TYPE_SHAPE),
                  record_int(subtype, VARIANT_SUB_TYPE_HAS_RANK))));
  }
  return holm_type_dialect(scope->context, holm_str(HOLM_TF_TYPE_VARIANT),
                           params);
}

bool tensor_is_quantized(const Record *tensor) {
  return record_count(record_child(tensor, TENSOR_QUANTIZATION),
                      QUANTIZATION_PARAMETERS_ZERO_POINT);
}

const HolmType *tensor_type(const Scope *scope, const Record *tensor,
                            Reading reading) {
  const Record *quantization = record_child(tensor, TENSOR_QUANTIZATION);
  int64_t code = record_int(tensor, TENSOR_TYPE);
  const HolmType *element = tensor_element_of_code(scope->context, code);
  if (code == TYPE_VARIANT) {
    element =
        variant_type(scope, record_children(tensor, TENSOR_VARIANT_TENSORS));
  } else if (tensor_is_quantized(tensor)) {
    element = uniform_type(scope, quantization, element, reading);
  } else if (reading.is_intermediate && count_ranges(tensor)) {
    element = calibrated_type(quantization, element);
  }
  Ints sizes = record_ints(tensor, TENSOR_SHAPE_SIGNATURE);
  if (!sizes.size || reading.is_constant)
    sizes = record_ints(tensor, TENSOR_SHAPE);
  return shaped(
      scope, element, sizes,
      sizes.size || reading.is_constant || record_int(tensor, TENSOR_HAS_RANK));
}

const HolmAttr *tensor_statistics(const Scope *scope, const Record *tensor) {
  const Record *quantization = record_child(tensor, TENSOR_QUANTIZATION);
  size_t count = count_ranges(tensor);
  if (!count) return NULL;
  float *pairs = HOLM_NEW(scope->arena, float, 2 * count);
  for (size_t i = 0; i < count; i++) {
    pairs[2 * i] =
        record_float_at(quantization, QUANTIZATION_PARAMETERS_MIN, i);
    pairs[2 * i + 1] =
        record_float_at(quantization, QUANTIZATION_PARAMETERS_MAX, i);
  }
  const HolmType *f32 = tensor_element_of_code(scope->context, TYPE_FLOAT32);
  int64_t dims[] = {(int64_t)count, 2};
  HolmStr bytes = {(char *)pairs, 2 * sizeof *pairs};
  Entries entries = {.context = scope->context};
  entries_add(
      &entries, "layerStats",
      holm_attr_dense(holm_type_tensor(f32, (HolmShape){dims + 1, 1, false}),
                      bytes));
  if (count > 1) {
    bytes.size *= count;
    entries_add(&entries, "axisStats",
                holm_attr_dense(
                    holm_type_tensor(f32, (HolmShape){dims, 2, false}), bytes));
    entries_add_int(
        &entries, "axis",
        record_int(quantization, QUANTIZATION_PARAMETERS_QUANTIZED_DIMENSION));
  }
  return entries_finish(&entries);
}

// ## From types to records

// Sets a vector of sizes, with `unknown` for each that is not known.
static bool set_sizes(const Scope *scope, Record *record, int slot,
                      HolmShape shape, int32_t unknown) {
  if (shape.rank > MAX_RANK) return false;
  int32_t *sizes = HOLM_NEW(scope->arena, int32_t, shape.rank);
  for (size_t i = 0; i < shape.rank; i++) {
    if (shape.dims[i] > INT32_MAX) return false;
    sizes[i] = shape.dims[i] == HOLM_DYNAMIC ? unknown : (int32_t)shape.dims[i];
  }
  record->cells[slot] = cell_of(sizes, shape.rank);
  return true;
}

static bool set_shape(const Scope *scope, Record *tensor, HolmShape shape) {
  bool is_dynamic = false;
  for (size_t i = 0; i < shape.rank; i++)
    is_dynamic |= shape.dims[i] == HOLM_DYNAMIC;
  return set_sizes(scope, tensor, TENSOR_SHAPE, shape, 1) &&
         (!is_dynamic ||
          set_sizes(scope, tensor, TENSOR_SHAPE_SIGNATURE, shape, -1));
}

// Sets a vector to every `step`th element of a constant, from `first` on.
static void set_floats(const Scope *scope, Record *record, int slot,
                       const HolmAttr *values, size_t first, size_t step) {
  size_t count = holm_attr_num_elements(values) / step;
  float *floats = HOLM_NEW(scope->arena, float, count);
  for (size_t i = 0; i < count; i++)
    floats[i] = (float)holm_attr_double_at(values, first + i * step);
  record->cells[slot] = cell_of(floats, count);
}

static void set_float(const Scope *scope, Record *record, int slot,
                      const HolmAttr *value) {
  float *number = HOLM_NEW(scope->arena, float, 1);
  *number = (float)holm_attr_as_double(value);
  record->cells[slot] = cell_of(number, 1);
}

static Record *quantization_of(const Scope *scope, const HolmType *element) {
  Record *record = record_of(scope->arena, TABLE_QUANTIZATION_PARAMETERS);
  if (holm_type_is(element, HOLM_QUANT_UNIFORM)) {
    const HolmAttr *points = holm_quant_param(element, HOLM_QUANT_ZERO_POINTS);
    set_floats(scope, record, QUANTIZATION_PARAMETERS_SCALE,
               holm_quant_param(element, HOLM_QUANT_SCALES), 0, 1);
    record->cells[QUANTIZATION_PARAMETERS_ZERO_POINT] =
        cell_of(holm_attr_bytes(points).data, holm_attr_num_elements(points));
    record_set_int(
        record, QUANTIZATION_PARAMETERS_QUANTIZED_DIMENSION,
        (int32_t)holm_attr_as_int(holm_quant_param(element, HOLM_QUANT_AXIS)));
  } else if (holm_type_is(element, HOLM_QUANT_CALIBRATED)) {
    set_float(scope, record, QUANTIZATION_PARAMETERS_MIN,
              holm_quant_param(element, HOLM_QUANT_MIN));
    set_float(scope, record, QUANTIZATION_PARAMETERS_MAX,
              holm_quant_param(element, HOLM_QUANT_MAX));
  }
  return record;
}

static bool set_subtypes(const Scope *scope, Record *tensor,
                         HolmAttrList types) {
  Records subtypes = {0};
  for (size_t i = 0; i < types.size; i++) {
    const HolmType *type = holm_attr_type(types.data[i]);
    int code = tensor_code_of_element(holm_type_element(type));
    Record *subtype = record_of(scope->arena, TABLE_VARIANT_SUB_TYPE);
    record_set_int(subtype, VARIANT_SUB_TYPE_TYPE, code);
    record_set_int(subtype, VARIANT_SUB_TYPE_HAS_RANK,
                   !holm_type_shape(type).is_unranked);
    if (code < 0 || !set_sizes(scope, subtype, VARIANT_SUB_TYPE_SHAPE,
                               holm_type_shape(type), -1))
      return false;
    HOLM_PUSH(scope->arena, &subtypes, subtype);
  }
  if (subtypes.size) RECORD_SET_LIST(tensor, TENSOR_VARIANT_TENSORS, subtypes);
  return true;
}

static Record *tensor_with_shape(const Scope *scope, const HolmOp *op,
                                 const HolmType *type, HolmShape shape) {
  const HolmType *element = holm_type_element(type);
  int code = holm_type_is_tensor(type) ? tensor_code_of_element(element) : -1;
  Record *tensor = record_of(scope->arena, TABLE_TENSOR);
  if (code < 0 || !set_shape(scope, tensor, shape) ||
      (code == TYPE_VARIANT &&
       !set_subtypes(scope, tensor, holm_type_params(element)))) {
    holm_op_error(
        op,
        "has the type %s, but a model holds only tensors, with sizes below "
        "2^31, at most %d dimensions, and elements that TFLite has",
        holm_type_text(type), MAX_RANK);
    return NULL;
  }
  record_set_int(tensor, TENSOR_TYPE, code);
  record_set_int(tensor, TENSOR_HAS_RANK, !holm_type_shape(type).is_unranked);
  record_set_child(tensor, TENSOR_QUANTIZATION,
                   quantization_of(scope, element));
  return tensor;
}

Record *tensor_of_type(const Scope *scope, const HolmOp *op,
                       const HolmType *type) {
  return tensor_with_shape(scope, op, type, holm_type_shape(type));
}

Record *tensor_of_value(const Scope *scope, const HolmOp *op,
                        const HolmValue *value) {
  const HolmType *type = holm_value_type(value);
  if (!holm_tfl_is_constant(op)) return tensor_of_type(scope, op, type);
  // The result of a constant may say less than its value does.
  const HolmType *value_type = holm_attr_type(holm_op_attr(op, "value"));
  bool is_vague =
      value_type && holm_shape_num_elements(holm_type_shape(type)) < 0;
  Record *tensor = tensor_with_shape(
      scope, op, type, holm_type_shape(is_vague ? value_type : type));
  if (!tensor) return NULL;
  record_set_int(tensor, TENSOR_IS_VARIABLE,
                 !!holm_op_attr(op, HOLM_TFL_IS_VARIABLE_ATTR));
  const HolmAttr *sparsity = holm_op_attr(op, "s_param");
  if (!holm_attr_is(sparsity, HOLM_TFL_SPARSITY)) return tensor;
  record_set_child(tensor, TENSOR_SPARSITY,
                   sparsity_of_attr(scope->arena, sparsity));
  return tensor;
}

void tensor_set_range(const Scope *scope, Record *tensor,
                      const HolmOp *statistics) {
  Record *quantization = record_child(tensor, TENSOR_QUANTIZATION);
  if (tensor_is_quantized(tensor)) return;
  const HolmAttr *pairs = holm_op_attr(statistics, "axisStats");
  if (pairs) {
    record_set_int(quantization, QUANTIZATION_PARAMETERS_QUANTIZED_DIMENSION,
                   (int32_t)holm_attr_as_int(holm_op_attr(statistics, "axis")));
  } else {
    pairs = holm_op_attr(statistics, "layerStats");
  }
  set_floats(scope, quantization, QUANTIZATION_PARAMETERS_MIN, pairs, 0, 2);
  set_floats(scope, quantization, QUANTIZATION_PARAMETERS_MAX, pairs, 1, 2);
}
