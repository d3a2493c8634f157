#include "holm/sdk/indices.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_DIGITS = 10 };

static int compare(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a;
  uint32_t right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

// Most lists are short, or in order already.
static void sort(HolmIndices numbers) {
  enum { FEW_MOVES = 64 };
  uint32_t *data = numbers.data;
  size_t num_moves = 0;
  for (size_t i = 1; i < numbers.size; i++) {
    if (num_moves > FEW_MOVES + i) {
      qsort(data, numbers.size, sizeof *data, compare);
      return;
    }
    uint32_t number = data[i];
    size_t at = i;
    for (; at && data[at - 1] > number; at--) data[at] = data[at - 1];
    data[at] = number;
    num_moves += i - at;
  }
}

void holm_indices_sort_unique(HolmIndices *numbers) {
  if (numbers->size < 2) return;
  sort(*numbers);
  size_t kept = 1;
  for (size_t i = 1; i < numbers->size; i++) {
    if (numbers->data[i] != numbers->data[kept - 1])
      numbers->data[kept++] = numbers->data[i];
  }
  numbers->size = kept;
}

typedef struct Keyed {
  uint64_t key;
  uint32_t number;
} Keyed;

static int compare_keyed(const void *a, const void *b) {
  const Keyed *left = a;
  const Keyed *right = b;
  if (left->key != right->key) return left->key < right->key ? -1 : 1;
  return compare(&left->number, &right->number);
}

void holm_indices_sort_by_key(HolmArena *arena, HolmIndices numbers,
                              const uint64_t *keys) {
  Keyed *keyed = HOLM_NEW(arena, Keyed, numbers.size);
  for (size_t i = 0; i < numbers.size; i++)
    keyed[i] = (Keyed){keys[numbers.data[i]], numbers.data[i]};
  qsort(keyed, numbers.size, sizeof *keyed, compare_keyed);
  for (size_t i = 0; i < numbers.size; i++) numbers.data[i] = keyed[i].number;
}

void holm_indices_heap_push(HolmArena *arena, HolmIndices *heap,
                            uint32_t number) {
  size_t at = heap->size;
  HOLM_PUSH(arena, heap, number);
  for (; at && heap->data[(at - 1) / 2] > number; at = (at - 1) / 2)
    heap->data[at] = heap->data[(at - 1) / 2];
  heap->data[at] = number;
}

uint32_t holm_indices_heap_pop_least(HolmIndices *heap) {
  uint32_t least = heap->data[0];
  uint32_t number = HOLM_POP(heap);
  size_t at = 0;
  for (size_t child = 1; child < heap->size; child = 2 * at + 1) {
    if (child + 1 < heap->size && heap->data[child + 1] < heap->data[child])
      child++;
    if (number <= heap->data[child]) break;
    heap->data[at] = heap->data[child];
    at = child;
  }
  heap->data[at] = number;
  return least;
}

const char *holm_indices_text(HolmArena *arena, HolmIndices numbers,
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
