#include "core/support/check.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void holm_check_failed(const char *function, const char *rule) {
  fprintf(stderr, "holm: a rule of the API was broken, in %s: %s\n", function,
          rule);
  abort();
}

void holm_out_of_memory(void) {
  fputs("holm: error: out of memory\n", stderr);
  errno = ENOMEM;  // By this a handler tells it from any other exit.
  exit(1);
}
