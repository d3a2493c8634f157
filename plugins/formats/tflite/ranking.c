#include "plugins/formats/tflite/ranking.h"

#include <stdlib.h>

// A few bytes of text must not stand for a huge list.
enum { MOST_GAPS = 1 << 22 };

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

bool ranking_has(Ranking ranking, int64_t rank) {
  size_t low = 0;
  for (size_t high = ranking.size; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (ranking.data[middle].rank < rank) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < ranking.size && ranking.data[low].rank == rank;
}

bool ranking_number(HolmArena *arena, const HolmOp *op, Ranking ranking,
                    Record *filler,
                    bool (*is_same)(const Record *, const Record *),
                    Numbering *numbering) {
  ranking_sort(ranking);
  Records *items = &numbering->items;
  *numbering = (Numbering){.indices = HOLM_NEW(arena, int32_t, ranking.size)};
  for (size_t i = 0; i < ranking.size && ranking.data[i].rank != UNRANKED;
       i++) {
    const Ranked *each = &ranking.data[i];
    if (each->rank < (int64_t)items->size) continue;
    if (each->rank > (int64_t)ranking.size + MOST_GAPS)
      return holm_op_error(
          op, "has the index %lld, which would leave over %d others unused",
          (long long)each->rank, MOST_GAPS);
    while ((int64_t)items->size < each->rank) HOLM_PUSH(arena, items, filler);
    HOLM_PUSH(arena, items, each->item);
  }
  for (size_t i = 0; i < ranking.size; i++) {
    const Ranked *each = &ranking.data[i];
    int32_t *index = &numbering->indices[each->arrival];
    bool is_ranked = each->rank >= 0 && each->rank != UNRANKED;
    if (is_ranked && (!i || each[-1].rank != each->rank)) {
      *index = (int32_t)each->rank;
    } else if (is_ranked && is_same && is_same(each[-1].item, each->item)) {
      *index = numbering->indices[each[-1].arrival];
    } else {
      *index = (int32_t)items->size;
      HOLM_PUSH(arena, items, each->item);
    }
  }
  return true;
}
