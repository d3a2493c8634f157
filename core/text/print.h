// The printer's entry.

#ifndef HOLM_CORE_TEXT_PRINT_H_
#define HOLM_CORE_TEXT_PRINT_H_

#include "holm/text.h"

HOLM_BEGIN_DECLS

// As holm_write_text, for an op that verifies or is printed generically.
bool holm_print_top_level(const HolmOp *op, HolmPrintOptions options,
                          HolmSink sink);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_PRINT_H_
