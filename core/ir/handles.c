#include "core/ir/handles.h"

#include <stdio.h>

void holm_bad_handle(const char *function, const char *what,
                     const void *handle) {
  char rule[128];
  snprintf(rule, sizeof rule, "%s %s", what,
           handle ? "has been erased" : "is NULL");
  holm_check_failed(function, rule);
}
