// Printing a long block with several threads.

#ifndef HOLM_CORE_TEXT_PRINT_PARALLEL_H_
#define HOLM_CORE_TEXT_PRINT_PARALLEL_H_

#include "core/text/output.h"

HOLM_BEGIN_DECLS

// Prints the ops of a long block. Returns false, having printed nothing, if
// there are no threads to help.
bool holm_print_long_block(HolmPrinter *printer, const HolmBlock *block);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_PRINT_PARALLEL_H_
