// A partition of the numbers below some count into classes: union-find.

#ifndef HOLM_PLUGINS_LIB_PARTITION_H_
#define HOLM_PLUGINS_LIB_PARTITION_H_

#include "holm/plugin.h"

typedef struct Partition {
  uint32_t *parents;
} Partition;

// Returns a partition in which each number is alone.
static inline Partition partition_create(HolmArena *arena, size_t count) {
  Partition partition = {HOLM_NEW(arena, uint32_t, count)};
  for (size_t i = 0; i < count; i++) partition.parents[i] = (uint32_t)i;
  return partition;
}

// The number that stands for the class of `number`, in amortized logarithmic
// time.
static inline size_t partition_find(Partition *partition, size_t number) {
  uint32_t *parents = partition->parents;
  while (parents[number] != number) {
    parents[number] = parents[parents[number]];
    number = parents[number];
  }
  return number;
}

// Merges two classes. What stood for that of `kept` stands for both.
static inline void partition_join(Partition *partition, size_t kept,
                                  size_t other) {
  size_t root = partition_find(partition, kept);
  partition->parents[partition_find(partition, other)] = (uint32_t)root;
}

#endif  // HOLM_PLUGINS_LIB_PARTITION_H_
