// The printer's entry.

#ifndef HOLM_CORE_TEXT_PRINT_H_
#define HOLM_CORE_TEXT_PRINT_H_

#include "holm/text.h"

HOLM_BEGIN_DECLS

// As holm_write_text, for an op that verifies or is printed generically.
bool holm_print_top_level(const HolmOp *op, HolmPrintOptions options,
                          HolmSink sink);

// Sets up a printer for `root` and the ops in it. It has yet to get its buffer,
// its names and any aliases.
void holm_printer_init(HolmPrinter *printer, HolmArena *arena,
                       const HolmOp *root, HolmPrintOptions options,
                       HolmSink sink);

// Prints an op and the end of its line.
void holm_print_op(HolmPrinter *printer, const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_PRINT_H_
