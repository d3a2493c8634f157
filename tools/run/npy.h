// NumPy's .npy files.

#ifndef HOLM_TOOLS_RUN_NPY_H_
#define HOLM_TOOLS_RUN_NPY_H_

#include "holm/sdk/tensor.h"

// Reads an array as a tensor of `element`, to which numbers are converted if
// they fit. Returns false after a diagnostic.
bool npy_read(HolmArena *arena, const HolmSource *source,
              const HolmType *element, HolmTensor *tensor);

// The bytes of a file. NumPy has no bfloat16, so those become floats.
HolmStr npy_write(HolmArena *arena, const HolmTensor *tensor);

#endif  // HOLM_TOOLS_RUN_NPY_H_
