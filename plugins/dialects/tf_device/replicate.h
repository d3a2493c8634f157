// The hooks of tf_device.replicate.

#ifndef HOLM_PLUGINS_DIALECTS_TF_DEVICE_REPLICATE_H_
#define HOLM_PLUGINS_DIALECTS_TF_DEVICE_REPLICATE_H_

#include "holm/dialects/tf_device.h"

bool replicate_parse(HolmParser *parser);
void replicate_print(HolmPrinter *printer, const HolmOp *op);
bool replicate_verify(const HolmOp *op);
bool replicate_verify_results(const HolmOp *op);
bool replicate_fits(const HolmOp *op);

#endif  // HOLM_PLUGINS_DIALECTS_TF_DEVICE_REPLICATE_H_
