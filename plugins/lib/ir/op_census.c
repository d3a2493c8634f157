#include "plugins/lib/ir/op_census.h"

#include <stdlib.h>

static int compare_counts(const void *left, const void *right) {
  const OpCount *a = left;
  const OpCount *b = right;
  if (a->count != b->count) return a->count > b->count ? -1 : 1;
  bool is_shorter = a->name.size < b->name.size;
  int order = memcmp(a->name.data, b->name.data,
                     is_shorter ? a->name.size : b->name.size);
  if (order) return order;
  return is_shorter ? -1 : a->name.size > b->name.size;
}

OpCensus op_census_take(HolmArena *arena, HolmOp *root) {
  OpCensus census = {0};
  // Ops of one name share its bytes. This gives their place, counted from 1.
  HolmMap *places = holm_map_create(arena);
  HOLM_WALK_PRE (op, root) {
    if (op == root) continue;
    HolmStr name = holm_op_name(op);
    uintptr_t place = (uintptr_t)holm_map_get(places, name.data);
    if (!place) {
      HOLM_PUSH(arena, &census.kinds, (OpCount){name, 0});
      place = census.kinds.size;
      holm_map_set(places, name.data, (void *)place);
    }
    census.kinds.data[place - 1].count++;
    census.num_ops++;
  }
  if (census.kinds.size)
    qsort(census.kinds.data, census.kinds.size, sizeof(OpCount),
          compare_counts);
  return census;
}
