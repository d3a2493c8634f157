// From a .tflite file to a module.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_IMPORT_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_IMPORT_H_

#include "holm/plugin.h"

typedef struct ImportOptions {
  // Keep in attributes whatever else would be lost. Without this the module is
  // TensorFlow's, and the other options apply.
  bool is_lossless;
  bool is_as_tensorflow;  // 64-bit quantized constants get narrower types.
  bool uses_external_constants;
  bool prunes;  // Leave out the operators that no output needs.
  // Names of tensors, to take the place of an entry point's own.
  HolmAttrList inputs;
  HolmAttrList outputs;
} ImportOptions;

// Returns NULL after an error. The module borrows its weights from the source.
HolmOp *tflite_import(HolmSource *source, const ImportOptions *options);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_IMPORT_H_
