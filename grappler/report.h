// Diagnostics on standard error. TensorFlow brings many graphs, and each of
// them more than once, so an error or a warning is printed only the first time.

#ifndef HOLM_GRAPPLER_REPORT_H_
#define HOLM_GRAPPLER_REPORT_H_

#include "holm/holm.h"

// The diagnostics about one graph. It starts zeroed.
typedef struct Report {
  bool is_printing;  // The latest was printed, and so are the notes on it.
  bool has_printed_error;
} Report;

// A HolmDiagnosticHandler for a Report. Any thread may call it.
void report_diagnostic(void *report, const HolmDiagnostic *diagnostic);

#endif  // HOLM_GRAPPLER_REPORT_H_
