// Has a worker print runs of ops from a long block into buffers. Only the main
// thread calls the sink.

#ifndef HOLM_CORE_TEXT_PRINT_AHEAD_H_
#define HOLM_CORE_TEXT_PRINT_AHEAD_H_

#include "core/text/output.h"

HOLM_BEGIN_DECLS

// Called before a region that starts with a long block is named, so that the
// worker can name it at the same time.
void holm_print_announce_region(HolmPrinter *printer, const HolmRegion *region);

// Prints the ops of a long block, or returns false if no worker can help.
bool holm_print_shared_block(HolmPrinter *printer, const HolmBlock *block);

void holm_print_stop_worker(HolmPrinter *printer);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_PRINT_AHEAD_H_
