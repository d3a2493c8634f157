// Between quantized tensors and the reals that they stand for.

#ifndef HOLM_PLUGINS_PASSES_LITE_TO_TF_QUANTIZED_H_
#define HOLM_PLUGINS_PASSES_LITE_TO_TF_QUANTIZED_H_

#include "holm/sdk/builder.h"

// The type of a tensor's reals, and that of its integers. One that is not
// quantized is both.
const HolmType *expressed_type(const HolmType *type);
const HolmType *storage_type(const HolmType *type);

// Each returns a value that is not quantized as it is.
HolmValue *dequantize(HolmBuilder *builder, HolmValue *value);
HolmValue *quantize(HolmBuilder *builder, HolmValue *reals,
                    const HolmType *type);

// Gives every value and function in `module` its storage types.
void store_quantized_values(HolmArena *arena, HolmOp *module);

#endif  // HOLM_PLUGINS_PASSES_LITE_TO_TF_QUANTIZED_H_
