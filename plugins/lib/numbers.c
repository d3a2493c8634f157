#include "plugins/lib/numbers.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_DIGITS = 10 };

static int compare(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a;
  uint32_t right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

void numbers_sort_unique(Numbers *numbers) {
  if (numbers->size < 2) return;
  qsort(numbers->data, numbers->size, sizeof(uint32_t), compare);
  size_t kept = 1;
  for (size_t i = 1; i < numbers->size; i++) {
    if (numbers->data[i] != numbers->data[kept - 1])
      numbers->data[kept++] = numbers->data[i];
  }
  numbers->size = kept;
}

const char *numbers_text(HolmArena *arena, Numbers numbers,
                         const char *separator) {
  size_t capacity = numbers.size * (MAX_DIGITS + strlen(separator)) + 1;
  char *text = HOLM_NEW(arena, char, capacity);
  size_t size = 0;
  for (size_t i = 0; i < numbers.size; i++) {
    size += (size_t)snprintf(text + size, capacity - size, "%s%u",
                             i ? separator : "", numbers.data[i]);
  }
  return text;
}
