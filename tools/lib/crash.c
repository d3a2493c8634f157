// Nothing is certain after a crash, so the steps go from the safest to the
// boldest. A second crash just ends the process, and so does a wait for a lock
// that the first left held.

#include "tools/lib/crash.h"

#include <dlfcn.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

#include "core/support/strings.h"
#include "tools/lib/progress.h"

enum { SPARE_STACK_SIZE = 256 << 10, MAX_FRAMES = 256, SECONDS_TO_REPORT = 60 };

// NULL unless a sanitizer is in the process.
// NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*,readability-identifier-naming)
__attribute__((weak)) void __sanitizer_set_death_callback(void (*call)(void));

static const struct {
  int number;
  const char *cause;
} FATAL_SIGNALS[] = {
    {SIGSEGV, "a bad memory access or a stack overflow (SIGSEGV)"},
    {SIGBUS, "a bad memory access (SIGBUS)"},
    {SIGABRT, "an abort (SIGABRT)"},
    {SIGFPE, "an arithmetic fault (SIGFPE)"},
    {SIGILL, "an illegal instruction (SIGILL)"},
    {SIGTRAP, "a trap (SIGTRAP)"},
    {SIGSYS, "a forbidden system call (SIGSYS)"},
    {SIGXCPU, "the limit on processor time (SIGXCPU)"},
};

typedef struct Deferred {
  struct Deferred *older;
  void (*action)(void *data);
  void *data;
} Deferred;

// A signal handler takes no argument of ours.
static struct {
  Tool *tool;
  pid_t process;  // 0 unless it is watched. A plugin may fork another.
  Deferred *latest;
  char spare_stack[SPARE_STACK_SIZE];
} watch;

static void forget(void *deferred) {
  Deferred **link = &watch.latest;
  while (*link != deferred) link = &(*link)->older;
  *link = (*link)->older;
}

void crash_defer(HolmArena *arena, void (*action)(void *data), void *data) {
  Deferred *deferred = HOLM_NEW(arena, Deferred, 1);
  *deferred = (Deferred){watch.latest, action, data};
  watch.latest = deferred;
  holm_arena_defer(arena, forget, deferred);
}

void crash_print(Tool *tool, HolmSeverity severity, const char *format, ...) {
  char message[2 * PATH_MAX];
  va_list args;
  va_start(args, format);
  vsnprintf(message, sizeof message, format, args);
  va_end(args);
  tool_print_diagnostic(
      tool, &(HolmDiagnostic){.severity = severity, .message = message});
}

// The path of the plugin whose code is at `address`, or NULL.
static const char *plugin_at(const void *address) {
  Dl_info info;
  if (!dladdr(address, &info)) return NULL;
  const HolmContext *context = watch.tool->context;
  for (size_t i = 0; i < holm_context_num_plugins(context); i++) {
    // The loader may have put the working directory before the path.
    const char *library = holm_context_plugin(context, i)->library;
    if (library && holm_str_ends_with(holm_str(info.dli_fname), library))
      return library;
  }
  return NULL;
}

typedef struct Search {
  size_t num_frames;
  const char *library;
} Search;

static _Unwind_Reason_Code look_at_frame(struct _Unwind_Context *frame,
                                         void *user) {
  Search *search = user;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  search->library = plugin_at((const void *)_Unwind_GetIP(frame));
  return search->library || ++search->num_frames == MAX_FRAMES
             ? _URC_END_OF_STACK
             : _URC_NO_REASON;
}

// A pass also runs the code of dialects and analyses, and so does the core.
static void name_innermost_plugin(Tool *tool) {
  Search search = {0};
  _Unwind_Backtrace(look_at_frame, &search);
  if (search.library && search.library != tool->activity.library)
    crash_print(tool, HOLM_NOTE, "the innermost plugin on the stack is %s",
                search.library);
}

static void give_up(int number) {
  (void)number;
  _exit(EXIT_BAD_INPUT);
}

// Returns false if this process is not watched, or is reporting already.
static bool report(const char *cause) {
  if (watch.process != getpid()) return false;
  watch.process = 0;
  signal(SIGALRM, give_up);
  alarm(SECONDS_TO_REPORT);
  Tool *tool = watch.tool;
  Activity activity = tool->activity;
  progress_stop();
  crash_print(
      tool, HOLM_ERROR, "crashed%s%s%s%s: %s", activity.text ? " while " : "",
      activity.text ? activity.text : "", activity.symbol ? " on @" : "",
      activity.symbol ? activity.symbol : "", cause);
  if (activity.library)
    crash_print(tool, HOLM_NOTE, "that code is from %s", activity.library);
  for (const Deferred *next = watch.latest; next; next = next->older)
    next->action(next->data);
  name_innermost_plugin(tool);
  return true;
}

static void on_signal(int number) {
  size_t row = 0;
  while (FATAL_SIGNALS[row].number != number) row++;
  report(FATAL_SIGNALS[row].cause);
  _exit(EXIT_BAD_INPUT);
}

// Otherwise a plugin could end the run without output, and with status 0.
static void on_exit_call(void) {
  if (report("a call of exit")) _exit(EXIT_BAD_INPUT);
}

static void on_sanitizer_death(void) { report("a sanitizer's finding"); }

// A handler for a stack overflow needs a stack of its own.
static void provide_spare_stack(void) {
  stack_t stack;
  if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE)) return;
  stack = (stack_t){.ss_sp = watch.spare_stack, .ss_size = SPARE_STACK_SIZE};
  sigaltstack(&stack, NULL);
}

// A sanitizer's handler stays.
static void catch_signal(int number) {
  struct sigaction action;
  if (sigaction(number, NULL, &action) != 0 ||
      (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN))
    return;
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK | SA_NODEFER;
  sigaction(number, &action, NULL);
}

void crash_watch(Tool *tool) {
  if (holm_str_is(holm_str_or_empty(getenv("HOLM_CATCH_CRASHES")), "0")) return;
  watch.tool = tool;
  watch.process = getpid();
  provide_spare_stack();
  for (size_t i = 0; i < HOLM_COUNT(FATAL_SIGNALS); i++)
    catch_signal(FATAL_SIGNALS[i].number);
  atexit(on_exit_call);
  if (__sanitizer_set_death_callback)
    __sanitizer_set_death_callback(on_sanitizer_death);
}

void crash_unwatch(void) { watch.process = 0; }
