// From a module to a .tflite file.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_EXPORT_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_EXPORT_H_

#include "plugins/formats/tflite/encode.h"

typedef struct ExportOptions {
  // A model that is too large for it, or that had offsets, gets offsets.
  Layout layout;
  // The module must be in a model's form already, and its control edges are
  // written even beside Flex operators.
  bool is_as_tensorflow;
  bool has_flags;  // Whether the user chose what follows.
  bool refuses_builtins;
  // What may become of an op of the tf dialect.
  bool allows_flex_ops;
  bool allows_custom_ops;
  bool strips_names;
  bool keeps_locations;
  bool repeats_constants;  // Equal constants do not share a buffer.
} ExportOptions;

// Leaves the module as it is. Returns false if the sink did, or after an error.
bool tflite_export(const HolmOp *module, const ExportOptions *options,
                   HolmSink sink);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_EXPORT_H_
