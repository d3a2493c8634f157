// Numbers things anew, in the order of the indices that they had in a file.
// Those that had none come last. Equals stay in the order in which they came.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_RANKING_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_RANKING_H_

#include "holm/plugin.h"

#define UNRANKED INT64_MAX

typedef struct Ranked {
  int64_t rank;
  uint32_t arrival;  // How many came before it.
  void *item;
} Ranked;

typedef HOLM_LIST(Ranked) Ranking;

// Returns the item's arrival.
static inline uint32_t ranking_add(HolmArena *arena, Ranking *ranking,
                                   int64_t rank, void *item) {
  HOLM_PUSH(arena, ranking, (Ranked){rank, (uint32_t)ranking->size, item});
  return (uint32_t)ranking->size - 1;
}

void ranking_sort(Ranking ranking);

// The position of the first item with `rank` in a sorted ranking, or -1.
int32_t ranking_find(Ranking ranking, int64_t rank);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_RANKING_H_
