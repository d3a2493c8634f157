// The memory that arenas are made of: one range of addresses for the process.
//
// It is 32 GiB long, so 32 bits can point to any word in it. And all arenas
// share its huge pages, so that none wastes most of one, and what one frees the
// next can use without the system clearing it again.

#ifndef HOLM_CORE_SUPPORT_HEAP_H_
#define HOLM_CORE_SUPPORT_HEAP_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

enum {
  HOLM_HEAP_WORD = 8,
  HOLM_HEAP_BLOCK = 32 << 10,
  HOLM_HEAP_NUM_BLOCKS = 1 << 20,
};

// Set before the first allocation returns. Nothing is allocated at it.
extern __attribute__((visibility("hidden"))) char *holm_heap_base;

// By block. See holm_heap_owner.
extern __attribute__((visibility("hidden")))
HolmContext *holm_heap_owners[HOLM_HEAP_NUM_BLOCKS];

// Both take a multiple of HOLM_HEAP_BLOCK. The owner may be NULL.
void *holm_heap_alloc(size_t size, HolmContext *owner);
void holm_heap_free(void *memory, size_t size);

// The offset of a word in the heap, which is never 0.
static inline uint32_t holm_heap_offset(const void *word) {
  return (uint32_t)((size_t)((const char *)word - holm_heap_base) /
                    HOLM_HEAP_WORD);
}

static inline __attribute__((returns_nonnull)) void *holm_heap_at(
    uint32_t offset) {
  return holm_heap_base + (size_t)offset * HOLM_HEAP_WORD;
}

// The context that some memory was allocated for. So nothing in it has to spend
// a word on saying so.
static inline HolmContext *holm_heap_owner(const void *memory) {
  return holm_heap_owners[(size_t)((const char *)memory - holm_heap_base) /
                          HOLM_HEAP_BLOCK];
}

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_HEAP_H_
