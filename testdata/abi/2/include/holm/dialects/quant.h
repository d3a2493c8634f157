// The quant dialect: element types that stand for real numbers.

#ifndef HOLM_DIALECTS_QUANT_H_
#define HOLM_DIALECTS_QUANT_H_

#include "holm/plugin.h"

// The names of its types.
#define HOLM_QUANT_ANY "quant.any"
#define HOLM_QUANT_CALIBRATED "quant.calibrated"
#define HOLM_QUANT_UNIFORM "quant.uniform"

// The positions of their parameters. One that a type lacks is `unit`.
typedef enum HolmQuantParam {
  HOLM_QUANT_EXPRESSED,  // The float type that it stands for.
  HOLM_QUANT_STORAGE,    // A signless integer type if signed, else unsigned.
  HOLM_QUANT_MIN,        // i64, or for a calibrated type f64.
  HOLM_QUANT_MAX,
  HOLM_QUANT_AXIS,         // i64, if there is a scale for each index along it.
  HOLM_QUANT_SCALES,       // array<f64>
  HOLM_QUANT_ZERO_POINTS,  // array<i64>
  HOLM_QUANT_NUM_PARAMS,
} HolmQuantParam;

// One parameter of a quantized type, or NULL if it lacks it.
static inline const HolmAttr *holm_quant_param(const HolmType *type,
                                               HolmQuantParam param) {
  HolmAttrList params = holm_type_params(type);
  const HolmAttr *value =
      (size_t)param < params.size ? params.data[param] : NULL;
  return holm_attr_kind(value) == HOLM_ATTR_UNIT ? NULL : value;
}

#endif  // HOLM_DIALECTS_QUANT_H_
