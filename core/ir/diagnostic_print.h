// Printing a diagnostic on a terminal.

#ifndef HOLM_CORE_IR_DIAGNOSTIC_PRINT_H_
#define HOLM_CORE_IR_DIAGNOSTIC_PRINT_H_

#include "holm/diagnostic.h"

HOLM_BEGIN_DECLS

// As holm_diagnostic_print, with the escape codes of colours.
void holm_diagnostic_print_in_color(void *stream,
                                    const HolmDiagnostic *diagnostic);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_DIAGNOSTIC_PRINT_H_
