// Lists of small numbers, such as positions in a block.

#ifndef HOLM_PLUGINS_LIB_NUMBERS_H_
#define HOLM_PLUGINS_LIB_NUMBERS_H_

#include "holm/plugin.h"

typedef HOLM_LIST(uint32_t) Numbers;

// Sorts a list upwards, and leaves out repeats.
void numbers_sort_unique(Numbers *numbers);

// Sorts a list by `keys[number]`, and numbers with equal keys upwards.
void numbers_sort_by_key(HolmArena *arena, Numbers numbers,
                         const uint64_t *keys);

// These keep a list as a heap, and take logarithmic time. An empty list is one.
void numbers_heap_push(HolmArena *arena, Numbers *heap, uint32_t number);
uint32_t numbers_heap_pop_least(Numbers *heap);

// Returns the numbers in decimal, with `separator` between them.
const char *numbers_text(HolmArena *arena, Numbers numbers,
                         const char *separator);

#endif  // HOLM_PLUGINS_LIB_NUMBERS_H_
