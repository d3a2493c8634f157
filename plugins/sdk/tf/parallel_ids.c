#include "holm/sdk/parallel_ids.h"

#include <stdlib.h>

static bool take(HolmStr *text, char wanted) {
  if (!text->size || text->data[0] != wanted) return false;
  *text = (HolmStr){text->data + 1, text->size - 1};
  return true;
}

static bool take_digits(HolmStr *text) {
  size_t before = text->size;
  while (text->size && text->data[0] >= '0' && text->data[0] <= '9')
    take(text, text->data[0]);
  return text->size < before;
}

static void skip_spaces(HolmStr *text) {
  while (take(text, ' ') || take(text, '\t')) continue;
}

static bool take_branch(HolmStr *text, HolmParallelId *branch) {
  const char *start = text->data;
  if (!(take(text, 'p') || take(text, 'r')) || !take_digits(text)) return false;
  branch->group = (HolmStr){start, (size_t)(text->data - start)};
  if (!take(text, ':')) return false;
  start = text->data;
  if (!take_digits(text)) return false;
  branch->number = (HolmStr){start, (size_t)(text->data - start)};
  return true;
}

static int compare_groups(const void *a, const void *b) {
  HolmStr left = ((const HolmParallelId *)a)->group;
  HolmStr right = ((const HolmParallelId *)b)->group;
  if (left.size != right.size) return left.size < right.size ? -1 : 1;
  return memcmp(left.data, right.data, left.size);
}

// Of two branches in one group, the later in the text counts.
static void sort_groups(HolmParallelIds *branches) {
  if (branches->size < 2) return;
  qsort(branches->data, branches->size, sizeof(HolmParallelId), compare_groups);
  size_t kept = 1;
  for (size_t i = 1; i < branches->size; i++) {
    HolmParallelId *last = &branches->data[kept - 1];
    if (compare_groups(last, &branches->data[i]) != 0) {
      branches->data[kept++] = branches->data[i];
    } else if (branches->data[i].group.data > last->group.data) {
      *last = branches->data[i];
    }
  }
  branches->size = kept;
}

bool holm_parallel_ids_parse(HolmArena *arena, HolmStr text,
                             HolmParallelIds *branches) {
  branches->size = 0;
  for (skip_spaces(&text); text.size; skip_spaces(&text)) {
    if (take(&text, ',')) continue;
    HolmParallelId branch;
    if (!take_branch(&text, &branch) || (text.size && !take(&text, ',')))
      return false;
    HOLM_PUSH(arena, branches, branch);
  }
  sort_groups(branches);
  return true;
}

HolmParallelOverlap holm_parallel_ids_overlap(HolmParallelIds a,
                                              HolmParallelIds b) {
  HolmParallelOverlap overlap = {0};
  for (size_t i = 0; a.size && i < b.size; i++) {
    const HolmParallelId *same = bsearch(
        &b.data[i], a.data, a.size, sizeof(HolmParallelId), compare_groups);
    if (!same) continue;
    overlap.num_groups++;
    overlap.is_parallel |= !holm_str_equal(same->number, b.data[i].number);
  }
  return overlap;
}
