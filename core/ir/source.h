// Sources, and the positions in them that stand for locations.
//
// The sources of a context share one range of positions, so a location from
// text is just a number until someone asks for its line.

#ifndef HOLM_CORE_IR_SOURCE_H_
#define HOLM_CORE_IR_SOURCE_H_

#include <time.h>

#include "core/ir/context.h"

HOLM_BEGIN_DECLS

struct HolmSource {
  HolmContext *context;
  const char *name;
  HolmStr bytes;
  uint64_t base;  // The position of the first byte.
  uint32_t first_line;
  bool has_resource_reader;  // Someone has asked for its external resources.
  size_t mapped_size;        // 0 unless `bytes` is a mapped file.
  int fd;                    // Of a mapped file, or else -1.
  struct timespec modified;  // When a mapped file last was, as it was opened.
  HOLM_LIST(size_t) line_starts;  // Filled as far as they are needed,
  size_t num_indexed;             // from this many bytes.
  size_t recent_line;             // In `line_starts`, that of the last place.
  char line_end;                  // 0 until then.
};

// The suffix of a compressed file. That of its format comes before it.
#define HOLM_GZIP_SUFFIX ".gz"

// The bytes of a source that cannot be mapped, as they arrive. `data` is from
// malloc.
typedef struct HolmSourceBuffer {
  char *data;
  size_t size;
  size_t capacity;
} HolmSourceBuffer;

#define HOLM_MAX_BUFFER_SIZE ((uint64_t)4 << 30)
#define HOLM_MAX_BUFFER_TEXT "4 GiB"

// Makes room for `count` more bytes. Returns false if it is past the limit.
bool holm_source_buffer_reserve(HolmSourceBuffer *buffer, size_t count);

// Takes over a buffer in which some room has been reserved.
HolmSource *holm_source_from_buffer(HolmContext *context, const char *name,
                                    HolmSourceBuffer buffer);

// Whether a mapped file has been written to since it was opened.
bool holm_source_has_changed(const HolmSource *source);

// What ends its lines: a line feed, or a carriage return if it has only those.
char holm_source_line_end(const HolmSource *source);

// A place in a source.
typedef struct HolmPlace {
  HolmFileRange range;
  HolmStr line_text;
} HolmPlace;

HolmPlace holm_source_place(HolmContext *context, uint64_t position);

// Lets the system drop the pages between two offsets. They come back from the
// file if they are read again.
void holm_source_release(const HolmSource *source, size_t begin, size_t end);

// Copies bytes that may be a part of a mapped source, without mapping its
// pages.
void holm_source_copy(const HolmContext *context, HolmStr bytes, char *copy);

// The mapped source that `bytes` are a part of, or NULL.
const HolmSource *holm_source_mapping(const HolmContext *context,
                                      HolmStr bytes);

// A location is 0, the address of a location attribute, or an odd number that
// holds a position.
static inline HolmLoc holm_loc_at_position(uint64_t position) {
  HolmLoc loc = {position * 2 + 1};
  return loc;
}

static inline bool holm_loc_is_position(HolmLoc loc) { return loc.bits & 1; }

static inline uint64_t holm_loc_position(HolmLoc loc) { return loc.bits / 2; }

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_SOURCE_H_
