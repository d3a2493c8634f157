// The names that values and blocks get in printed text.
//
// A region names all of its own values before any region inside it does. In the
// ordinary form, sibling regions then go on from the same counters. In the
// generic form each value of the whole text has a number of its own.

#ifndef HOLM_CORE_TEXT_NAMES_H_
#define HOLM_CORE_TEXT_NAMES_H_

#include "core/text/output.h"

HOLM_BEGIN_DECLS

typedef struct HolmNames HolmNames;

// Starts the names for printing `root`.
HolmNames *holm_names_create(HolmArena *arena, const HolmOp *root,
                             bool is_generic);

// Returns names that go on from `outer`, for another thread and some of the ops
// in the current region. They are good until `outer` is used again.
HolmNames *holm_names_fork(HolmArena *arena, const HolmNames *outer);

void holm_names_enter(HolmNames *names, const HolmRegion *region);
void holm_names_leave(HolmNames *names);

// Names the entry arguments of an op's regions as entering them will, since a
// custom form may print those first.
void holm_names_preview_args(HolmNames *names, const HolmOp *op);

// Prints `%a, %b:2 = `, or nothing for an op without results.
void holm_print_result_names(HolmPrinter *printer, const HolmOp *op);

// Prints the comment that lists the blocks which branch to `block`.
void holm_print_predecessors(HolmPrinter *printer, const HolmBlock *block);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_NAMES_H_
