// A report may wait for a lock that the interrupted code holds, so an alarm
// bounds it.

#include "tools/lib/bail.h"

#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "holm/pipeline.h"
#include "holm/symbol.h"
#include "tools/lib/progress.h"

enum { SECONDS_TO_REPORT = 60 };

typedef struct Deferred {
  struct Deferred *older;
  BailOccasion occasion;
  void (*action)(void *data);
  void *data;
} Deferred;

// A signal handler takes no argument of ours.
static struct {
  Tool *tool;
  pid_t process;
  _Atomic pid_t reporter;  // The thread that has begun, or 0.
  Deferred *_Atomic latest;
} watch;

void bail_watch(Tool *tool) {
  watch.tool = tool;
  watch.process = getpid();
}

static void forget(void *data) {
  const Deferred *deferred = data;
  if (watch.latest == deferred) {
    watch.latest = deferred->older;
    return;
  }
  Deferred *newer = watch.latest;
  while (newer->older != deferred) newer = newer->older;
  newer->older = deferred->older;
}

void bail_defer(HolmArena *arena, BailOccasion occasion,
                void (*action)(void *data), void *data) {
  Deferred *deferred = HOLM_NEW(arena, Deferred, 1);
  *deferred = (Deferred){watch.latest, occasion, action, data};
  watch.latest = deferred;
  holm_arena_defer(arena, forget, deferred);
}

Tool *bail_tool(void) { return watch.process == getpid() ? watch.tool : NULL; }

static void give_up(int number) {
  (void)number;
  _exit(EXIT_BAD_INPUT);
}

Tool *bail_begin(void) {
  if (!bail_tool()) return NULL;
  pid_t reporter = 0;
  if (!atomic_compare_exchange_strong(&watch.reporter, &reporter, gettid())) {
    if (reporter == gettid()) return NULL;
    for (;;) pause();
  }
  signal(SIGALRM, give_up);
  alarm(SECONDS_TO_REPORT);
  progress_stop();
  return watch.tool;
}

void bail_run_actions(BailOccasion occasion) {
  for (const Deferred *next = watch.latest; next; next = next->older) {
    if (next->occasion == BAIL_ALWAYS || next->occasion == occasion)
      next->action(next->data);
  }
}

// The tool is not told of each function while a pass runs on several at once.
static const char *symbol_of_thread(const Tool *tool) {
  const HolmOp *op = holm_context_anchor(tool->context);
  const HolmAttr *name = op ? holm_symbol_name(op) : NULL;
  return name ? holm_attr_as_str(name).data : NULL;
}

void bail_report(Tool *tool, const char *event, const char *cause) {
  Activity activity = tool->activity;
  if (!activity.symbol) activity.symbol = symbol_of_thread(tool);
  bail_print(tool, HOLM_SEVERITY_ERROR, "%s%s%s%s%s%s%s", event,
             activity.text ? " while " : "", activity.text ? activity.text : "",
             activity.symbol ? " on @" : "",
             activity.symbol ? activity.symbol : "", cause ? ": " : "",
             cause ? cause : "");
}

void bail_print(Tool *tool, HolmSeverity severity, const char *format, ...) {
  char message[2 * PATH_MAX];
  va_list args;
  va_start(args, format);
  vsnprintf(message, sizeof message, format, args);
  va_end(args);
  tool_print_diagnostic(
      tool, &(HolmDiagnostic){.severity = severity, .message = message});
}
