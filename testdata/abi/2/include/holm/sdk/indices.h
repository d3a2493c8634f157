// Lists of small numbers, such as positions in a block.

#ifndef HOLM_SDK_INDICES_H_
#define HOLM_SDK_INDICES_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// Such a list.
typedef HOLM_LIST(uint32_t) HolmIndices;

// Sorts a list upwards, and leaves out repeats.
void holm_indices_sort_unique(HolmIndices *numbers);

// Sorts a list by `keys[number]`, and numbers with equal keys upwards.
void holm_indices_sort_by_key(HolmArena *arena, HolmIndices numbers,
                              const uint64_t *keys);

// These keep a list as a heap, and take logarithmic time. An empty list is one.
void holm_indices_heap_push(HolmArena *arena, HolmIndices *heap,
                            uint32_t number);
uint32_t holm_indices_heap_pop_least(HolmIndices *heap);

// Returns the numbers in decimal, with `separator` between them.
const char *holm_indices_text(HolmArena *arena, HolmIndices numbers,
                              const char *separator);

HOLM_END_DECLS

#endif  // HOLM_SDK_INDICES_H_
