// Numbers things, so that those from a file keep the indices that they had
// there. Those that had none come last. Equals stay in the order in which they
// came.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_RANKING_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_RANKING_H_

#include "plugins/formats/tflite/record.h"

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

// Whether a sorted ranking has an item with `rank`.
bool ranking_has(Ranking ranking, int64_t rank);

typedef struct Numbering {
  Records items;
  int32_t *indices;  // By arrival.
} Numbering;

// Sorts a ranking of records, and gives the first with each rank that index. An
// index that none has gets `filler`. A record shares the index of the one
// before it if they have one rank, and `is_same`, which may be NULL, says so.
// Returns false after an error at `op`.
bool ranking_number(HolmArena *arena, const HolmOp *op, Ranking ranking,
                    Record *filler,
                    bool (*is_same)(const Record *, const Record *),
                    Numbering *numbering);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_RANKING_H_
