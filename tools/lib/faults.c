#include "tools/lib/faults.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "holm/source.h"
#include "tools/lib/bail.h"

#define CHANGED                                                            \
  "this file shrank or changed while it was in use; run again once it is " \
  "complete"

static const struct {
  int number;
  const char *event;
} INTERRUPTS[] = {
    {SIGINT, "interrupted (SIGINT)"},
    {SIGTERM, "terminated (SIGTERM)"},
    {SIGHUP, "hung up on (SIGHUP)"},
};

// What SIGBUS did before. A signal handler takes no argument of ours.
static struct sigaction other_bus_action;

static void on_interrupt(int number, siginfo_t *info, void *unused) {
  (void)unused;
  static _Atomic bool is_from_terminal;
  if (info->si_code == SI_KERNEL) is_from_terminal = true;
  // The main thread must not go on writing what is being removed.
  if (gettid() != getpid()) {
    tgkill(getpid(), getpid(), number);
    return;
  }
  Tool *tool = bail_begin();
  if (tool) {
    size_t row = 0;
    while (INTERRUPTS[row].number != number) row++;
    bail_run_actions(BAIL_ALWAYS);
    bail_report(tool, INTERRUPTS[row].event, NULL);
  }
  // Ctrl-C also reaches the shell, which ends its script only if we die of it.
  if (is_from_terminal) {
    signal(number, SIG_DFL);
    raise(number);
  }
  _exit(EXIT_BAD_INPUT);
}

static void on_bus_error(int number, siginfo_t *info, void *unused) {
  (void)unused;
  const Tool *watched = bail_tool();
  const HolmSource *source =
      watched && info->si_code == BUS_ADRERR
          ? holm_source_mapping(watched->context, (HolmStr){info->si_addr, 1})
          : NULL;
  if (!source) {
    sigaction(number, &other_bus_action, NULL);
    // A real fault comes again when its instruction is retried.
    if (info->si_code <= SI_USER) raise(number);
    return;
  }
  Tool *tool = bail_begin();
  if (tool) {
    bail_run_actions(BAIL_ALWAYS);
    tool_print_diagnostic(
        tool, &(HolmDiagnostic){.severity = HOLM_SEVERITY_ERROR,
                                .file = holm_str(holm_source_name(source)),
                                .message = CHANGED});
  }
  _exit(EXIT_BAD_INPUT);
}

// The core has said "out of memory", and called exit.
static void on_exit_call(void) {
  Tool *tool = holm_is_out_of_memory() ? bail_begin() : NULL;
  if (!tool) return;
  bail_run_actions(BAIL_ALWAYS);
  if (tool->activity.text)
    bail_print(tool, HOLM_SEVERITY_NOTE, "that was while %s",
               tool->activity.text);
  _exit(EXIT_BAD_INPUT);
}

void faults_watch(void) {
  struct sigaction action = {.sa_sigaction = on_interrupt,
                             .sa_flags = SA_SIGINFO | SA_NODEFER | SA_RESTART};
  for (size_t i = 0; i < HOLM_COUNT(INTERRUPTS); i++) {
    // One that is ignored, as under nohup, stays so.
    struct sigaction old;
    if (sigaction(INTERRUPTS[i].number, NULL, &old) == 0 &&
        old.sa_handler == SIG_DFL)
      sigaction(INTERRUPTS[i].number, &action, NULL);
  }
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGBUS, &action, &other_bus_action);
  atexit(on_exit_call);
}

void faults_ignore_interrupts(void) {
  for (size_t i = 0; i < HOLM_COUNT(INTERRUPTS); i++)
    signal(INTERRUPTS[i].number, SIG_IGN);
}

bool faults_check_inputs(HolmContext *context) {
  const HolmSource *source = holm_context_changed_source(context);
  return !source || holm_file_error(context, holm_source_name(source), CHANGED);
}
