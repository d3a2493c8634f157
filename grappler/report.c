#include "grappler/report.h"

#include <pthread.h>
#include <stdio.h>

#include "holm/strings.h"

// After so many, no more are printed.
enum { MAX_MESSAGES = 100 };

// The process has one standard error.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static HolmArena *arena;
static HolmNameList printed;

static bool remember(const char *message) {
  if (printed.size == MAX_MESSAGES || holm_names_contain(printed, message))
    return false;
  if (!arena) arena = holm_arena_create();
  HOLM_PUSH(arena, &printed, holm_arena_copy(arena, holm_str(message)));
  return true;
}

void report_diagnostic(void *report, const HolmDiagnostic *diagnostic) {
  Report *self = report;
  HolmSeverity severity = diagnostic->severity;
  pthread_mutex_lock(&lock);
  if (severity != HOLM_SEVERITY_NOTE) {
    self->is_printing =
        severity == HOLM_SEVERITY_REMARK || remember(diagnostic->message);
  }
  if (self->is_printing) {
    self->has_printed_error |= severity == HOLM_SEVERITY_ERROR;
    fputs("holm: ", stderr);
    holm_diagnostic_print(stderr, diagnostic);
  }
  pthread_mutex_unlock(&lock);
}
