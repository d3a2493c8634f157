// Reading descriptors that were compiled against another release's headers.

#ifndef HOLM_CORE_SUPPORT_ROWS_H_
#define HOLM_CORE_SUPPORT_ROWS_H_

#include "holm/arena.h"

HOLM_BEGIN_DECLS

// The name that each kind of row starts with.
static inline const char *holm_rows_name(HolmRows rows, size_t index) {
  return *(const char *const *)holm_rows_at(rows, index);
}

// Copies a descriptor of `size` bytes into one of `our_size` bytes. The fields
// that it lacks become zero.
static inline void holm_descriptor_read(void *ours, size_t our_size,
                                        const void *theirs, size_t size) {
  memset(ours, 0, our_size);
  memcpy(ours, theirs, size < our_size ? size : our_size);
}

// Returns a copy of `rows` in which each has `our_size` bytes.
static inline HolmRows holm_rows_read(HolmArena *arena, HolmRows rows,
                                      size_t our_size) {
  char *copy = (char *)holm_arena_alloc(arena, rows.count, our_size);
  for (size_t i = 0; i < rows.count; i++) {
    holm_descriptor_read(copy + i * our_size, our_size, holm_rows_at(rows, i),
                         rows.row_size);
  }
  HolmRows ours = {copy, rows.count, our_size};
  return ours;
}

HOLM_END_DECLS

#endif  // HOLM_CORE_SUPPORT_ROWS_H_
