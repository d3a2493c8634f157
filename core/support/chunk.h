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

// The system clears each page when it is first touched, which is a tenth of a
// large run or more. A spare is a chunk that another thread touches first.
typedef struct HolmSpare HolmSpare;

// Returns NULL if there is no thread, or no memory, to spare.
HolmSpare *holm_spare_order(size_t size);

// Frees a spare, and returns its chunk.
HolmChunk *holm_spare_collect(HolmSpare *spare);

// Frees a spare and its chunk. Accepts NULL.
void holm_spare_cancel(HolmSpare *spare);

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_CHUNK_H_
