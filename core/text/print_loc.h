// Locations, and the aliases that stand for them.
//
// The aliases are numbered before any is printed, so the printer runs twice:
// once to collect them, with its output dropped, and once to print.

#ifndef HOLM_CORE_TEXT_PRINT_LOC_H_
#define HOLM_CORE_TEXT_PRINT_LOC_H_

#include "core/text/output.h"

HOLM_BEGIN_DECLS

typedef struct HolmLocAliases HolmLocAliases;

// Returns a set that collects each location that is printed with it.
HolmLocAliases *holm_loc_aliases_create(HolmArena *arena);

// Ends the collecting, and numbers the aliases.
void holm_loc_aliases_number(HolmLocAliases *aliases);

// Prints the definitions that must precede the ops, or the others.
void holm_print_aliases(HolmPrinter *printer, bool before_ops);

// Notes the location of an op that is about to be printed.
void holm_collect_op_loc(HolmPrinter *printer, HolmLoc loc);

// Each prints ` loc(...)`.
void holm_print_op_loc(HolmPrinter *printer, HolmLoc loc);
void holm_print_arg_loc(HolmPrinter *printer, HolmLoc loc);

void holm_print_loc_attr(HolmPrinter *printer, const HolmAttr *attr);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_PRINT_LOC_H_
