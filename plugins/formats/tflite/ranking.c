#include "plugins/formats/tflite/ranking.h"

#include <stdlib.h>

static int compare(const void *a, const void *b) {
  const Ranked *left = a;
  const Ranked *right = b;
  if (left->rank != right->rank) return left->rank < right->rank ? -1 : 1;
  return (left->arrival > right->arrival) - (left->arrival < right->arrival);
}

void ranking_sort(Ranking ranking) {
  if (ranking.size)
    qsort(ranking.data, ranking.size, sizeof *ranking.data, compare);
}

int32_t ranking_find(Ranking ranking, int64_t rank) {
  size_t low = 0;
  for (size_t high = ranking.size; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (ranking.data[middle].rank < rank) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < ranking.size && ranking.data[low].rank == rank ? (int32_t)low
                                                              : -1;
}
