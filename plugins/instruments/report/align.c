// Patience diff, cut off after a few rounds. Each round looks at the gaps that
// are left. It pairs equal items at both ends of a gap, and then the longest
// ordered run of the items that occur equally often on both sides, or failing
// that of any items.

#include "plugins/instruments/report/align.h"

enum { NUM_ROUNDS = 8 };

typedef struct Range {
  size_t begin;
  size_t end;
} Range;

typedef struct Gap {
  Range before;
  Range after;
} Gap;

typedef HOLM_LIST(Gap) GapList;

// How a key occurs in the gap at hand.
typedef struct Tally {
  size_t gap_number;
  ptrdiff_t surplus;   // How many more there are before than after.
  size_t next_unused;  // In `before`.
} Tally;

typedef struct Aligner {
  HolmArena *arena;
  KeyList before;
  KeyList after;
  HolmMap *tallies;
  size_t gap_number;
  size_t *partners;    // The result.
  size_t *next_alike;  // For each item of `before`.
  // For each item of `after`: its possible partner, and the item that precedes
  // it in the longest run that ends with it.
  size_t *candidates;
  size_t *links;
  size_t *run_ends;  // By length less one, the best last item of a run.
} Aligner;

static Gap pair_ends(Aligner *aligner, Gap gap) {
  const void **before = aligner->before.data;
  const void **after = aligner->after.data;
  while (gap.before.begin < gap.before.end && gap.after.begin < gap.after.end) {
    if (before[gap.before.begin] == after[gap.after.begin]) {
      aligner->partners[gap.after.begin++] = gap.before.begin++;
    } else if (before[gap.before.end - 1] == after[gap.after.end - 1]) {
      aligner->partners[--gap.after.end] = --gap.before.end;
    } else {
      break;
    }
  }
  return gap;
}

static Tally *tally_of(Aligner *aligner, const void *key) {
  Tally *tally = holm_map_get(aligner->tallies, key);
  if (!tally) {
    tally = HOLM_NEW(aligner->arena, Tally, 1);
    holm_map_set(aligner->tallies, key, tally);
  }
  if (tally->gap_number != aligner->gap_number)
    *tally = (Tally){aligner->gap_number, 0, ALIGN_NONE};
  return tally;
}

// Proposes the Nth item with a key for the Nth. Returns whether there is any.
static bool find_candidates(Aligner *aligner, Gap gap, bool only_balanced) {
  aligner->gap_number++;
  for (size_t i = gap.before.end; i-- > gap.before.begin;) {
    Tally *tally = tally_of(aligner, aligner->before.data[i]);
    aligner->next_alike[i] = tally->next_unused;
    tally->next_unused = i;
    tally->surplus++;
  }
  for (size_t i = gap.after.begin; i < gap.after.end; i++)
    tally_of(aligner, aligner->after.data[i])->surplus--;
  bool has_any = false;
  for (size_t i = gap.after.begin; i < gap.after.end; i++) {
    Tally *tally = tally_of(aligner, aligner->after.data[i]);
    size_t candidate =
        only_balanced && tally->surplus ? ALIGN_NONE : tally->next_unused;
    aligner->candidates[i] = candidate;
    if (candidate == ALIGN_NONE) continue;
    tally->next_unused = aligner->next_alike[candidate];
    has_any = true;
  }
  return has_any;
}

// Returns the last item of the longest run whose candidates rise.
static size_t find_longest_run(Aligner *aligner, Range after) {
  size_t longest = 0;
  for (size_t i = after.begin; i < after.end; i++) {
    if (aligner->candidates[i] == ALIGN_NONE) continue;
    size_t low = 0;
    for (size_t high = longest; low < high;) {
      size_t middle = low + (high - low) / 2;
      if (aligner->candidates[aligner->run_ends[middle]] <
          aligner->candidates[i]) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    aligner->links[i] = low ? aligner->run_ends[low - 1] : ALIGN_NONE;
    aligner->run_ends[low] = i;
    longest += low == longest;
  }
  return aligner->run_ends[longest - 1];
}

static void add_gap(HolmArena *arena, GapList *gaps, Gap gap) {
  if (gap.before.begin < gap.before.end && gap.after.begin < gap.after.end)
    HOLM_PUSH(arena, gaps, gap);
}

static void split_gap(Aligner *aligner, Gap gap, GapList *smaller) {
  gap = pair_ends(aligner, gap);
  if (!find_candidates(aligner, gap, true) &&
      !find_candidates(aligner, gap, false))
    return;
  for (size_t i = find_longest_run(aligner, gap.after); i != ALIGN_NONE;
       i = aligner->links[i]) {
    size_t partner = aligner->partners[i] = aligner->candidates[i];
    add_gap(aligner->arena, smaller,
            (Gap){{partner + 1, gap.before.end}, {i + 1, gap.after.end}});
    gap.before.end = partner;
    gap.after.end = i;
  }
  add_gap(aligner->arena, smaller, gap);
}

size_t *align(HolmArena *arena, KeyList before, KeyList after) {
  Aligner aligner = {
      .arena = arena,
      .before = before,
      .after = after,
      .tallies = holm_map_create(arena),
      .partners = HOLM_NEW(arena, size_t, after.size),
      .next_alike = HOLM_NEW(arena, size_t, before.size),
      .candidates = HOLM_NEW(arena, size_t, after.size),
      .links = HOLM_NEW(arena, size_t, after.size),
      .run_ends = HOLM_NEW(arena, size_t, after.size),
  };
  for (size_t i = 0; i < after.size; i++) aligner.partners[i] = ALIGN_NONE;
  GapList gaps = {0};
  add_gap(arena, &gaps, (Gap){{0, before.size}, {0, after.size}});
  for (int round = 0; round < NUM_ROUNDS; round++) {
    GapList smaller = {0};
    for (size_t i = 0; i < gaps.size; i++)
      split_gap(&aligner, gaps.data[i], &smaller);
    gaps = smaller;
  }
  return aligner.partners;
}
