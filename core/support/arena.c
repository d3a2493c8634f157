// An arena is a list of chunks that grow from a few pages to a few huge pages,
// so that a small run touches little memory and a large one takes few faults.

#include "core/support/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "core/support/check.h"

enum {
  FIRST_CHUNK = 32 << 10,
  HUGE_PAGE = 2 << 20,
  // Faulting in more small pages than this takes as long as one huge page.
  LARGEST_SMALL_CHUNK = 256 << 10,
  LARGEST_CHUNK = 16 << 20,  // Unless a single allocation needs more.
  CHUNK_GROWTH = 4,
};

typedef struct HolmChunk {
  struct HolmChunk *older;
  size_t size;  // With this header.
} HolmChunk;

typedef struct HolmCleanup {
  struct HolmCleanup *older;
  void (*run)(void *data);
  void *data;
} HolmCleanup;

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
  char *start = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return NULL;
  size_t lead = round_up((uintptr_t)start, HUGE_PAGE) - (uintptr_t)start;
  if (lead) munmap(start, lead);
  munmap(start + lead + size, HUGE_PAGE - lead);
  madvise(start + lead, size, MADV_HUGEPAGE);
  return start + lead;
}

static HolmChunk *chunk_create(size_t size) {
  if (is_mapped(size)) size = round_up(size, HUGE_PAGE);
  HolmChunk *chunk = is_mapped(size) ? map_huge_pages(size) : malloc(size);
  if (!chunk) holm_out_of_memory();
  chunk->size = size;
  return chunk;
}

static void chunk_destroy(HolmChunk *chunk) {
  if (is_mapped(chunk->size)) {
    munmap(chunk, chunk->size);
  } else {
    free(chunk);
  }
}

static void allocate_from(HolmArena *arena, HolmChunk *chunk) {
  arena->chunks = chunk;
  arena->next = (char *)(chunk + 1);
  arena->end = (char *)chunk + chunk->size;
  HOLM_POISON(arena->next, (size_t)(arena->end - arena->next));
}

void holm_arena_add_chunk(HolmArena *arena, size_t size) {
  if (size > SIZE_MAX / 2) holm_out_of_memory();
  size_t needed = holm_align(size + 1) + sizeof(HolmChunk);
  size_t usual =
      arena->chunks ? arena->chunks->size * CHUNK_GROWTH : FIRST_CHUNK;
  if (usual > LARGEST_CHUNK) usual = LARGEST_CHUNK;
  HolmChunk *chunk = chunk_create(needed > usual ? needed : usual);
  chunk->older = arena->chunks;
  allocate_from(arena, chunk);
}

void holm_arena_give_back(HolmArena *arena, void *memory, size_t size) {
  if ((char *)memory + holm_align(size) != arena->next) return;
  arena->next = memory;
  HOLM_POISON(memory, size);
}

HolmArena *holm_arena_create(void) {
  HolmArena *arena = calloc(1, sizeof *arena);
  if (!arena) holm_out_of_memory();
  return arena;
}

void holm_arena_reset(HolmArena *arena) {
  for (HolmCleanup *cleanup = arena->cleanups; cleanup;
       cleanup = cleanup->older)
    cleanup->run(cleanup->data);
  arena->cleanups = NULL;

  HolmChunk *newest = arena->chunks;
  if (!newest) return;
  while (newest->older) {
    HolmChunk *chunk = newest->older;
    newest->older = chunk->older;
    chunk_destroy(chunk);
  }
  allocate_from(arena, newest);
}

void holm_arena_destroy(HolmArena *arena) {
  if (!arena) return;
  holm_arena_reset(arena);
  if (arena->chunks) chunk_destroy(arena->chunks);
  free(arena);
}

void *holm_arena_alloc(HolmArena *arena, size_t count, size_t size) {
  size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total)) holm_out_of_memory();
  return memset(holm_arena_take(arena, total), 0, total);
}

char *holm_arena_copy(HolmArena *arena, HolmStr str) {
  char *copy = holm_arena_take(arena, str.size + 1);
  if (str.size) memcpy(copy, str.data, str.size);
  copy[str.size] = '\0';
  return copy;
}

char *holm_arena_vformat(HolmArena *arena, const char *format, va_list args) {
  va_list measured;
  va_copy(measured, args);
  int length = vsnprintf(NULL, 0, format, measured);
  va_end(measured);
  if (length < 0) return holm_arena_copy(arena, holm_str(format));
  char *text = holm_arena_take(arena, (size_t)length + 1);
  vsnprintf(text, (size_t)length + 1, format, args);
  return text;
}

char *holm_arena_format(HolmArena *arena, const char *format, ...) {
  va_list args;
  va_start(args, format);
  char *text = holm_arena_vformat(arena, format, args);
  va_end(args);
  return text;
}

void holm_arena_defer(HolmArena *arena, void (*cleanup)(void *data),
                      void *data) {
  HolmCleanup *entry = HOLM_NEW(arena, HolmCleanup, 1);
  *entry = (HolmCleanup){arena->cleanups, cleanup, data};
  arena->cleanups = entry;
}

// Lengthens an allocation where it is, if nothing was taken after it.
static bool extend(HolmArena *arena, char *memory, size_t size,
                   size_t new_size) {
  if (memory + holm_align(size) != arena->next ||
      new_size >= (size_t)(arena->end - memory))
    return false;
  arena->next = memory;
  holm_arena_take(arena, new_size);
  return true;
}

void holm_list_grow(HolmArena *arena, void *list, size_t item_size) {
  // Lists of all types have this layout, but may not be accessed through it.
  HOLM_LIST(char) old;
  memcpy(&old, list, sizeof old);

  size_t capacity = old.size < 2 ? 4 : old.size * 2;
  size_t size = 0;
  if (__builtin_mul_overflow(capacity, item_size, &size)) holm_out_of_memory();
  char *data = old.data;
  if (!old.capacity || !extend(arena, data, old.capacity * item_size, size)) {
    data = holm_arena_take(arena, size);
    if (old.size) memcpy(data, old.data, old.size * item_size);
  }

  old.data = data;
  old.capacity = capacity;
  memcpy(list, &old, sizeof old);
}
