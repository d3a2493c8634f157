#include "core/support/check.h"

#include <stdio.h>
#include <stdlib.h>

static _Atomic bool is_out_of_memory;

void holm_check_failed(const char *function, const char *rule) {
  fprintf(stderr, "holm: a rule of the API was broken, in %s: %s\n", function,
          rule);
  abort();
}

void holm_out_of_memory(void) {
  fputs("holm: error: out of memory\n", stderr);
  is_out_of_memory = true;
  exit(1);
}

bool holm_is_out_of_memory(void) { return is_out_of_memory; }
