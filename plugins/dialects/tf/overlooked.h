// The faults that TensorFlow's own reader of text does not look for. Text that
// is written for it is apt to have them, so they get a note and no warning.

#ifndef HOLM_PLUGINS_DIALECTS_TF_OVERLOOKED_H_
#define HOLM_PLUGINS_DIALECTS_TF_OVERLOOKED_H_

#include "holm/interfaces/infer.h"

// What about an op is ill-typed, in the order that they are checked.
typedef enum TfFault {
  TF_FAULT_NONE,
  TF_FAULT_ELEMENTS,
  TF_FAULT_ATTRS,
  TF_FAULT_OPERAND_SHAPES,
  TF_FAULT_RESULT_SHAPES,
} TfFault;

bool tf_fault_is_overlooked(TfFault fault, const HolmInference *in);

#endif  // HOLM_PLUGINS_DIALECTS_TF_OVERLOOKED_H_
