// Diagnostics. Holm prints nothing itself: each goes to the context's handler.

#ifndef HOLM_DIAGNOSTIC_H_
#define HOLM_DIAGNOSTIC_H_

#include "holm/base.h"
#include "holm/location.h"

HOLM_BEGIN_DECLS

// How much a diagnostic matters. A note adds to the diagnostic before it.
typedef enum HolmSeverity {
  HOLM_SEVERITY_ERROR,
  HOLM_SEVERITY_WARNING,
  HOLM_SEVERITY_REMARK,
  HOLM_SEVERITY_NOTE,
} HolmSeverity;

// One diagnostic, valid only while the handler runs.
// Only the core makes one, as it may gain fields.
typedef struct HolmDiagnostic {
  HolmSeverity severity;
  const char *message;
  HolmLoc loc;
  HolmStr file;         // Empty if the location holds no place in a file.
  uint32_t line;        // 0 if it concerns the file as a whole.
  uint32_t column;      // In bytes, from 1.
  HolmStr source_line;  // Empty if the context has not read that line.
  HolmStr label;        // The location's name, such as a graph node's, if any.
} HolmDiagnostic;

// Receives the diagnostics of a context.
typedef void (*HolmDiagnosticHandler)(void *user,
                                      const HolmDiagnostic *diagnostic);

// Sets the handler. With NULL, as at first, diagnostics are dropped.
HOLM_API void holm_context_on_diagnostic(HolmContext *context,
                                         HolmDiagnosticHandler handler,
                                         void *user);

// A handler that prints `FILE:LINE:COLUMN: error: ...`, the source line and a
// caret. `stream` is a FILE *.
HOLM_API void holm_diagnostic_print(void *stream,
                                    const HolmDiagnostic *diagnostic);

// As holm_diagnostic_print, with the escape codes of colours.
HOLM_API void holm_diagnostic_print_in_color(void *stream,
                                             const HolmDiagnostic *diagnostic);

// Returns "error", "warning", "remark" or "note".
HOLM_API const char *holm_severity_name(HolmSeverity severity);

// Reports a diagnostic.
HOLM_API void holm_report(HolmContext *context, HolmSeverity severity,
                          HolmLoc loc, const char *format, ...) HOLM_PRINTF(4);

// Reports an error and returns false.
HOLM_API bool holm_error(HolmContext *context, HolmLoc loc, const char *format,
                         ...) HOLM_PRINTF(3);

// Reports an error about a file as a whole, and returns false.
HOLM_API bool holm_file_error(HolmContext *context, const char *path,
                              const char *format, ...) HOLM_PRINTF(3);

// Reports an error at `op` and returns false. The message follows the op's
// name, so start it with a verb.
HOLM_API bool holm_op_error(const HolmOp *op, const char *format, ...)
    HOLM_PRINTF(2);

HOLM_END_DECLS

#endif  // HOLM_DIAGNOSTIC_H_
