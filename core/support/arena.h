// The layout of an arena, for allocation without a call.

#ifndef HOLM_CORE_SUPPORT_ARENA_H_
#define HOLM_CORE_SUPPORT_ARENA_H_

#include "holm/arena.h"

#if defined(__SANITIZE_ADDRESS__)
#define HOLM_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HOLM_ASAN 1
#endif
#endif

#ifdef HOLM_ASAN
#include <sanitizer/asan_interface.h>
#define HOLM_POISON ASAN_POISON_MEMORY_REGION
#define HOLM_UNPOISON ASAN_UNPOISON_MEMORY_REGION
#else
#define HOLM_POISON(memory, size) ((void)(memory), (void)(size))
#define HOLM_UNPOISON(memory, size) ((void)(memory), (void)(size))
#endif

HOLM_BEGIN_DECLS

struct HolmArena {
  char *next;  // The free part of the newest chunk.
  char *end;
  struct HolmChunk *chunks;  // Newest first.
  struct HolmCleanup *cleanups;
  HolmContext *owner;  // NULL unless it is linked.
};

static inline size_t holm_align(size_t size) { return (size + 7) & ~(size_t)7; }

// Returns an arena that is sure to lie in the heap, so links can point into it,
// and holm_heap_owner gives `owner` for all that is in it.
HolmArena *holm_arena_create_linked(HolmContext *owner);

// Starts a new chunk with room for at least `size` bytes.
void holm_arena_add_chunk(HolmArena *arena, size_t size);

// Returns `size` bytes that are not zeroed.
static inline void *holm_arena_take(HolmArena *arena, size_t size) {
  // The free space is a multiple of 8, so the aligned size fits if this does.
  if (size >= (size_t)(arena->end - arena->next))
    holm_arena_add_chunk(arena, size);
  void *memory = arena->next;
  arena->next += holm_align(size);
  HOLM_UNPOISON(memory, size);
  return memory;
}

// Gives back the `size` bytes at `memory`, if nothing was taken after them.
void holm_arena_give_back(HolmArena *arena, void *memory, size_t size);

// Frees all that was taken since `earlier`, a copy of the arena, was made. If
// that is more than a part of one chunk, it stays.
static inline void holm_arena_rewind(HolmArena *arena, HolmArena earlier) {
  if (arena->chunks != earlier.chunks || arena->cleanups != earlier.cleanups)
    return;
  HOLM_POISON(earlier.next, (size_t)(arena->next - earlier.next));
  arena->next = earlier.next;
}

// Frees all that is in an arena, but keeps some memory for its next use.
void holm_arena_reset(HolmArena *arena);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_ARENA_H_
