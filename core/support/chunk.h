// The pieces of memory that arenas are made of.

#ifndef HOLM_CORE_SUPPORT_CHUNK_H_
#define HOLM_CORE_SUPPORT_CHUNK_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

enum { HOLM_HUGE_PAGE = 2 << 20 };

typedef struct HolmChunk {
  struct HolmChunk *older;
  size_t size;  // With this header.
} HolmChunk;

// Returns a chunk of at least `size` bytes.
HolmChunk *holm_chunk_create(size_t size);

void holm_chunk_destroy(HolmChunk *chunk);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_CHUNK_H_
