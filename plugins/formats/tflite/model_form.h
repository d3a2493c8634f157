// Brings a module in any form to the one that a model can hold.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_MODEL_FORM_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_MODEL_FORM_H_

#include "holm/plugin.h"

// Whether model_form_create would have nothing to change.
bool model_form_holds(const HolmOp *module);

// Returns a copy in that form, for the caller to erase, or NULL after an error.
HolmOp *model_form_create(const HolmOp *module);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_MODEL_FORM_H_
