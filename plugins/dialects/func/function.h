// The hooks of func.func.

#ifndef HOLM_PLUGINS_DIALECTS_FUNC_FUNCTION_H_
#define HOLM_PLUGINS_DIALECTS_FUNC_FUNCTION_H_

#include "holm/dialects/func.h"

bool function_parse(HolmParser *parser);
void function_print(HolmPrinter *printer, const HolmOp *func);
bool function_verify(const HolmOp *func);

#endif  // HOLM_PLUGINS_DIALECTS_FUNC_FUNCTION_H_
