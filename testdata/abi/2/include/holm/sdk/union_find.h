// A partition of the numbers below some count into classes: union-find.

#ifndef HOLM_SDK_UNION_FIND_H_
#define HOLM_SDK_UNION_FIND_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// A forest, with a tree for each class. A zeroed one has no numbers.
typedef struct HolmUnionFind {
  HOLM_LIST(uint32_t) parents;
} HolmUnionFind;

// Returns a partition in which each number is alone.
static inline HolmUnionFind holm_union_find_create(HolmArena *arena,
                                                   size_t count) {
  HolmUnionFind partition = {{HOLM_NEW(arena, uint32_t, count), count, count}};
  for (size_t i = 0; i < count; i++) partition.parents.data[i] = (uint32_t)i;
  return partition;
}

// Adds the next number, alone, and returns it.
static inline size_t holm_union_find_add(HolmArena *arena,
                                         HolmUnionFind *partition) {
  size_t number = partition->parents.size;
  HOLM_PUSH(arena, &partition->parents, (uint32_t)number);
  return number;
}

// The number that stands for the class of `number`, in amortized logarithmic
// time.
static inline size_t holm_union_find_root(HolmUnionFind *partition,
                                          size_t number) {
  uint32_t *parents = partition->parents.data;
  while (parents[number] != number) {
    parents[number] = parents[parents[number]];
    number = parents[number];
  }
  return number;
}

// Merges two classes. What stood for that of `kept` stands for both.
static inline void holm_union_find_join(HolmUnionFind *partition, size_t kept,
                                        size_t other) {
  size_t root = holm_union_find_root(partition, kept);
  partition->parents.data[holm_union_find_root(partition, other)] =
      (uint32_t)root;
}

HOLM_END_DECLS

#endif  // HOLM_SDK_UNION_FIND_H_
