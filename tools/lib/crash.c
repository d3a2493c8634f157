// Nothing is certain after a crash, so the steps go from the safest to the
// boldest. A second crash just ends the process.

#include "tools/lib/crash.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

#include "holm/strings.h"
#include "tools/lib/bail.h"

enum { SPARE_STACK_SIZE = 256 << 10, MAX_FRAMES = 256, MAX_THREADS = 64 };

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

// The path of the plugin whose code is at `address`, or NULL.
static const char *plugin_at(const void *address) {
  Dl_info info;
  if (!dladdr(address, &info)) return NULL;
  const HolmContext *context = bail_tool()->context;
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
    bail_print(tool, HOLM_SEVERITY_NOTE,
               "the innermost plugin on the stack is %s", search.library);
}

// Returns false if this process is not watched, or is reporting already.
static bool report(const char *cause) {
  Tool *tool = bail_begin();
  if (!tool) return false;
  bail_report(tool, "crashed", cause);
  if (tool->activity.library)
    bail_print(tool, HOLM_SEVERITY_NOTE, "that code is from %s",
               tool->activity.library);
  bail_run_actions(BAIL_AFTER_CRASH);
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
  static char room[SPARE_STACK_SIZE];
  stack_t stack;
  if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE)) return;
  stack = (stack_t){.ss_sp = room, .ss_size = SPARE_STACK_SIZE};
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

void crash_watch(void) {
  if (holm_str_is(holm_str_or_empty(getenv("HOLM_CATCH_CRASHES")), "0")) return;
  provide_spare_stack();
  for (size_t i = 0; i < HOLM_COUNT(FATAL_SIGNALS); i++)
    catch_signal(FATAL_SIGNALS[i].number);
  // Each thread that calls exit meanwhile takes a handler off the list.
  for (int i = 0; i < MAX_THREADS; i++) atexit(on_exit_call);
  if (__sanitizer_set_death_callback)
    __sanitizer_set_death_callback(on_sanitizer_death);
}
