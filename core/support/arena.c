// An arena is a list of chunks, which grow a little so that few are needed and
// little of the last is wasted.

#include "core/support/arena.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/support/check.h"
#include "core/support/heap.h"

enum { LARGEST_CHUNK = 256 << 10 };  // Unless a single allocation needs more.

typedef struct HolmChunk {
  struct HolmChunk *older;
  size_t size;  // With this header.
} HolmChunk;

typedef struct HolmCleanup {
  struct HolmCleanup *older;
  void (*run)(void *data);
  void *data;
} HolmCleanup;

static void allocate_from(HolmArena *arena, HolmChunk *chunk) {
  arena->chunks = chunk;
  arena->next = (char *)(chunk + 1);
  arena->end = (char *)chunk + chunk->size;
  HOLM_POISON(arena->next, (size_t)(arena->end - arena->next));
}

// LeakSanitizer and most checks of AddressSanitizer know only malloc.
static bool uses_heap(const HolmArena *arena) {
#ifdef HOLM_ASAN
  return arena->owner != NULL;
#else
  (void)arena;
  return true;
#endif
}

static HolmChunk *next_chunk(const HolmArena *arena, size_t needed) {
  size_t size = arena->chunks ? 2 * arena->chunks->size : HOLM_HEAP_BLOCK;
  if (size > LARGEST_CHUNK) size = LARGEST_CHUNK;
  if (size < needed) size = needed + -needed % HOLM_HEAP_BLOCK;
  HolmChunk *chunk =
      uses_heap(arena) ? holm_heap_alloc(size, arena->owner) : malloc(size);
  if (!chunk) holm_out_of_memory();
  HOLM_UNPOISON(chunk, sizeof *chunk);
  chunk->size = size;
  return chunk;
}

static void free_chunk(const HolmArena *arena, HolmChunk *chunk) {
  if (!uses_heap(arena)) {
    free(chunk);
    return;
  }
  size_t size = chunk->size;
  HOLM_POISON(chunk, size);
  holm_heap_free(chunk, size);
}

void holm_arena_add_chunk(HolmArena *arena, size_t size) {
  if (size > SIZE_MAX / 2) holm_out_of_memory();
  HolmChunk *chunk = next_chunk(arena, holm_align(size + 1) + sizeof *chunk);
  chunk->older = arena->chunks;
  allocate_from(arena, chunk);
}

void holm_arena_give_back(HolmArena *arena, void *memory, size_t size) {
  if ((char *)memory + holm_align(size) != arena->next) return;
  arena->next = memory;
  HOLM_POISON(memory, size);
}

void holm_arena_reserve(HolmArena *arena, size_t size) {
  holm_arena_give_back(arena, holm_arena_take(arena, size), size);
}

HolmArena *holm_arena_create(void) {
  HolmArena *arena = calloc(1, sizeof *arena);
  if (!arena) holm_out_of_memory();
  return arena;
}

HolmArena *holm_arena_create_linked(HolmContext *owner) {
  HolmArena *arena = holm_arena_create();
  arena->owner = owner;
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
    free_chunk(arena, chunk);
  }
  allocate_from(arena, newest);
}

void holm_arena_destroy(HolmArena *arena) {
  if (!arena) return;
  holm_arena_reset(arena);
  if (arena->chunks) free_chunk(arena, arena->chunks);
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
  char start[256];
  va_list first;
  va_copy(first, args);
  int length = vsnprintf(start, sizeof start, format, first);
  va_end(first);
  if (length < 0) return holm_arena_copy(arena, holm_str(format));
  if ((size_t)length < sizeof start)
    return holm_arena_copy(arena, (HolmStr){start, (size_t)length});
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
