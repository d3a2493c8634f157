// More on sources, for a program that expands its input, or that takes care of
// large files. A regular file is *mapped*, and so can change while it is used.

#ifndef HOLM_SOURCE_H_
#define HOLM_SOURCE_H_

#include "holm/context.h"

HOLM_BEGIN_DECLS

// The suffix of a compressed file. That of its format comes before it.
#define HOLM_GZIP_SUFFIX ".gz"

// The bytes of a source that cannot be mapped, as they arrive. `data` is from
// malloc.
typedef struct HolmSourceBuffer {
  char *data;
  size_t size;
  size_t capacity;
} HolmSourceBuffer;

// The most that a buffer may hold, as a number and as text.
#define HOLM_MAX_BUFFER_SIZE ((uint64_t)4 << 30)
#define HOLM_MAX_BUFFER_TEXT "4 GiB"

// Makes room for `count` more bytes. Returns false if it is past the limit.
HOLM_API bool holm_source_buffer_reserve(HolmSourceBuffer *buffer,
                                         size_t count);

// Takes over a buffer in which some room has been reserved.
HOLM_API HolmSource *holm_source_from_buffer(HolmContext *context,
                                             const char *name,
                                             HolmSourceBuffer buffer);

// What ends its lines: a line feed, or a carriage return if it has only those.
HOLM_API char holm_source_line_end(const HolmSource *source);

// The mapped source that `bytes` are a part of, or NULL.
HOLM_API const HolmSource *holm_source_mapping(const HolmContext *context,
                                               HolmStr bytes);

// The open file of a mapped source, which stays the context's, or else -1.
HOLM_API int holm_source_fd(const HolmSource *source);

// Whether a mapped file has been written to since it was opened.
HOLM_API bool holm_source_has_changed(const HolmSource *source);

// The first mapped source of a context for which that holds, or NULL.
HOLM_API const HolmSource *holm_context_changed_source(
    const HolmContext *context);

// Lets the system drop the pages between two offsets. They come back from the
// file if they are read again.
HOLM_API void holm_source_release(const HolmSource *source, size_t begin,
                                  size_t end);

HOLM_END_DECLS

#endif  // HOLM_SOURCE_H_
