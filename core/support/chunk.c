#include "core/support/chunk.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "core/support/arena.h"
#include "core/support/check.h"

// Faulting in more small pages than this takes as long as one huge page.
enum { LARGEST_SMALL_CHUNK = 256 << 10 };

static size_t round_up(size_t size, size_t unit) {
  return (size + unit - 1) / unit * unit;
}

// LeakSanitizer and the checks of AddressSanitizer know only malloc.
static bool is_mapped(size_t size) {
#ifdef HOLM_ASAN
  (void)size;
  return false;
#else
  return size > LARGEST_SMALL_CHUNK;
#endif
}

static void *map_huge_pages(size_t size) {
  // A huge page must be aligned, so map one more and trim both ends.
  char *start = mmap(NULL, size + HOLM_HUGE_PAGE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return NULL;
  size_t lead = round_up((uintptr_t)start, HOLM_HUGE_PAGE) - (uintptr_t)start;
  if (lead) munmap(start, lead);
  munmap(start + lead + size, HOLM_HUGE_PAGE - lead);
  madvise(start + lead, size, MADV_HUGEPAGE);
  return start + lead;
}

// Each pass of a pipeline has arenas of its own, and the kernel would clear a
// huge page anew for each. So a few are kept.
static HolmChunk *_Atomic kept[4];

static HolmChunk *take_kept(void) {
  HolmChunk *chunk = NULL;
  for (size_t i = 0; i < HOLM_COUNT(kept) && !chunk; i++)
    chunk = atomic_exchange(&kept[i], NULL);
  return chunk;
}

static bool keep(HolmChunk *chunk) {
  for (size_t i = 0; i < HOLM_COUNT(kept); i++) {
    HolmChunk *none = NULL;
    if (atomic_compare_exchange_strong(&kept[i], &none, chunk)) return true;
  }
  return false;
}

HolmChunk *holm_chunk_create(size_t size) {
  if (is_mapped(size)) size = round_up(size, HOLM_HUGE_PAGE);
  HolmChunk *chunk = size == HOLM_HUGE_PAGE ? take_kept() : NULL;
  if (!chunk) chunk = is_mapped(size) ? map_huge_pages(size) : malloc(size);
  if (!chunk) holm_out_of_memory();
  chunk->size = size;
  return chunk;
}

void holm_chunk_destroy(HolmChunk *chunk) {
  if (!is_mapped(chunk->size)) {
    free(chunk);
  } else if (chunk->size != HOLM_HUGE_PAGE || !keep(chunk)) {
    munmap(chunk, chunk->size);
  }
}
