#include "plugins/passes/lite/to_tf/quantized.h"

#include "holm/dialects/func.h"
#include "holm/dialects/quant.h"

static const HolmAttr *param_of(const HolmType *type, HolmQuantParam param) {
  const HolmType *element = holm_type_element(type);
  return holm_type_is(element, HOLM_QUANT_UNIFORM)
             ? holm_quant_param(element, param)
             : NULL;
}

static const HolmType *with_elements(const HolmType *type,
                                     HolmQuantParam param) {
  const HolmAttr *element = param_of(type, param);
  return element
             ? holm_type_tensor(holm_attr_type(element), holm_type_shape(type))
             : type;
}

const HolmType *expressed_type(const HolmType *type) {
  return with_elements(type, HOLM_QUANT_EXPRESSED);
}

const HolmType *storage_type(const HolmType *type) {
  return with_elements(type, HOLM_QUANT_STORAGE);
}

// The scales or the zero points, in a shape that broadcasts along their axis.
static HolmValue *build_factors(HolmBuilder *builder, const HolmType *type,
                                HolmQuantParam param) {
  const HolmAttr *values = param_of(type, param);
  const HolmAttr *axis = param_of(type, HOLM_QUANT_AXIS);
  int64_t rank = (int64_t)holm_type_shape(type).rank;
  int64_t *dims;
  HolmShape shape =
      holm_shape_create(builder->arena,
                        axis && holm_attr_as_int(axis) < rank
                            ? (size_t)(rank - holm_attr_as_int(axis))
                            : 1,
                        &dims);
  for (size_t i = 0; i < shape.rank; i++)
    dims[i] = i ? 1 : (int64_t)holm_attr_num_elements(values);
  HolmTensor tensor;
  holm_tensor_describe(holm_type_element(expressed_type(type)),
                       axis ? shape : HOLM_SCALAR, &tensor);
  holm_tensor_allocate(builder->arena, &tensor);
  for (size_t i = 0; i < tensor.count; i++)
    holm_tensor_set_real(&tensor, i,
                         param == HOLM_QUANT_SCALES
                             ? holm_attr_double_at(values, i)
                             : (double)holm_attr_int_at(values, i));
  return holm_build_constant(builder, holm_tensor_to_attr(&tensor));
}

HolmValue *dequantize(HolmBuilder *builder, HolmValue *value) {
  const HolmType *type = holm_value_type(value);
  if (expressed_type(type) == type) return value;
  HolmValue *steps = HOLM_TF(
      builder, "Sub", holm_build_cast(builder, value, expressed_type(type)),
      build_factors(builder, type, HOLM_QUANT_ZERO_POINTS));
  return HOLM_TF(builder, "Mul", steps,
                 build_factors(builder, type, HOLM_QUANT_SCALES));
}

static HolmValue *build_limit(HolmBuilder *builder, const HolmType *type,
                              HolmQuantParam param) {
  return holm_build_splat(builder, holm_type_element(expressed_type(type)),
                          HOLM_SCALAR,
                          (double)holm_attr_as_int(param_of(type, param)));
}

HolmValue *quantize(HolmBuilder *builder, HolmValue *reals,
                    const HolmType *type) {
  if (storage_type(type) == type) return reals;
  HolmValue *x = HOLM_TF(builder, "RealDiv", reals,
                         build_factors(builder, type, HOLM_QUANT_SCALES));
  x = HOLM_TF(builder, "Round", x);
  x = HOLM_TF(builder, "AddV2", x,
              build_factors(builder, type, HOLM_QUANT_ZERO_POINTS));
  x = HOLM_TF(builder, "Maximum", x,
              build_limit(builder, type, HOLM_QUANT_MIN));
  x = HOLM_TF(builder, "Minimum", x,
              build_limit(builder, type, HOLM_QUANT_MAX));
  return holm_build_cast(builder, x, storage_type(type));
}

static void store(HolmValue *value) {
  holm_value_set_type(value, storage_type(holm_value_type(value)));
}

static HolmTypeList storage_types(HolmArena *arena, HolmTypeList types) {
  HolmTypeList stored = {0};
  for (size_t i = 0; i < types.size; i++)
    HOLM_PUSH(arena, &stored, storage_type(types.data[i]));
  return stored;
}

void store_quantized_values(HolmArena *arena, HolmOp *module) {
  HOLM_WALK (op, module) {
    for (size_t i = 0; i < holm_op_num_results(op); i++)
      store(holm_op_result(op, i));
    for (size_t i = 0; i < holm_op_num_regions(op); i++) {
      HOLM_FOR_BLOCKS (block, holm_op_region(op, i)) {
        for (size_t j = 0; j < holm_block_num_args(block); j++)
          store(holm_block_arg(block, j));
      }
    }
    if (!holm_op_is(op, HOLM_FUNC)) continue;
    const HolmType *type = holm_func_type(op);
    holm_func_set_type(
        op, holm_type_function(holm_op_context(op),
                               storage_types(arena, holm_type_inputs(type)),
                               storage_types(arena, holm_type_results(type))));
  }
}
