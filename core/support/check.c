#include "core/support/check.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_TO_EXIT = 10 };

// The thread that was the first to run out of memory, or 0.
static _Atomic pid_t starved;

void holm_check_failed(const char *function, const char *rule) {
  fprintf(stderr, "holm: a rule of the API was broken, in %s: %s\n", function,
          rule);
  abort();
}

// Threads tend to run out together, and a second call of exit would end the
// process before the handlers that the first one runs have cleaned up.
void holm_out_of_memory(void) {
  pid_t first = 0;
  if (!atomic_compare_exchange_strong(&starved, &first, gettid()) &&
      first != gettid()) {
    sleep(SECONDS_TO_EXIT);  // A handler may want a lock of this thread.
    _exit(1);
  }
  fputs("holm: error: out of memory\n", stderr);
  exit(1);
}

bool holm_is_out_of_memory(void) { return starved != 0; }
