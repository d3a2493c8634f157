// Finding the op where two versions of a module first part ways.

#ifndef HOLM_VERIFY_RESULTS_ORIGIN_H_
#define HOLM_VERIFY_RESULTS_ORIGIN_H_

#include "plugins/instruments/verify_results/trials.h"

// Runs the first `num_calls` of a trial again, and adds a note at the first op
// whose result differs from that of the op which had its location.
void note_origin(const Trial *trial, HolmMachineOptions options,
                 size_t num_calls, double scale);

#endif  // HOLM_VERIFY_RESULTS_ORIGIN_H_
